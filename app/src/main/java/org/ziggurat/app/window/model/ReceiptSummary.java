package org.ziggurat.app.window.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ziggurat.OutputReceipt;
import org.ziggurat.image.Coords;
import org.ziggurat.settings.ByteSize;

/**
 * An opened output's receipts in words.
 *
 * @param notes what the output could not keep of its source
 */
public record ReceiptSummary(
    List<Fact> origin, List<Fact> settings, List<Fact> images, List<Note> notes) {
  private static final int MOST_IMAGES = 12;

  public static ReceiptSummary of(List<OutputReceipt> receipts) {
    List<Fact> origin = new ArrayList<>();
    receipts.stream()
        .map(
            each ->
                new Fact(
                    "Source", each.sourceName() + ", " + ByteSize.describe(each.sourceBytes())))
        .distinct()
        .forEach(origin::add);
    receipts.stream()
        .map(each -> new Fact("Written by", "Ziggurat " + each.version()))
        .distinct()
        .forEach(origin::add);
    List<OutputReceipt.Image> all =
        receipts.stream().flatMap(each -> each.images().stream()).distinct().toList();
    List<Fact> images = new ArrayList<>();
    all.stream().limit(MOST_IMAGES).map(ReceiptSummary::describe).forEach(images::add);
    if (all.size() > MOST_IMAGES) {
      images.add(new Fact("", "and " + (all.size() - MOST_IMAGES) + " more"));
    }
    List<Fact> settings =
        settings(receipts.stream().flatMap(each -> each.arguments().stream()).distinct().toList());
    return new ReceiptSummary(
        origin,
        settings,
        images,
        receipts.stream()
            .flatMap(each -> each.notKept().stream())
            .distinct()
            .map(Note::info)
            .toList());
  }

  private static Fact describe(OutputReceipt.Image image) {
    Coords shape = image.shape();
    String size = (NumberText.shape(shape, shape.z() == 1) + " " + image.type()).strip();
    String facts =
        Stream.of(
                shape.c() > 1 ? NumberText.count(shape.c(), "channel") : "",
                shape.t() > 1 ? NumberText.count(shape.t(), "time point") : "",
                NumberText.count(image.levels(), "level"))
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(", "));
    return new Fact(
        image.isMask() ? "Mask" : "Image", String.join("\n", image.name(), size, facts).strip());
  }

  /** Arguments as words: "Voxel size" and "2,1,1" for {@code --voxel-size=2,1,1}. */
  static List<Fact> settings(List<String> arguments) {
    return arguments.stream()
        .map(argument -> argument.replaceFirst("^--", "").split("=", 2))
        .map(parts -> new Fact(inWords(parts[0]), parts.length > 1 ? parts[1] : "yes"))
        .toList();
  }

  private static String inWords(String option) {
    return option.isEmpty()
        ? ""
        : Character.toUpperCase(option.charAt(0)) + option.substring(1).replace('-', ' ');
  }
}
