package org.ziggurat.image;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An image's metadata in short lines for people, as {@code info} and the window show it. */
public final class MetadataSummary {
  /** Of an image with many channels, only so many are described. */
  private static final int MOST_CHANNELS = 16;

  /** One line, such as "Objective" and "63×, NA 1.4, Oil". */
  public record Line(String name, String value) {}

  private final List<Line> lines = new ArrayList<>();

  private MetadataSummary() {}

  /** A line for each kind of fact that the image has, beyond its shape, voxel size and names. */
  public static List<Line> of(ImageInfo info) {
    MetadataSummary summary = new MetadataSummary();
    Metadata metadata = info.metadata();
    summary.addPlace(info);
    summary.add("Optics", optics(metadata.optics()));
    for (Channel channel : info.channels().stream().limit(MOST_CHANNELS).toList()) {
      summary.add("Channel", channel(channel));
    }
    summary.addPlanes(metadata.planes());
    for (Modulo modulo : metadata.modulos()) {
      summary.add(
          "Folded axis",
          "%s in %s, %d from %s to %s %s"
              .formatted(
                  modulo.description().isEmpty() ? modulo.type() : modulo.description(),
                  modulo.axis().letter(),
                  modulo.labels().size(),
                  modulo.labels().getFirst(),
                  modulo.labels().getLast(),
                  modulo.unit()));
    }
    summary.add("Palette", info.palette().isEmpty() ? "" : info.palette().size() + " colours");
    metadata
        .colourProfile()
        .ifPresent(profile -> summary.add("ICC profile", profile.bytes().length + " bytes"));
    metadata
        .rescale()
        .ifPresent(
            rescale ->
                summary.add(
                    "Values mean",
                    !rescale.planes().isEmpty()
                        ? "each plane's own slope × value + intercept " + rescale.unit()
                        : "%s × value + %s %s"
                            .formatted(
                                number(rescale.slope()),
                                number(rescale.intercept()),
                                rescale.unit())));
    summary.add("User's own", String.join(", ", metadata.user().attributes().keySet()));
    int vendor = metadata.vendor().size();
    summary.add("Vendor's", vendor == 0 ? "" : vendor + (vendor == 1 ? " entry" : " entries"));
    return List.copyOf(summary.lines);
  }

  private void add(String name, String value) {
    if (!value.isBlank()) {
      lines.add(new Line(name, value.strip()));
    }
  }

  private void addPlace(ImageInfo info) {
    Affine toSpace = info.toSpace();
    List<Double> first =
        IntStream.range(0, 3).mapToObj(row -> toSpace.get(row, Affine.SHIFT)).toList();
    if (first.stream().anyMatch(position -> position != 0)) {
      add("Position", "z,y,x " + numbers(first) + (info.calibration().x().physical() ? " µm" : ""));
    }
    for (Transform transform : info.metadata().transforms()) {
      List<Double> matrix = transform.map().toList();
      add(
          "Transform",
          Stream.of(0, 4, 8).map(at -> numbers(matrix.subList(at, at + 4))).collect(joining("; "))
              + (transform.system().isEmpty() ? "" : " to " + transform.system()));
    }
    add(
        "Orientation",
        info.metadata().orientation().entrySet().stream()
            .map(entry -> entry.getKey().letter() + " " + entry.getValue())
            .collect(joining(", ")));
  }

  private void addPlanes(PlaneTable planes) {
    StringJoiner text = new StringJoiner(", ");
    for (PlaneTable.Column column : PlaneTable.Column.ALL) {
      DoubleSummaryStatistics values = planes.stated(column).summaryStatistics();
      if (values.getCount() > 0) {
        String unit = !column.isPosition() ? " s" : planes.hasStageUnits() ? "" : " µm";
        String most = values.getMax() > values.getMin() ? " to " + number(values.getMax()) : "";
        text.add(words(column) + " " + number(values.getMin()) + most + unit);
      }
    }
    add("Planes", planes.isEmpty() ? "" : planes.size() + " with " + text);
  }

  private static String channel(Channel channel) {
    List<String> facts = new ArrayList<>(List.of(optics(channel.optics())));
    channel
        .display()
        .range()
        .ifPresent(
            range ->
                facts.add("shown from " + number(range.start()) + " to " + number(range.end())));
    facts.add(channel.display().isInverted() ? "inverted" : "");
    facts.add(channel.display().isHidden() ? "hidden" : "");
    facts.addAll(channel.attributes().keySet());
    facts.removeIf(String::isEmpty);
    return facts.isEmpty() ? "" : channel.name() + ": " + String.join(", ", facts);
  }

  private static String optics(Optics optics) {
    StringJoiner text = new StringJoiner(", ");
    optics
        .quantities()
        .forEach(
            (quantity, value) ->
                text.add((words(quantity) + " " + number(value) + " " + quantity.unit()).strip()));
    optics.terms().forEach((term, value) -> text.add(words(term) + " " + value));
    return text.toString();
  }

  private static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static String numbers(List<Double> values) {
    return values.stream().map(MetadataSummary::number).collect(joining(", "));
  }

  private static String number(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).round(new MathContext(6)).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }
}
