package org.ziggurat.format.tiff;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.ziggurat.image.VoxelType;

/** Loops that turn stored samples into little-endian voxels. */
final class SampleUnpacker {
  static final ValueLayout.OfShort SHORT =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(LITTLE_ENDIAN);
  static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(LITTLE_ENDIAN);
  static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(LITTLE_ENDIAN);

  private SampleUnpacker() {}

  /** Reverses the bytes of each sample of 2, 4 or 8 bytes, in place. */
  static void swapBytes(MemorySegment samples, int width) {
    long count = samples.byteSize() / width;
    switch (width) {
      case 2 -> {
        for (long i = 0; i < count; i++) {
          samples.setAtIndex(SHORT, i, Short.reverseBytes(samples.getAtIndex(SHORT, i)));
        }
      }
      case 4 -> {
        for (long i = 0; i < count; i++) {
          samples.setAtIndex(INT, i, Integer.reverseBytes(samples.getAtIndex(INT, i)));
        }
      }
      default -> {
        for (long i = 0; i < count; i++) {
          samples.setAtIndex(LONG, i, Long.reverseBytes(samples.getAtIndex(LONG, i)));
        }
      }
    }
  }

  static void reverseBits(MemorySegment bytes) {
    for (long i = 0; i < bytes.byteSize(); i++) {
      bytes.set(JAVA_BYTE, i, (byte) (Integer.reverse(bytes.get(JAVA_BYTE, i)) >>> 24));
    }
  }

  /** Widens a row of integers of up to 32 bits, which are packed with the highest bit first. */
  static void unpack(MemorySegment row, int bits, VoxelType type, MemorySegment into) {
    long count = into.byteSize() / type.bytes();
    long pending = 0;
    int pendingBits = 0;
    long read = 0;
    for (long i = 0; i < count; i++) {
      while (pendingBits < bits) {
        pending = pending << 8 | Byte.toUnsignedLong(row.get(JAVA_BYTE, read++));
        pendingBits += 8;
      }
      long atTop = pending << (64 - pendingBits);
      type.setBits(into, i, type.isUnsigned() ? atTop >>> (64 - bits) : atTop >> (64 - bits));
      pendingBits -= bits;
    }
  }

  static void widenHalfFloats(MemorySegment halves, MemorySegment into) {
    for (long i = 0; i < halves.byteSize() / 2; i++) {
      float value = Float.float16ToFloat(halves.getAtIndex(SHORT, i));
      into.setAtIndex(INT, i, Float.floatToRawIntBits(value));
    }
  }
}
