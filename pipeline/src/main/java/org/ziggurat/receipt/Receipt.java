package org.ziggurat.receipt;

import static org.ziggurat.util.json.Json.object;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Coords;
import org.ziggurat.kernel.statistics.Checksum;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.plan.TileCopy;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Downsample;
import org.ziggurat.settings.FlatField;
import org.ziggurat.settings.Mask;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.util.BuildVersion;
import org.ziggurat.util.json.JsonValue;

/**
 * What a finished output records of itself: where it came from, how it was made, and a checksum of
 * each level. {@code docs/safety.md} gives the JSON.
 *
 * @param version of the format. Version 1 lists no files, and records a mask's full path.
 * @param sourceBytes the stored size of the source's full resolution
 * @param sourceStamp a digest of the state of the source
 * @param arguments the settings that shaped the output
 * @param notKept sentences on what the format could not hold of the source's metadata
 * @param images in the output's order, each followed by its masks
 */
public record Receipt(
    int version,
    String sourceName,
    long sourceBytes,
    String sourceStamp,
    List<String> arguments,
    List<String> notKept,
    List<Image> images) {
  /** The version that is written. */
  public static final int VERSION = 2;

  /**
   * Follows the stamp of an output that was resumed from a journal of version 1, which can detect
   * neither a lost file nor a different source of the same sizes and dates.
   */
  public static final String UNVERIFIED = "?";

  /** The attribute, or the like, that holds a receipt. */
  public static final String KEY = "ziggurat";

  /** The namespace of the OME-XML annotation that holds a receipt. */
  public static final String XML_NAMESPACE = "org.ziggurat/receipt";

  /** The member that holds the {@link Inventory} and the checksums of the metadata. */
  public static final String FILES = "files";

  /** Readers take documents of 32 MiB, and a plate's own metadata shares one with the receipt. */
  private static final long LARGEST_BYTES = 28 << 20;

  private static final long LONGEST_SIDE = 1L << 40;

  /**
   * One pyramid.
   *
   * @param series its index in the edited source
   * @param name empty in version 1, as is the type
   * @param steps the factors from each level to the next
   * @param fileBytes the size of its files of voxels; 0 where all images share one file
   * @param reductions if its full resolution is the source's own tiles, the other levels' codec
   * @param checksums one for each level; the first is also that of the source's voxels. They vouch
   *     for nothing in an image that {@link #hasLossyReductions}.
   * @param tiles where stitching put each tile; empty for an image that was not stitched
   */
  public record Image(
      int series,
      OptionalInt label,
      String name,
      String type,
      Coords shape,
      Downsample method,
      Coords chunk,
      List<Coords> steps,
      List<Checksum> checksums,
      long fileBytes,
      List<Coords> tiles,
      Optional<Compression> reductions) {

    /** Whether its full resolution is exact, and its coarser levels are not. */
    public boolean hasLossyReductions() {
      return !steps.isEmpty() && reductions.filter(Compression::isLossy).isPresent();
    }

    public static Image of(Pyramid pyramid, Summary summary) {
      int levels = pyramid.levels().size();
      return new Image(
          pyramid.series(),
          pyramid.label(),
          pyramid.info().name(),
          pyramid.info().type().toString(),
          pyramid.info().shape(),
          pyramid.method(),
          pyramid.levels().getFirst().chunk(),
          IntStream.range(0, levels - 1).mapToObj(pyramid::step).toList(),
          IntStream.range(0, levels).mapToObj(summary::checksum).toList(),
          Math.max(0, summary.fileBytes()),
          List.of(),
          pyramid.copy().map(TileCopy::reductions));
    }

    public Image withTiles(List<Coords> positions) {
      return new Image(
          series,
          label,
          name,
          type,
          shape,
          method,
          chunk,
          steps,
          checksums,
          fileBytes,
          positions,
          reductions);
    }
  }

  /**
   * The arguments that shape an output, as against those that only steer the work. An output may be
   * published, so from version 2 on they hold the files of masks and of corrections without their
   * folders.
   */
  public static List<String> arguments(Settings settings, int version) {
    List<String> arguments =
        new ArrayList<>(
            settings
                .withPresetApplied()
                .without(Options.PRESET)
                .only(option -> option.group() != Option.Group.RUN)
                .toArguments());
    for (Mask mask : version == 1 ? List.<Mask>of() : settings.getAll(Options.LABELS)) {
      String start = Options.LABELS + "=" + mask.name() + "=";
      Path name = mask.file().normalize().getFileName();
      arguments.set(arguments.indexOf(start + mask.file()), start + name);
    }
    FlatField.filesIn(settings)
        .forEach(
            (option, file) ->
                arguments.set(
                    arguments.indexOf(option + "=" + file),
                    option + "=" + file.normalize().getFileName()));
    return List.copyOf(arguments);
  }

  /** Refuses images that are too many for one receipt to be read back. */
  public static void requireRoomFor(List<Pyramid> pyramids) {
    long bytes = 0;
    for (Pyramid pyramid : pyramids) {
      bytes += 370 + 2L * pyramid.info().name().length() + 60L * pyramid.levels().size();
    }
    if (bytes > LARGEST_BYTES) {
      throw new SettingsException(
          pyramids.size()
              + " images are too many for one output to list; convert at most "
              + pyramids.size() * LARGEST_BYTES / bytes
              + " at a time, with --series.");
    }
  }

  /** Whether only a comparison with the source can show the output to be right. */
  public boolean needsVerifying() {
    return sourceStamp.endsWith(UNVERIFIED);
  }

  public Receipt withImages(List<Image> others) {
    return new Receipt(version, sourceName, sourceBytes, sourceStamp, arguments, notKept, others);
  }

  /** Whether the output's voxels differ from those that the checksums are of. */
  public boolean isLossy() {
    return Settings.parse(arguments)
        .get(Options.COMPRESSION)
        .filter(Compression::isLossy)
        .isPresent();
  }

  Map<String, @Nullable Object> toJson(List<Object> files) {
    List<Object> entries = new ArrayList<>();
    for (Image image : images) {
      Map<String, @Nullable Object> entry = object("series", image.series);
      image.label.ifPresent(label -> entry.put("label", label));
      entry.put("name", image.name);
      entry.put("type", image.type);
      entry.put("shape", image.shape.toList());
      entry.put("method", image.method.toString());
      entry.put("chunk", image.chunk.toList());
      entry.put("steps", image.steps.stream().map(Coords::toList).toList());
      entry.put("checksums", image.checksums.stream().map(Checksum::toString).toList());
      entry.put("fileBytes", image.fileBytes);
      if (!image.tiles.isEmpty()) {
        entry.put("tiles", image.tiles.stream().map(Coords::toList).toList());
      }
      image.reductions.ifPresent(codec -> entry.put("reductions", codec.toString()));
      entries.add(entry);
    }
    return object(
        "receiptVersion",
        version,
        "zigguratVersion",
        BuildVersion.CURRENT,
        "source",
        object("name", sourceName, "bytes", sourceBytes, "stamp", sourceStamp),
        "settings",
        arguments,
        "notKept",
        notKept,
        "images",
        entries,
        FILES,
        files);
  }

  public static Receipt fromJson(JsonValue json) {
    long version = json.get("receiptVersion").asLong();
    if (version < 1 || version > VERSION) {
      throw new ZigguratException(
          json.file() + " has a receipt from a later version of Ziggurat; use that one.");
    }
    if (json.get("images").items().isEmpty()) {
      throw json.get("images").isNot("a list of images");
    }
    if (version > 1 && json.get(FILES).items().isEmpty()) {
      throw json.get(FILES).isNot("a list of files");
    }
    JsonValue source = json.get("source");
    return new Receipt(
        (int) version,
        source.get("name").asText(),
        source.get("bytes").asLong(),
        source.get("stamp").asText(),
        json.get("settings").items().stream().map(JsonValue::asText).toList(),
        json.get("notKept").items().stream().map(JsonValue::asText).toList(),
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
        json.get("name").asText(""),
        json.get("type").asText(""),
        shape,
        Stream.of(Downsample.values())
            .filter(each -> each.toString().equals(method.asText()))
            .findFirst()
            .orElseThrow(() -> method.isNot("a method")),
        coords(json.get("chunk"), shape),
        steps,
        checksums,
        json.get("fileBytes").optional().map(JsonValue::asLong).orElse(0L),
        json.get("tiles").items().stream().map(Receipt::position).toList(),
        json.get("reductions").optional().flatMap(Receipt::compression));
  }

  private static Coords position(JsonValue json) {
    Coords position = Coords.of(axis -> json.get(axis.ordinal()).asLong());
    if (!Coords.ZEROS.fitsIn(position) || !position.fitsIn(Coords.of(_ -> LONGEST_SIDE))) {
      throw json.isNot("in range");
    }
    return position;
  }

  private static Optional<Compression> compression(JsonValue json) {
    try {
      return Settings.parse(List.of(Options.COMPRESSION + "=" + json.asText()))
          .get(Options.COMPRESSION);
    } catch (SettingsException _) {
      throw json.isNot("a codec");
    }
  }

  private static Coords coords(JsonValue json, Coords most) {
    Coords coords = Coords.of(axis -> json.get(axis.ordinal()).asLong());
    if (!Coords.ONES.fitsIn(coords) || !coords.fitsIn(most)) {
      throw json.isNot("in range");
    }
    return coords;
  }
}
