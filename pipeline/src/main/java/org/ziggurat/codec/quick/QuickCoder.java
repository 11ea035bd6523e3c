package org.ziggurat.codec.quick;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Compresses byte planes by their {@link Repeats} alone. Each thread needs its own. */
public sealed interface QuickCoder extends AutoCloseable permits QuickLz4, QuickZstd {
  /** The most that one zstd block may hold. */
  int LARGEST_PLANE = 1 << 17;

  /** The most that a coder holds, on the heap and off it. */
  int MEMORY_BYTES = 16 * LARGEST_PLANE;

  static QuickCoder lz4() {
    return new QuickLz4();
  }

  /** It works for as long as the arena lives. */
  static QuickCoder zstd(Arena arena) {
    return new QuickZstd(arena);
  }

  /** Compiles the coders' vector kernel now, if it will be used. */
  static void prime() {
    Repeats.usesVectors();
  }

  /**
   * Compresses a plane whose rows have this length. A wrong length costs only size.
   *
   * @param out at least 1 KiB larger than the plane
   * @return the compressed length; or, if nothing is saved, any length from the plane's own up
   */
  int compress(MemorySegment plane, int rowBytes, MemorySegment out);

  @Override
  default void close() {}
}
