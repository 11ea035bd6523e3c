package org.ziggurat.format.slices.write;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.FolderNames;
import org.ziggurat.format.kit.MetadataAttribute;
import org.ziggurat.format.kit.MetadataJson;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Metadata;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.FolderFiles;
import org.ziggurat.receipt.KeyPattern;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/**
 * One image of a folder of slices, as the manifest lists it.
 *
 * @param folder with a slash after it; empty where the image is the only one
 * @param samples how many channels share a file
 */
record SliceSet(String folder, ImageInfo info, long samples) {
  /** The file that lists a folder's images, and holds its receipt. */
  static final String MANIFEST = "ziggurat.json";

  static final int MANIFEST_VERSION = 1;

  /** Holds what the manifest does not. Each image has its own, so that the manifest stays small. */
  static final String METADATA = MetadataJson.KEY + ".json";

  private static final Set<MetadataPart> IN_MANIFEST =
      EnumSet.of(
          MetadataPart.VOXEL_SIZE,
          MetadataPart.TIME_STEP,
          MetadataPart.ORIGIN,
          MetadataPart.CHANNEL_NAMES,
          MetadataPart.CHANNEL_COLOURS,
          MetadataPart.PALETTE);
  static final Pattern FILE_NAME = Pattern.compile("slice(_t\\d+)?(_c\\d+)?_z\\d+\\.tif");
  static final Pattern FOLDER_NAME = Pattern.compile("\\d+_[^/\\\\:]*");

  private static final List<Axis> CALIBRATED = List.of(Axis.T, Axis.Z, Axis.Y, Axis.X);

  /** How many files there are along t, c and z. */
  Coords grid() {
    return new Coords(info.shape().t(), info.shape().c() / samples, info.shape().z(), 1, 1);
  }

  /** The file at a place in the grid, such as {@code slice_t03_c1_z0042.tif}. */
  String key(Coords index) {
    return folder + name((axis, digits) -> KeyPattern.padded(index.get(axis), digits));
  }

  /** All the files, which hold a pyramid of one level. */
  FolderFiles files(Pyramid pyramid) {
    FolderFiles files =
        new FolderFiles(folder.replace("/", ""), "image")
            .voxels(
                name((axis, digits) -> KeyPattern.range(grid().get(axis), digits)),
                new FolderFiles.VoxelGrid(pyramid, 0, namedAxes(), Coords.ZEROS));
    return rest(info).isEmpty() ? files : files.metadata(METADATA);
  }

  /** What the manifest does not say of an image. */
  static MetadataAttribute rest(ImageInfo info) {
    return new MetadataAttribute(info, IN_MANIFEST);
  }

  private List<Axis> namedAxes() {
    return Stream.of(Axis.T, Axis.C, Axis.Z)
        .filter(axis -> axis == Axis.Z || grid().get(axis) > 1)
        .toList();
  }

  /** A file's name, given each axis's number in so many digits. */
  private String name(BiFunction<Axis, Integer, String> number) {
    StringBuilder name = new StringBuilder("slice");
    for (Axis axis : namedAxes()) {
      int digits = Math.max(axis == Axis.Z ? 4 : 1, Long.toString(grid().get(axis) - 1).length());
      name.append('_').append(axis.letter()).append(number.apply(axis, digits));
    }
    return name.append(".tif").toString();
  }

  /** One for each of a plan's pyramids. Several images each get a numbered folder. */
  static List<SliceSet> allOf(Plan plan) {
    List<ImageInfo> images = plan.pyramids().stream().map(Pyramid::info).toList();
    List<String> names = FolderNames.numbered(images.stream().map(ImageInfo::name).toList());
    return IntStream.range(0, images.size())
        .mapToObj(i -> of(images.size() == 1 ? "" : names.get(i) + "/", images.get(i)))
        .toList();
  }

  Object toJson() {
    Map<String, @Nullable Object> calibration = Json.object();
    for (Axis axis : CALIBRATED) {
      Spacing spacing = info.calibration().get(axis);
      String unit = !spacing.physical() ? null : axis == Axis.T ? "second" : "micrometer";
      calibration.put(
          axis.letter(),
          Json.object("step", spacing.step(), "origin", spacing.origin(), "unit", unit));
    }
    return Json.object(
        "folder", folder,
        "name", info.name(),
        "shape", info.shape().toList(),
        "type", info.type().toString(),
        "kind", info.kind().name().toLowerCase(Locale.ROOT),
        "channels",
            info.channels().stream()
                .map(each -> Json.object("name", each.name(), "rgb", each.rgb()))
                .toList(),
        "palette", info.palette(),
        "calibration", calibration);
  }

  /** Throws a {@link ZigguratException} or an {@link IllegalArgumentException} for bad JSON. */
  static SliceSet fromJson(JsonValue json) {
    Calibration calibration = Calibration.NONE;
    for (Axis axis : CALIBRATED) {
      JsonValue spacing = json.get("calibration").get(axis.letter());
      calibration =
          calibration.with(
              axis,
              new Spacing(
                  spacing.get("step").asDouble(),
                  spacing.get("origin").asDouble(),
                  spacing.get("unit").isPresent()));
    }
    ImageInfo info =
        new ImageInfo(
            json.get("name").asText(),
            Coords.of(axis -> json.get("shape").get(axis.ordinal()).asLong()),
            VoxelType.valueOf(json.get("type").asText().toUpperCase(Locale.ROOT)),
            calibration,
            json.get("channels").items().stream()
                .map(each -> new Channel(each.get("name").asText(), (int) each.get("rgb").asLong()))
                .toList(),
            ImageInfo.Kind.valueOf(json.get("kind").asText().toUpperCase(Locale.ROOT)),
            json.get("palette").items().stream().map(rgb -> (int) rgb.asLong()).toList(),
            Metadata.NONE);
    String folder = json.get("folder").asText();
    if (!folder.matches("(" + FOLDER_NAME + "/)?")) {
      throw json.get("folder").isNot("the name of a folder");
    }
    return of(folder, info);
  }

  static SliceSet of(String folder, ImageInfo info) {
    return new SliceSet(folder, info, samplesOf(info));
  }

  /** Only 8-bit RGB is kept as colour, since that is what every program shows as such. */
  static long samplesOf(ImageInfo info) {
    return info.kind() == ImageInfo.Kind.RGB
            && info.type() == VoxelType.UINT8
            && info.shape().c() == 3
        ? 3
        : 1;
  }
}
