package org.ziggurat.format.bdv.read;

import java.lang.foreign.Arena;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.hdf5.read.Hdf5Array;
import org.ziggurat.format.hdf5.read.Hdf5Node;
import org.ziggurat.image.Block;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.storage.StoragePath;

/** Volumes at {@code t00000/s00/0/cells}. */
record Hdf5Views(StoragePath file, Hdf5Node root) implements Views {
  private static final int MOST_LEVELS = 256;

  static Hdf5Views open(StoragePath file) {
    return new Hdf5Views(file, Hdf5Node.root(file.onDisk()));
  }

  /** Whether the file has this layout at all. */
  boolean isBigDataViewer() {
    return !setups().isEmpty()
        && !timePoints(0).isEmpty()
        && root.child(setupName(setups().getFirst()) + "/resolutions").isPresent();
  }

  @Override
  public String format() {
    return "HDF5";
  }

  @Override
  public List<StoragePath> files() {
    return root.files().stream().map(StoragePath::of).toList();
  }

  @Override
  public List<Integer> setups() {
    return Views.idsIn(root.names(), "s");
  }

  @Override
  public List<Integer> timePoints(int setup) {
    return Views.idsIn(root.names(), "t");
  }

  @Override
  public List<List<Double>> factors(int setup) {
    ChunkedArray table = root.require(setupName(setup) + "/resolutions").array();
    if (table.shape().rank() != 2
        || table.shape().get(0) > MOST_LEVELS
        || table.shape().get(1) != 3) {
      throw ZigguratException.damaged(
          file, "the resolutions of setup " + setup + " are not a list of levels");
    }
    Source source = ArraySource.of(file, "resolutions", table, new AxisOrder("yx"));
    try (Arena arena = Arena.ofConfined();
        Source.Reader reader = source.newReader(new ReadMeter())) {
      Block values = Block.allocate(source.info().bounds(), table.type(), arena);
      reader.read(values);
      return LongStream.range(0, table.shape().get(0))
          .mapToObj(
              level ->
                  LongStream.range(0, 3)
                      .mapToObj(i -> table.type().getDouble(values.voxels(), 3 * level + i))
                      .toList())
          .toList();
    }
  }

  /**
   * BigDataViewer stores uint16 as int16, so int16 means uint16 unless {@code dataType} says
   * otherwise.
   */
  @Override
  public ChunkedArray volume(int setup, int timePoint, int level) {
    String path =
        String.format(Locale.ROOT, "t%05d/%s/%d/cells", timePoint, setupName(setup), level);
    Hdf5Array cells = root.require(path).array();
    String type = root.require(setupName(setup)).attributes().text("dataType");
    return type.equals("int16") ? cells : cells.unsignedIf16Bit();
  }

  private static String setupName(int setup) {
    return String.format(Locale.ROOT, "s%02d", setup);
  }
}
