package org.ziggurat.simd;

import org.ziggurat.image.ImageInfo;

/**
 * Decides when the engine's kernels switch to the Vector API, for the rest of the process.
 *
 * <p>Vector code crawls until the JIT has compiled it, which costs about two seconds of processor
 * time. Both kinds of kernel give the same bits, so the switch waits for enough work to repay that.
 */
public final class VectorPayoff {
  /** Narrow voxels have scalar kernels that take eight bytes at a time, so vectors gain little. */
  private static final long NARROW_BYTES = 16L << 30;

  private static final long WIDE_BYTES = 512L << 20;

  private static double repaid;
  private static volatile boolean reached;

  private VectorPayoff() {}

  /** Announces voxels that are about to pass through the kernels. */
  public static synchronized void expect(ImageInfo image) {
    repaid +=
        (double) image.bytes() / (double) (image.type().bytes() <= 2 ? NARROW_BYTES : WIDE_BYTES);
    reached = repaid >= 1 && Simd.AVAILABLE;
  }

  public static boolean isReached() {
    return reached;
  }
}
