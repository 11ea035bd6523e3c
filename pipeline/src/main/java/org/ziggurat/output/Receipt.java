package org.ziggurat.output;

import static org.ziggurat.json.Json.object;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.Version;
import org.ziggurat.image.Coords;
import org.ziggurat.json.JsonValue;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Downsample;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.summary.Checksum;
import org.ziggurat.summary.Summary;

/**
 * What a finished output records of itself: where it came from, how it was made, and a checksum of
 * each level. {@code docs/safety.md} gives the JSON.
 *
 * @param sourceBytes the stored size of the source's full resolution
 * @param sourceStamp the {@link Identity#source()} of its files
 * @param arguments the settings that shaped the output
 * @param images in the output's order, each followed by its masks
 */
public record Receipt(
    String sourceName,
    long sourceBytes,
    String sourceStamp,
    List<String> arguments,
    List<Image> images) {
  private static final int FORMAT_VERSION = 1;
  private static final long LONGEST_SIDE = 1L << 40;

  /**
   * One pyramid.
   *
   * @param series its index in the edited source
   * @param steps the factors from each level to the next
   * @param checksums one for each level; the first is also that of the source's voxels
   */
  public record Image(
      int series,
      OptionalInt label,
      Coords shape,
      Downsample method,
      Coords chunk,
      List<Coords> steps,
      List<Checksum> checksums) {

    public static Image of(Pyramid pyramid, Summary summary) {
      int levels = pyramid.levels().size();
      return new Image(
          pyramid.series(),
          pyramid.label(),
          pyramid.info().shape(),
          pyramid.method(),
          pyramid.levels().getFirst().chunk(),
          IntStream.range(0, levels - 1).mapToObj(pyramid::step).toList(),
          IntStream.range(0, levels).mapToObj(summary::checksum).toList());
    }
  }

  /** The arguments that shape an output, as against those that only steer the work. */
  public static List<String> arguments(Settings settings) {
    return settings
        .withPresetApplied()
        .without(Options.PRESET)
        .only(option -> option.group() != Option.Group.RUN)
        .toArguments();
  }

  /** Whether the output's voxels differ from those that the checksums are of. */
  public boolean isLossy() {
    return Settings.parse(arguments)
        .get(Options.COMPRESSION)
        .filter(Compression::isLossy)
        .isPresent();
  }

  /** Whether a path holds a finished output of Ziggurat's. */
  static boolean exists(Path output, List<OutputDriver> drivers) throws IOException {
    try {
      return read(output, drivers).isPresent();
    } catch (ZigguratException _) {
      return false;
    }
  }

  /** The receipt in an output; the first, where additions have brought more. */
  public static Optional<Receipt> read(Path output, List<OutputDriver> drivers) throws IOException {
    return readAll(output, drivers).stream().findFirst();
  }

  static List<Receipt> readAll(Path output, List<OutputDriver> drivers) throws IOException {
    for (OutputDriver driver : drivers) {
      List<JsonValue> found = driver.readReceipts(output);
      if (!found.isEmpty()) {
        return found.stream().map(Receipt::fromJson).toList();
      }
    }
    return List.of();
  }

  public Object toJson() {
    List<Object> entries = new ArrayList<>();
    for (Image image : images) {
      Map<String, @Nullable Object> entry = object("series", image.series);
      image.label.ifPresent(label -> entry.put("label", label));
      entry.put("shape", image.shape.toList());
      entry.put("method", image.method.toString());
      entry.put("chunk", image.chunk.toList());
      entry.put("steps", image.steps.stream().map(Coords::toList).toList());
      entry.put("checksums", image.checksums.stream().map(Checksum::toString).toList());
      entries.add(entry);
    }
    return object(
        "receiptVersion", FORMAT_VERSION,
        "zigguratVersion", Version.CURRENT,
        "source", object("name", sourceName, "bytes", sourceBytes, "stamp", sourceStamp),
        "settings", arguments,
        "images", entries);
  }

  public static Receipt fromJson(JsonValue json) {
    if (json.get("receiptVersion").asLong() != FORMAT_VERSION) {
      throw new ZigguratException(
          json.file() + " has a receipt from a later version of Ziggurat; use that one.");
    }
    if (json.get("images").items().isEmpty()) {
      throw json.get("images").isNot("a list of images");
    }
    JsonValue source = json.get("source");
    return new Receipt(
        source.get("name").asText(),
        source.get("bytes").asLong(),
        source.get("stamp").asText(),
        json.get("settings").items().stream().map(JsonValue::asText).toList(),
        json.get("images").items().stream().map(Receipt::image).toList());
  }

  private static Image image(JsonValue json) {
    List<Coords> steps =
        json.get("steps").items().stream().map(step -> coords(step, Coords.zyx(2, 2, 2))).toList();
    List<Checksum> checksums =
        json.get("checksums").items().stream()
            .map(text -> Checksum.parse(text.asText()).orElseThrow(() -> text.isNot("a checksum")))
            .toList();
    if (checksums.size() != steps.size() + 1) {
      throw json.get("checksums").isNot("one for each level");
    }
    JsonValue method = json.get("method");
    Coords shape = coords(json.get("shape"), Coords.of(_ -> LONGEST_SIDE));
    return new Image(
        (int) json.get("series").asLong(),
        json.get("label").isPresent()
            ? OptionalInt.of((int) json.get("label").asLong())
            : OptionalInt.empty(),
        shape,
        Stream.of(Downsample.values())
            .filter(each -> each.toString().equals(method.asText()))
            .findFirst()
            .orElseThrow(() -> method.isNot("a method")),
        coords(json.get("chunk"), shape),
        steps,
        checksums);
  }

  private static Coords coords(JsonValue json, Coords most) {
    Coords coords = Coords.of(axis -> json.get(axis.ordinal()).asLong());
    if (!Coords.ONES.fitsIn(coords) || !coords.fitsIn(most)) {
      throw json.isNot("in range");
    }
    return coords;
  }
}
