package org.ziggurat.codec.encode;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.ziggurat.codec.quick.QuickCoder;

/**
 * Chooses for each byte plane between the library's search and a {@link QuickCoder}. Looking for
 * repeats is most of a codec's time, yet the low bytes of camera data hold none, and the high ones
 * hold few that a {@link QuickCoder} misses. So a sample of every {@value #PROBE_INTERVAL}th block
 * is compressed both ways, and each plane uses the quick coder until the next sample if its result
 * was hardly larger.
 */
final class ProbingCodec implements PlaneCodec {
  private static final int PROBE_INTERVAL = 16;

  /** A plane may always grow by this share of its whole compressed block. */
  private static final double BLOCK_TOLERANCE = 1.0 / 48;

  /** The library is quick by itself on a plane that shrinks to less than this. */
  private static final double NEARLY_BLANK = 1.0 / 48;

  private final Compressor library;
  private final QuickCoder quick;
  private final double tolerance;

  private final int sampleBytes;

  // The compressed lengths of the last samples: each plane's, and all together.
  private final int[] bestLengths = new int[Long.BYTES];
  private final int[] quickLengths = new int[Long.BYTES];
  private int blockLength;

  private ProbingCodec(Compressor library, QuickCoder quick, double tolerance, int sampleBytes) {
    this.library = library;
    this.quick = quick;
    this.tolerance = tolerance;
    this.sampleBytes = sampleBytes;
  }

  /**
   * Lets a plane grow by a fifth, so noise is stored unless LZ4 saves a sixth of it. The samples
   * are whole planes, since LZ4 searches short inputs in another way: sampling half a plane makes
   * the output larger.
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
      return library.compress(in, out);
    }
    int sampled = Math.min((int) in.byteSize(), sampleBytes);
    if (block % PROBE_INTERVAL == 0) {
      int length = probe(plane, rowBytes, in.asSlice(0, sampled), out);
      if (sampled == in.byteSize()) {
        return length;
      }
    }
    return isQuickEnough(plane, sampled)
        ? quick.compress(in, rowBytes, out)
        : library.compress(in, out);
  }

  /** Leaves the sample compressed, and returns its length. */
  private int probe(int plane, int rowBytes, MemorySegment sample, MemorySegment out) {
    int size = (int) sample.byteSize();
    int earlierPlanes = plane == 0 ? 0 : blockLength;
    int length = Math.min(size, quick.compress(sample, rowBytes, out));
    quickLengths[plane] = length;
    // A plane that is this small beside the earlier ones has too little to gain from a search.
    if (length > tolerance * earlierPlanes) {
      length = Math.min(size, library.compress(sample, out));
    }
    bestLengths[plane] = length;
    blockLength = earlierPlanes + length;
    return length;
  }

  private boolean isQuickEnough(int plane, int sampled) {
    int best = bestLengths[plane];
    return best > NEARLY_BLANK * sampled
        && quickLengths[plane] - best <= Math.max(tolerance * best, BLOCK_TOLERANCE * blockLength);
  }

  @Override
  public void close() {
    try (quick) {
      library.close();
    }
  }
}
