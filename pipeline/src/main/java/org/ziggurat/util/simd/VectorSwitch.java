package org.ziggurat.util.simd;

/**
 * Decides when the engine's kernels switch to the Vector API, for the rest of the process.
 *
 * <p>Loading and compiling vector code costs more than the other kernels do, and then saves about a
 * fifth of a second on each GiB. Both kinds of kernel give the same bits, so the switch waits for
 * enough work to repay it. That is little where the JVM has the options for {@link CompileEarly},
 * and much more elsewhere.
 */
public final class VectorSwitch {
  static final boolean COMPILES_EARLY = Boolean.getBoolean("ziggurat.compilesEarly");

  private static final long BREAK_EVEN_BYTES = COMPILES_EARLY ? 256L << 20 : 8L << 30;

  private static volatile long expectedBytes;

  private VectorSwitch() {}

  /** Counts voxels that are about to pass through the kernels. */
  public static synchronized void expect(long bytes) {
    expectedBytes = Math.min(expectedBytes + Math.min(bytes, BREAK_EVEN_BYTES), BREAK_EVEN_BYTES);
  }

  public static boolean isReached() {
    return expectedBytes == BREAK_EVEN_BYTES && Simd.AVAILABLE;
  }
}
