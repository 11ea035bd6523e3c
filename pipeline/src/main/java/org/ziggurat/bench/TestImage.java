package org.ziggurat.bench;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.progress.JobControl;

/**
 * The image that is written. Its rows are copied from memory, so that making it costs next to
 * nothing.
 *
 * @param rowStart where in {@code pool} the row with a number starts, in voxels
 */
record TestImage(ImageInfo info, MemorySegment pool, LongUnaryOperator rowStart) implements Source {
  private static final int SIDE = 2048;
  private static final int NOISE_LIMIT = 2000;

  /** Far more than any codec looks back over, so that none finds a row twice. */
  private static final int NOISE_VOXELS = 1 << 24;

  private static final long LARGEST_PIECE_BYTES = 256L << 20;

  /** Planes of 2048 × 2048 uint16, uniform in [0, 2000). */
  static TestImage noise(int planes, Arena arena) {
    MemorySegment pool = arena.allocate(2L * (NOISE_VOXELS + SIDE), 64);
    SplittableRandom random = new SplittableRandom(0);
    for (long i = 0; i < NOISE_VOXELS + SIDE; i++) {
      VoxelType.UINT16.setBits(pool, i, random.nextInt(NOISE_LIMIT));
    }
    ImageInfo info = ImageInfo.of("Noise", Coords.zyx(planes, SIDE, SIDE), VoxelType.UINT16);
    return new TestImage(info, pool, row -> (row * 0x9E3779B97F4A7C15L) >>> 40);
  }

  /**
   * The middle of an image's first channel and time point: up to 256 MiB, and a quarter of the
   * budget.
   */
  static TestImage pieceOf(Source source, long budgetBytes, JobControl control, Arena arena) {
    ImageInfo whole = source.info();
    long voxels =
        Math.max(1, Math.min(LARGEST_PIECE_BYTES, budgetBytes / 4) / whole.type().bytes());
    long side = Math.max(SIDE, (long) Math.sqrt((double) voxels / (double) whole.shape().z()));
    Coords plane = Coords.zyx(1, side, side).min(whole.shape());
    Coords shape = plane.with(Axis.Z, Math.clamp(voxels / plane.volume(), 1, whole.shape().z()));
    Coords corner =
        Coords.of(
            axis ->
                Axis.SPATIAL.contains(axis) ? (whole.shape().get(axis) - shape.get(axis)) / 2 : 0);
    Block piece = Block.allocate(Box.at(corner, shape), whole.type(), arena);
    long depth = Math.min(shape.z(), source.layout().block().z());
    try (Source.Reader reader = source.newReader(new ReadMeter())) {
      for (long z = corner.z(); z < piece.box().max().z(); z += depth) {
        control.checkpoint();
        Box slab = piece.box().with(Axis.Z, z, Math.min(z + depth, piece.box().max().z()));
        reader.read(
            new Block(slab, whole.type(), piece.voxels().asSlice(piece.offsetOf(slab.min()))));
      }
    }
    return new TestImage(
        ImageInfo.of("A piece of " + whole.name(), shape, whole.type()),
        piece.voxels(),
        row -> row * shape.x());
  }

  @Override
  public Layout layout() {
    return Layout.of(Coords.ONES, info.bytes(), 0);
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    int bytes = info.type().bytes();
    return into -> {
      Box box = into.box();
      long rowBytes = box.shape().x() * bytes;
      long to = 0;
      for (long z = box.min().z(); z < box.max().z(); z++) {
        for (long y = box.min().y(); y < box.max().y(); y++, to += rowBytes) {
          long from = rowStart.applyAsLong(z * info.shape().y() + y) + box.min().x();
          MemorySegment.copy(pool, from * bytes, into.voxels(), to, rowBytes);
        }
      }
      meter.add(1, to);
    };
  }
}
