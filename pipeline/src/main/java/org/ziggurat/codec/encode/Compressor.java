package org.ziggurat.codec.encode;

import java.lang.foreign.MemorySegment;
import java.util.function.LongConsumer;

/** One codec's context. Each thread needs its own. */
interface Compressor extends AutoCloseable {
  /**
   * Compresses all of {@code in}.
   *
   * @param out at least {@link #bound} bytes
   * @return the compressed length
   */
  int compress(MemorySegment in, MemorySegment out);

  /**
   * The same for voxels in rows of a known length, which some codecs can use.
   *
   * @param beforeReading is given the offset at which each piece of the input ends
   */
  default int compress(
      MemorySegment in, int rowVoxels, LongConsumer beforeReading, MemorySegment out) {
    beforeReading.accept(in.byteSize());
    return compress(in, out);
  }

  /** No codec here makes more than this of an input. */
  static long bound(long bytes) {
    return bytes + bytes / 128 + 1024;
  }

  @Override
  default void close() {}
}
