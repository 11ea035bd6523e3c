package org.ziggurat.app.window.model;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Axis;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.MetadataSummary;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Spacing;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.viewer.TypedNumber;

/** What the information panel says of an image: how it was acquired, and what the output keeps. */
public final class ImageFacts {
  private static final int MOST_CHANNELS = 16;

  /** The lines of a {@link MetadataSummary} that have groups of their own here. */
  private static final Set<String> DETAILED = Set.of("Position", "Optics", "Channel", "Planes");

  /** Some facts under a heading. */
  public record Group(String heading, List<Fact> facts) {}

  private ImageFacts() {}

  /**
   * The groups that have any facts.
   *
   * @param written the image as the plan has it, unless it is left out or there is no plan
   */
  static List<Group> of(
      String format, ImageInfo source, Optional<ImageInfo> written, OutputFormat output) {
    List<Group> groups = new ArrayList<>();
    groups.add(new Group("Image", basics(format, source)));
    written.ifPresent(info -> groups.add(new Group("In the output", kept(source, info, output))));
    groups.add(new Group("Microscope and objective", optics(source.metadata().optics())));
    source.channels().stream()
        .limit(MOST_CHANNELS)
        .forEach(channel -> groups.add(new Group(channel.name(), optics(channel.optics()))));
    groups.add(new Group("Times and positions", timesAndPositions(source)));
    groups.add(
        new Group(
            "Also recorded",
            MetadataSummary.of(source).stream()
                .filter(line -> !DETAILED.contains(line.name()))
                .map(line -> new Fact(line.name(), line.value()))
                .toList()));
    return groups.stream().filter(group -> !group.facts().isEmpty()).toList();
  }

  private static List<Fact> basics(String format, ImageInfo info) {
    boolean flat = info.shape().z() == 1;
    List<Fact> facts = new ArrayList<>();
    facts.add(new Fact("Name", info.name()));
    facts.add(new Fact("Format", format));
    facts.add(
        new Fact(flat ? "Size (y, x)" : "Size (z, y, x)", NumberText.shape(info.shape(), flat)));
    facts.add(new Fact("Voxel size", NumberText.voxel(info.calibration(), flat)));
    facts.add(new Fact("Channels", info.shape().c() + ", " + info.type()));
    if (info.shape().t() > 1) {
      facts.add(new Fact("Time points", Long.toString(info.shape().t())));
    }
    return facts;
  }

  private static List<Fact> kept(ImageInfo source, ImageInfo written, OutputFormat format) {
    Set<MetadataPart> dropped = Ziggurat.leftOut(written, format);
    return Stream.of(
            parts("Kept", part -> part.isIn(written) && !dropped.contains(part)),
            parts("No place for", part -> part.isIn(written) && dropped.contains(part)),
            parts("Lost by your edits", part -> part.isIn(source) && !part.isIn(written)))
        .filter(fact -> !fact.value().isEmpty())
        .toList();
  }

  private static Fact parts(String name, Predicate<MetadataPart> which) {
    return new Fact(
        name,
        MetadataPart.ALL.stream()
            .filter(which)
            .map(part -> capitalised(part.description().replaceFirst("^the ", "")))
            .collect(Collectors.joining("\n")));
  }

  private static List<Fact> optics(Optics optics) {
    List<Fact> facts = new ArrayList<>();
    optics.terms().forEach((term, value) -> facts.add(new Fact(words(term), value)));
    optics
        .quantities()
        .forEach(
            (quantity, value) ->
                facts.add(new Fact(words(quantity), amount(value, quantity.unit()))));
    return facts;
  }

  private static List<Fact> timesAndPositions(ImageInfo info) {
    List<Fact> facts = new ArrayList<>();
    if (info.shape().t() > 1 && info.calibration().t().physical()) {
      facts.add(new Fact("Time step", amount(info.calibration().t().step(), "s")));
    }
    PlaneTable planes = info.metadata().planes();
    for (PlaneTable.Column column : PlaneTable.Column.ALL) {
      DoubleSummaryStatistics values = planes.stated(column).summaryStatistics();
      if (values.getCount() > 0) {
        String unit = !column.isPosition() ? "s" : planes.hasStageUnits() ? "" : "µm";
        String from = values.getMin() < values.getMax() ? amount(values.getMin(), "to") + " " : "";
        facts.add(
            new Fact(
                words(column).replace("Position", "Stage"), from + amount(values.getMax(), unit)));
      }
    }
    for (Axis axis : Axis.SPATIAL) {
      Spacing spacing = info.calibration().get(axis);
      if (spacing.origin() != 0) {
        facts.add(
            new Fact(
                "First voxel's " + axis.letter(),
                amount(spacing.origin(), spacing.physical() ? "µm" : "")));
      }
    }
    return facts;
  }

  private static String amount(double value, String unit) {
    return (TypedNumber.print(value, 6) + " " + unit).strip();
  }

  private static String words(Enum<?> constant) {
    return capitalised(constant.name().toLowerCase(Locale.ROOT).replace('_', ' '));
  }

  private static String capitalised(String text) {
    return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }
}
