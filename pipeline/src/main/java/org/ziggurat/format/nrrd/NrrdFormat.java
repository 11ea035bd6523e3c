package org.ziggurat.format.nrrd;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.volume.ChannelSets;
import org.ziggurat.format.volume.DenseArray;
import org.ziggurat.format.volume.DenseSource;
import org.ziggurat.format.volume.Extent;
import org.ziggurat.format.volume.RunEncoding;
import org.ziggurat.format.volume.StoredRun;
import org.ziggurat.format.volume.StoredSample;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** NRRD files and their detached headers. */
public final class NrrdFormat implements InputFormat {
  /** An editor may have put a byte-order mark before a detached header. */
  private static final Pattern SIGNATURE =
      Pattern.compile("(\u00EF\u00BB\u00BF)?\\s*NRRD(000\\d|00\\.01)");

  @Override
  public Optional<Dataset> open(Probe input, Settings settings) throws IOException {
    StoragePath file = input.file();
    if (!SIGNATURE.matcher(input.head()).lookingAt()) {
      if (!input.isFolder() && FileNames.ending(file.fileName()).matches("nrrd|nhdr")) {
        throw input.head().contains("N\0R\0R\0D")
            ? new ZigguratException(file + " is not UTF-8 text; save it in that encoding.")
            : ZigguratException.damaged(file, "it does not start with an NRRD header");
      }
      return Optional.empty();
    }
    NrrdHeader header = new NrrdHeader(file);
    NrrdAxes axes = new NrrdAxes(header);
    VoxelType type = type(header);
    DenseArray array =
        DenseArray.of(file, StoredSample.of(type, order(header, type)), axes.extents());
    ImageInfo info =
        withKind(axes.place(array.describe(FileNames.stem(file.name()))), header, axes);
    if (settings.has(Options.KEEP_PRIVATE)) {
      info = info.withMetadata(metadata -> metadata.vendor(header.texts()));
    }
    List<StoredRun> runs = NrrdData.runs(header, array);
    DatasetBuilder builder =
        new DatasetBuilder(file, "NRRD").addFile(file).add(new DenseSource(info, array, runs));
    runs.forEach(run -> builder.addFile(run.file()));
    addNotes(builder, header, info);
    StoredRun first = runs.getFirst();
    long spare =
        first.encoding() == RunEncoding.RAW
            ? first.measure() - first.skip() - array.bytes() / runs.size()
            : 0;
    // An editor may add a line's end.
    if (spare > 2) {
      builder.note(
          "%s has %d bytes more than the header describes; check its sizes, type and byte skip."
              .formatted(first.file().fileName(), spare));
    }
    return Optional.of(builder.build());
  }

  private static void addNotes(DatasetBuilder builder, NrrdHeader header, ImageInfo info) {
    if (!info.calibration().x().physical()
        && (header.has("spacedirections") || header.has("spacings"))) {
      builder.note(
          "The voxel size has no unit in the file, though in a scan it is usually millimetres; pass"
              + " --voxel-size to state it.");
    }
    if (!header.has("kinds") && info.shape().x() == 3 && info.shape().z() > 1) {
      builder.note(
          "The header does not say what its axes are. If the one of size 3 is colour, pass --axes "
              + (info.shape().t() > 1 ? "zyxc." : "yxc."));
    }
  }

  private static ImageInfo withKind(ImageInfo info, NrrdHeader header, NrrdAxes axes) {
    if (header.isSegmentation() && !info.type().isFloat()) {
      return info.withKind(ImageInfo.Kind.LABELS);
    }
    for (int index = 0; index < axes.extents().size(); index++) {
      Extent extent = axes.extents().get(index);
      if (extent.axis() == Axis.C && extent.size() == info.shape().c()) {
        return switch (axes.kind(index)) {
          case "rgb-color", "rgba-color", "3-color", "4-color" -> ChannelSets.colour(info);
          case "complex" -> ChannelSets.complex(info);
          default -> info;
        };
      }
    }
    return info;
  }

  private static VoxelType type(NrrdHeader header) {
    return switch (header.require("type")) {
      case "signed char", "int8", "int8_t" -> VoxelType.INT8;
      case "uchar", "unsigned char", "uint8", "uint8_t" -> VoxelType.UINT8;
      case "short", "short int", "signed short", "signed short int", "int16", "int16_t" ->
          VoxelType.INT16;
      case "ushort", "unsigned short", "unsigned short int", "uint16", "uint16_t" ->
          VoxelType.UINT16;
      case "int", "signed int", "int32", "int32_t" -> VoxelType.INT32;
      case "uint", "unsigned int", "uint32", "uint32_t" -> VoxelType.UINT32;
      case "longlong",
          "long long",
          "long long int",
          "signed long long",
          "signed long long int",
          "int64",
          "int64_t" ->
          VoxelType.INT64;
      case "ulonglong", "unsigned long long", "unsigned long long int", "uint64", "uint64_t" ->
          VoxelType.UINT64;
      case "float" -> VoxelType.FLOAT32;
      case "double" -> VoxelType.FLOAT64;
      case "block" -> throw new UnreadVariantException(header.file, "NRRD of the type block");
      default ->
          throw new UnreadVariantException(header.file, "NRRD of a type that is not standard");
    };
  }

  private static ByteOrder order(NrrdHeader header, VoxelType type) {
    if (type.bytes() == 1 || NrrdData.encoding(header) == RunEncoding.TEXT) {
      return ByteOrder.LITTLE_ENDIAN;
    }
    return switch (header.require("endian")) {
      case "little" -> ByteOrder.LITTLE_ENDIAN;
      case "big" -> ByteOrder.BIG_ENDIAN;
      default ->
          throw ZigguratException.damaged(header.file, "its \"endian\" is neither little nor big");
    };
  }
}
