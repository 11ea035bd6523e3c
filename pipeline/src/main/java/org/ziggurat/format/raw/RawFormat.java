package org.ziggurat.format.raw;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.UnknownFormatException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.DatasetBuilder;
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

/** Takes any file for which one of the {@code --raw} options is given, and no other. */
public final class RawFormat implements InputFormat {
  @Override
  public Optional<Dataset> open(Probe input, Settings settings) {
    if (Options.raw().stream().noneMatch(settings::has)) {
      return Optional.empty();
    }
    StoragePath file = input.file();
    if (input.isFolder()) {
      throw new SettingsException(file + " is a folder, but the --raw options describe one file.");
    }
    List<Long> sizes = settings.get(Options.RAW_SHAPE).orElseThrow(() -> incomplete(file));
    VoxelType type = settings.get(Options.RAW_TYPE).orElseThrow(() -> incomplete(file));
    List<Extent> extents = new ArrayList<>();
    for (long size : sizes.reversed()) {
      extents.add(new Extent(Axis.ALL.reversed().get(extents.size()), size));
    }
    ByteOrder order =
        settings.has(Options.RAW_BIG_ENDIAN) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    DenseArray array = DenseArray.of(file, StoredSample.of(type, order), extents);
    Optional<Long> offset = settings.get(Options.RAW_OFFSET);
    StoredRun run =
        new StoredRun(
            file, 0, RunEncoding.ofName(file.fileName()), offset.orElse(0L), offset.isEmpty());
    DatasetBuilder builder = new DatasetBuilder(file, "Raw binary").addFile(file);
    if (run.encoding() == RunEncoding.RAW) {
      checkLength(builder, run, array.bytes());
    }
    if (sizes.size() > 2 && sizes.getLast() == 3 && !settings.has(Options.AXES)) {
      builder.note("The last size is taken for x. If it is colour, pass --axes ending in yxc.");
    }
    ImageInfo info = array.describe(FileNames.stem(file.name()));
    return Optional.of(builder.add(new DenseSource(info, array, run)).build());
  }

  /** The file's length is the only check on what the user has typed, so it must fit. */
  private static void checkLength(DatasetBuilder builder, StoredRun run, long bytes) {
    long length = run.measure();
    long spare = length - run.skip() - bytes;
    if (spare < 0 || (spare > 0 && run.isExact())) {
      throw new SettingsException(
          "%s has %d bytes, but %s %d; check --raw-shape and --raw-type%s."
              .formatted(
                  run.file(),
                  length,
                  run.skip() > 0 ? "that offset, shape and type make" : "that shape and type make",
                  run.skip() + bytes,
                  spare > 0 ? ", or pass --raw-offset " + spare + " if the rest is a header" : ""));
    }
    if (spare > 0) {
      builder.note("The last " + spare + " bytes of the file are left out.");
    }
  }

  private static SettingsException incomplete(StoragePath file) {
    return new SettingsException(
        "To read " + file + " as raw binary, give both --raw-shape and --raw-type.");
  }

  /** The error for a file that no reader knows, which points to the options if its name fits. */
  public static UnknownFormatException unknown(StoragePath file) {
    return FileNames.uncompressedEnding(file.fileName()).matches("raw|bin|dat|vol|img")
        ? new UnknownFormatException(
            new ZigguratException(
                file
                    + " has no header that Ziggurat knows; if it holds bare voxels, give their"
                    + " --raw-shape and --raw-type."))
        : new UnknownFormatException(file);
  }
}
