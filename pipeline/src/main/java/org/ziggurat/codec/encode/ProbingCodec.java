package org.ziggurat.codec.encode;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.ziggurat.codec.quick.QuickCoder;

/**
 * Spends no search where it gains little. Looking for repeats is most of a codec's time, yet the
 * low bytes of camera data hold none, and the high ones hold few that a {@link QuickCoder} misses.
 * So every {@value #PROBE_INTERVAL}th block is compressed both ways, and each plane of the blocks
 * that follow takes the quick way if that lost little.
 */
final class ProbingCodec implements PlaneCodec {
  private static final int PROBE_INTERVAL = 16;

  /** A loss this small a part of the whole block is borne, however small the plane came out. */
  private static final double BLOCK_TOLERANCE = 1.0 / 48;

  /** The library is quick by itself on a plane that shrinks to less than this. */
  private static final double NEARLY_BLANK = 1.0 / 48;

  private final Compressor thorough;
  private final QuickCoder quick;
  private final double tolerance;

  // Each plane's lengths in the last probe.
  private final int[] bestLengths = new int[Long.BYTES];
  private final int[] quickLengths = new int[Long.BYTES];
  private int blockLength;

  private ProbingCodec(Compressor thorough, QuickCoder quick, double tolerance) {
    this.thorough = thorough;
    this.quick = quick;
    this.tolerance = tolerance;
  }

  /** Lets a plane grow by a fifth, so noise is stored unless LZ4 saves a sixth of it. */
  static PlaneCodec lz4(int acceleration) {
    return new ProbingCodec(new Lz4Compressor(acceleration), QuickCoder.lz4(), 1.0 / 5);
  }

  static PlaneCodec zstd(int level, Arena arena) {
    return new ProbingCodec(
        new ZstdCompressor(level), QuickCoder.zstd(arena), level == 1 ? 1.0 / 20 : 1.0 / 48);
  }

  @Override
  public int compress(int block, int plane, int rowBytes, MemorySegment in, MemorySegment out) {
    if (block == ALONE) {
      return thorough.compress(in, out);
    }
    int size = (int) in.byteSize();
    if (block % PROBE_INTERVAL != 0) {
      return quickWillDo(plane, size)
          ? quick.compress(in, rowBytes, out)
          : thorough.compress(in, out);
    }
    int earlierPlanes = plane == 0 ? 0 : blockLength;
    int length = Math.min(size, quick.compress(in, rowBytes, out));
    quickLengths[plane] = length;
    // Beside planes of noise, one that is already this small has nothing to gain that would show.
    if (length > tolerance * earlierPlanes) {
      length = Math.min(size, thorough.compress(in, out));
    }
    bestLengths[plane] = length;
    blockLength = earlierPlanes + length;
    return length;
  }

  private boolean quickWillDo(int plane, int size) {
    int best = bestLengths[plane];
    return best > NEARLY_BLANK * size
        && quickLengths[plane] - best <= Math.max(tolerance * best, BLOCK_TOLERANCE * blockLength);
  }

  @Override
  public void close() {
    try (quick) {
      thorough.close();
    }
  }
}
