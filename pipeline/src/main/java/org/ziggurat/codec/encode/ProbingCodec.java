package org.ziggurat.codec.encode;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.ziggurat.codec.quick.QuickCoder;

/**
 * Spends no search where it gains little. Looking for repeats is most of a codec's time, yet the
 * low bytes of camera data hold none, and the high ones hold few that a {@link QuickCoder} misses.
 * So a sample of every {@value #PROBE_INTERVAL}th block is compressed both ways, and each plane
 * takes the quick way until the next probe if that lost little.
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

  private final int sampleBytes;

  // What the last probe's samples came to: each plane's, and all together.
  private final int[] bestLengths = new int[Long.BYTES];
  private final int[] quickLengths = new int[Long.BYTES];
  private int blockLength;

  private ProbingCodec(Compressor thorough, QuickCoder quick, double tolerance, int sampleBytes) {
    this.thorough = thorough;
    this.quick = quick;
    this.tolerance = tolerance;
    this.sampleBytes = sampleBytes;
  }

  /**
   * Lets a plane grow by a fifth, so noise is stored unless LZ4 saves a sixth of it. The samples
   * are whole planes, since LZ4 searches short inputs in another way.
   */
  static PlaneCodec lz4(int acceleration) {
    return new ProbingCodec(
        new Lz4Compressor(acceleration), QuickCoder.lz4(), 1.0 / 5, QuickCoder.LARGEST_PLANE);
  }

  static PlaneCodec zstd(int level, Arena arena) {
    double tolerance = level == 1 ? 1.0 / 20 : 1.0 / 48;
    return new ProbingCodec(new ZstdCompressor(level), QuickCoder.zstd(arena), tolerance, 32 << 10);
  }

  @Override
  public int compress(int block, int plane, int rowBytes, MemorySegment in, MemorySegment out) {
    if (block == ALONE) {
      return thorough.compress(in, out);
    }
    int sampled = Math.min((int) in.byteSize(), sampleBytes);
    if (block % PROBE_INTERVAL == 0) {
      int length = probe(plane, rowBytes, in.asSlice(0, sampled), out);
      if (sampled == in.byteSize()) {
        return length;
      }
    }
    return quickWillDo(plane, sampled)
        ? quick.compress(in, rowBytes, out)
        : thorough.compress(in, out);
  }

  /** Leaves the sample compressed, and returns its length. */
  private int probe(int plane, int rowBytes, MemorySegment sample, MemorySegment out) {
    int size = (int) sample.byteSize();
    int earlierPlanes = plane == 0 ? 0 : blockLength;
    int length = Math.min(size, quick.compress(sample, rowBytes, out));
    quickLengths[plane] = length;
    // Beside planes of noise, one that is already this small has nothing to gain that would show.
    if (length > tolerance * earlierPlanes) {
      length = Math.min(size, thorough.compress(sample, out));
    }
    bestLengths[plane] = length;
    blockLength = earlierPlanes + length;
    return length;
  }

  private boolean quickWillDo(int plane, int sampled) {
    int best = bestLengths[plane];
    return best > NEARLY_BLANK * sampled
        && quickLengths[plane] - best <= Math.max(tolerance * best, BLOCK_TOLERANCE * blockLength);
  }

  @Override
  public void close() {
    try (quick) {
      thorough.close();
    }
  }
}
