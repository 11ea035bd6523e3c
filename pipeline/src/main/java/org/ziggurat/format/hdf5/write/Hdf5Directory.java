package org.ziggurat.format.hdf5.write;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import org.ziggurat.format.bdv.write.Setups;
import org.ziggurat.format.onefile.Bytes;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.format.onefile.Tail;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.KeyPattern;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Compression;

/**
 * Writes the groups and datasets that lead to the chunks.
 *
 * <pre>
 * s00/resolutions, s00/subdivisions   each level's factors and chunk shape, as x, y, z
 * t00000/s00/0/cells                  the voxels of a time point, a setup and a level
 * ziggurat                            the receipt, as one row of UTF-8 bytes
 * </pre>
 */
record Hdf5Directory(ChunkFile file, Tail tail, Setups setups, Compression compression) {
  /** Returns the root group's address. */
  long write(byte[] receipt) {
    Map<String, Long> root = new HashMap<>();
    for (Setups.Setup setup : setups.all()) {
      root.put(name(setup), describe(setup.pyramid()));
    }
    for (long t = 0; t < setups.timePoints(); t++) {
      Map<String, Long> views = new HashMap<>();
      for (Setups.Setup setup : setups.all()) {
        views.put(name(setup), view(setup, t));
      }
      root.put(timePointName(t), group(views));
    }
    root.put(Receipt.KEY, table(VoxelType.UINT8, 1, receipt));
    return group(root);
  }

  static String timePointName(long t) {
    return "t" + KeyPattern.padded(t, 5);
  }

  static String name(Setups.Setup setup) {
    return String.format(Locale.ROOT, "s%02d", setup.id());
  }

  private long describe(Pyramid pyramid) {
    Bytes factors = new Bytes();
    Bytes chunks = new Bytes();
    for (Level level : pyramid.levels()) {
      Setups.xyz(level.factor())
          .forEach(factor -> factors.put(8, Double.doubleToLongBits(factor.doubleValue())));
      Setups.xyz(level.chunk()).forEach(side -> chunks.put(4, side));
    }
    int rows = pyramid.levels().size();
    Map<String, Long> tables =
        Map.of(
            "resolutions",
            table(VoxelType.FLOAT64, rows, factors.toArray()),
            "subdivisions",
            table(VoxelType.INT32, rows, chunks.toArray()));
    return Groups.write(tail, tables)
        .attribute("dataType", pyramid.info().type().toString())
        .writeTo(tail);
  }

  private long table(VoxelType type, int rows, byte[] values) {
    tail.align();
    long[] shape = {rows, values.length / rows / type.bytes()};
    return new Header().contiguous(type, shape, tail.put(values), values.length).writeTo(tail);
  }

  private long view(Setups.Setup setup, long t) {
    Map<String, Long> levels = new HashMap<>();
    for (Level level : setup.pyramid().levels()) {
      long volume = t * level.shape().c() + setup.channel();
      long cells = cells(level, setup.pyramid().info().type(), volume);
      levels.put(Integer.toString(levels.size()), group(Map.of("cells", cells)));
    }
    return group(levels);
  }

  private long cells(Level level, VoxelType type, long volume) {
    Coords chunk = level.chunk();
    Coords grid = level.shape().ceilDiv(chunk).with(Axis.T, 1).with(Axis.C, 1);
    Iterator<Coords> indices = Box.of(grid).positions().iterator();
    Tree tree = new Tree(tail, Tree.Kind.CHUNKS);
    file.forEach(
        level,
        volume * grid.volume(),
        grid.volume(),
        entry -> {
          Coords corner = indices.next().times(chunk);
          if (entry.length() > 0) {
            tree.add(key(entry.length(), corner, 0), entry.offset());
          }
        });
    long root = tree.finish(key(0, grid.times(chunk), type.bytes()));
    Header header = new Header().chunked(type, zyx(level.shape()), zyx(chunk), root);
    if (compression.codec() == Compression.Codec.GZIP) {
      header.deflated(compression.level());
    }
    return header.writeTo(tail);
  }

  /** A chunk's stored size, the filters that it skipped, and its corner down to a voxel's bytes. */
  private static byte[] key(int storedBytes, Coords corner, int withinVoxel) {
    return new Bytes().put(4, storedBytes, 0).put(8, zyx(corner)).put(8, withinVoxel).toArray();
  }

  private long group(Map<String, Long> members) {
    return Groups.write(tail, members).writeTo(tail);
  }

  private static long[] zyx(Coords coords) {
    return new long[] {coords.z(), coords.y(), coords.x()};
  }
}
