package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.ziggurat.util.simd.LittleEndian.INT;
import static org.ziggurat.util.simd.LittleEndian.LONG;

import java.lang.foreign.MemorySegment;
import org.ziggurat.util.simd.SegmentCopies;

/** Undoes the shuffles that group the bytes, or the bits, of equal significance. */
public final class Unshuffle {
  /** Groups of four values; such a run stays in the fastest cache. */
  private static final int RUN_GROUPS = 512;

  private Unshuffle() {}

  /** From one plane for each byte of the type. Bytes after the last whole value are copied. */
  public static void bytes(MemorySegment from, MemorySegment to, int typeSize) {
    int count = (int) (from.byteSize() / typeSize);
    int done =
        switch (typeSize) {
          case 2 -> twoPlanes(from, to, count);
          case 4 -> fourPlanes(from, to, count);
          default -> 0;
        };
    for (long plane = 0; done < count && plane < typeSize; plane++) {
      for (long i = done; i < count; i++) {
        to.set(JAVA_BYTE, i * typeSize + plane, from.get(JAVA_BYTE, plane * count + i));
      }
    }
    copyRest(from, to, (long) count * typeSize);
  }

  /** From one plane for each bit of the type. Bytes after the last eight values are copied. */
  public static void bits(MemorySegment from, MemorySegment to, int typeSize) {
    long groups = from.byteSize() / typeSize / 8;
    for (long place = 0; place < typeSize; place++) {
      for (long group = 0; group < groups; group++) {
        long matrix = 0;
        for (int bit = 0; bit < 8; bit++) {
          matrix |= (from.get(JAVA_BYTE, (place * 8 + bit) * groups + group) & 0xFFL) << (8 * bit);
        }
        matrix = transpose(matrix);
        for (int value = 0; value < 8; value++) {
          to.set(
              JAVA_BYTE, (group * 8 + value) * typeSize + place, (byte) (matrix >>> (8 * value)));
        }
      }
    }
    copyRest(from, to, groups * 8 * typeSize);
  }

  private static int twoPlanes(MemorySegment from, MemorySegment to, long count) {
    int groups = (int) (count / 4);
    int[] low = new int[Math.min(groups, RUN_GROUPS)];
    int[] high = new int[low.length];
    long[] values = new long[low.length];
    for (long done = 0; done < groups; done += RUN_GROUPS) {
      int run = (int) Math.min(RUN_GROUPS, groups - done);
      SegmentCopies.load(from, 4 * done, low, run);
      SegmentCopies.load(from, count + 4 * done, high, run);
      interleaveAll(low, high, values, run);
      SegmentCopies.store(values, to, 8 * done, run);
    }
    return groups * 4;
  }

  /** The JIT vectorises a loop over arrays. */
  private static void interleaveAll(int[] low, int[] high, long[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = interleave(low[i], high[i]);
    }
  }

  private static int fourPlanes(MemorySegment from, MemorySegment to, long count) {
    long groups = count / 4;
    for (long i = 0; i < groups; i++) {
      long even = interleave(from.get(INT, 4 * i), from.get(INT, 2 * count + 4 * i));
      long odd = interleave(from.get(INT, count + 4 * i), from.get(INT, 3 * count + 4 * i));
      to.set(LONG, 16 * i, interleave((int) even, (int) odd));
      to.set(LONG, 16 * i + 8, interleave((int) (even >>> 32), (int) (odd >>> 32)));
    }
    return (int) (groups * 4);
  }

  /** The bytes of the two in turn, least significant first. */
  private static long interleave(int first, int second) {
    return spread(first) | (spread(second) << 8);
  }

  private static long spread(int fourBytes) {
    long x = Integer.toUnsignedLong(fourBytes);
    x = (x | (x << 16)) & 0x0000FFFF0000FFFFL;
    return (x | (x << 8)) & 0x00FF00FF00FF00FFL;
  }

  /** Transposes 8 by 8 bits, by swapping the corners of ever larger squares. */
  private static long transpose(long matrix) {
    long x = swapBits(matrix, 0x00AA00AA00AA00AAL, 7);
    return swapBits(swapBits(x, 0x0000CCCC0000CCCCL, 14), 0x00000000F0F0F0F0L, 28);
  }

  private static long swapBits(long x, long mask, int distance) {
    long differences = (x ^ (x >>> distance)) & mask;
    return x ^ differences ^ (differences << distance);
  }

  private static void copyRest(MemorySegment from, MemorySegment to, long start) {
    MemorySegment.copy(from, start, to, start, from.byteSize() - start);
  }
}
