package org.ziggurat.codec.encode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.ziggurat.util.simd.VectorSwitch;

/**
 * Blosc's byte shuffle: every voxel's first byte, then every second, and so on. Not thread-safe.
 */
final class Shuffle {
  private final WordShuffler words;

  Shuffle(Arena arena) {
    words = new WordShuffler(arena);
  }

  void shuffle(MemorySegment in, int typeSize, MemorySegment out) {
    int done =
        VectorSwitch.isReached() && VectorShuffler.isFast(typeSize)
            ? VectorShuffler.shuffle(in, typeSize, out)
            : 0;
    done = done > 0 ? done : words.shuffle(in, typeSize, out);
    shuffleScalar(in, typeSize, out, done);
  }

  /** Shuffles the voxels from the index {@code first} on. */
  static void shuffleScalar(MemorySegment in, int typeSize, MemorySegment out, int first) {
    int count = (int) (in.byteSize() / typeSize);
    for (int plane = 0; plane < typeSize; plane++) {
      for (int i = first; i < count; i++) {
        out.set(
            JAVA_BYTE, (long) plane * count + i, in.get(JAVA_BYTE, (long) i * typeSize + plane));
      }
    }
  }
}
