package org.ziggurat.format.n5.plugin;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Level;
import org.ziggurat.settings.Compression;
import org.ziggurat.util.json.Json;

/**
 * Describes one level of one channel as an N5 dataset.
 *
 * @param axes fastest first, as N5 lists them
 */
public record N5Dataset(Level level, List<Axis> axes, VoxelType type, Compression compression) {
  /** The values of a shape or a position, in this dataset's order. */
  public List<Long> select(Coords coords) {
    return axes.stream().map(coords::get).toList();
  }

  /** The key of the block with this corner, in the dataset at a path. */
  public String key(String path, Coords corner) {
    StringBuilder key = new StringBuilder(path);
    for (Axis axis : axes) {
      key.append('/').append(corner.get(axis) / level.chunk().get(axis));
    }
    return key.toString();
  }

  /** The four attributes that make a group a dataset. */
  public Map<String, @Nullable Object> attributes() {
    return Json.object(
        "dimensions", select(level.shape()),
        "blockSize", select(level.chunk()),
        "dataType", type.toString(),
        "compression", compressionOf(compression));
  }

  private static Object compressionOf(Compression compression) {
    int level = compression.level();
    return switch (compression.codec()) {
      case NONE -> Json.object("type", "raw");
      case GZIP -> Json.object("type", "gzip", "level", level, "useZlib", false);
      case BZIP2 -> Json.object("type", "bzip2", "blockSize", level);
      case ZSTD -> Json.object("type", "zstd", "level", level);
      case BLOSC_LZ4 -> blosc("lz4", level);
      case BLOSC_ZSTD -> blosc("zstd", level);
      case LZW, JPEG -> throw new IllegalArgumentException("N5 has no " + compression);
    };
  }

  /** TensorStore refuses the member {@code nthreads}, which the n5 library would add. */
  private static Object blosc(String codec, int level) {
    return Json.object(
        "type", "blosc", "cname", codec, "clevel", level, "shuffle", 1, "blocksize", 0);
  }
}
