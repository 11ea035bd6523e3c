package org.ziggurat.operation.affine.cpu;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.ziggurat.util.simd.LittleEndian.SHORT;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.VoxelType;

/** Turns floats into 8- or 16-bit voxels: clamped, with ties to even. Not thread-safe. */
final class FloatToInteger {
  /** Adding this rounds a small float to a whole number, which its low bits then hold. */
  static final float ROUNDER = 0x1.8p23f;

  static final int ROUNDER_BITS = Float.floatToRawIntBits(ROUNDER);

  /** Undoes sign extension, for an unsigned type. */
  final int valueMask;

  private final boolean isWide;
  private final int lowest;
  private final int highest;
  private final int[] wholes;
  private final short[] shorts;
  private final byte[] bytes;

  FloatToInteger(VoxelType type, int longestRun) {
    isWide = type.bytes() == 2;
    int values = isWide ? 1 << 16 : 1 << 8;
    valueMask = type.isUnsigned() ? values - 1 : -1;
    lowest = type.isUnsigned() ? 0 : -values / 2;
    highest = lowest + values - 1;
    wholes = new int[longestRun];
    shorts = new short[longestRun];
    bytes = new byte[longestRun];
  }

  /** Rounds a small float. Taking the sum's bits would be shorter, but stops vectorisation. */
  static int toWhole(float value) {
    return (int) (value + ROUNDER - ROUNDER);
  }

  /** Rounds a run of values, and keeps them for {@link #store}. */
  void round(float[] values, int length) {
    clamp(values, lowest, highest, wholes, length);
    if (isWide) {
      truncate(wholes, shorts, length);
    } else {
      truncate(wholes, bytes, length);
    }
  }

  /** Writes a part of the run to the voxels from the index {@code to} on. */
  void store(int from, MemorySegment voxels, long to, int length) {
    if (isWide) {
      MemorySegment.copy(shorts, from, voxels, SHORT, to * 2, length);
    } else {
      MemorySegment.copy(bytes, from, voxels, JAVA_BYTE, to, length);
    }
  }

  private static void clamp(float[] from, int lowest, int highest, int[] to, int length) {
    for (int i = 0; i < length; i++) {
      to[i] = Math.min(Math.max(toWhole(from[i]), lowest), highest);
    }
  }

  private static void truncate(int[] from, short[] to, int length) {
    for (int i = 0; i < length; i++) {
      to[i] = (short) from[i];
    }
  }

  private static void truncate(int[] from, byte[] to, int length) {
    for (int i = 0; i < length; i++) {
      to[i] = (byte) from[i];
    }
  }
}
