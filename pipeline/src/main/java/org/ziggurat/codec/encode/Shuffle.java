package org.ziggurat.codec.encode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import org.ziggurat.simd.Simd;

/** Blosc's byte shuffle: every voxel's first byte, then every second byte, and so on. */
final class Shuffle {
  private Shuffle() {}

  static void shuffle(MemorySegment in, int typeSize, MemorySegment out) {
    int done = Simd.AVAILABLE ? VectorShuffler.shuffle(in, typeSize, out) : 0;
    shuffleScalar(in, typeSize, out, done);
  }

  /** Shuffles the voxels from the index {@code first} on. */
  static void shuffleScalar(MemorySegment in, int typeSize, MemorySegment out, int first) {
    long count = in.byteSize() / typeSize;
    for (int plane = 0; plane < typeSize; plane++) {
      for (long i = first; i < count; i++) {
        out.set(JAVA_BYTE, plane * count + i, in.get(JAVA_BYTE, i * typeSize + plane));
      }
    }
  }
}
