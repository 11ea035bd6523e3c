package org.ziggurat.format.dicom;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.ziggurat.util.simd.LittleEndian.SHORT;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.VoxelType;

/** Turns samples as they are stored into their values. */
final class StoredBits {
  private StoredBits() {}

  /** Reverses the bytes of each whole word. */
  static void swap(MemorySegment words, int width) {
    long count = words.byteSize() / width;
    if (width == 2) {
      for (long i = 0; i < count; i++) {
        words.setAtIndex(SHORT, i, Short.reverseBytes(words.getAtIndex(SHORT, i)));
      }
    } else if (width > 2) {
      VoxelType type = width == 4 ? VoxelType.UINT32 : VoxelType.UINT64;
      for (long i = 0; i < count; i++) {
        type.setBits(words, i, Long.reverseBytes(type.getBits(words, i)) >>> (64 - 8 * width));
      }
    }
  }

  /** Keeps the stored bits of each sample, which start {@code shift} up, and extends their sign. */
  static void extract(MemorySegment samples, VoxelType type, int stored, int shift) {
    if (stored == 8 * type.bytes()) {
      return;
    }
    long mask = (1L << stored) - 1;
    long sign = type.isUnsigned() ? 0 : 1L << (stored - 1);
    long count = samples.byteSize() / type.bytes();
    if (type.bytes() == 2) {
      extractShorts(samples, (int) count, shift, (int) mask, (int) sign);
      return;
    }
    for (long i = 0; i < count; i++) {
      type.setBits(samples, i, (((type.getBits(samples, i) >> shift) & mask) ^ sign) - sign);
    }
  }

  /** Most CT and MR has 12 bits in 16, so this has a loop that the compiler can vectorise. */
  private static void extractShorts(
      MemorySegment samples, int count, int shift, int mask, int sign) {
    for (int i = 0; i < count; i++) {
      int value = (samples.getAtIndex(SHORT, i) >> shift) & mask;
      samples.setAtIndex(SHORT, i, (short) ((value ^ sign) - sign));
    }
  }

  /** Fills bytes with single bits, the lowest of each byte first. */
  static void unpack(MemorySegment bits, long first, MemorySegment into) {
    for (long i = 0, at = first; i < into.byteSize(); i++, at++) {
      into.set(JAVA_BYTE, i, (byte) ((bits.get(JAVA_BYTE, at >> 3) >> (at & 7)) & 1));
    }
  }
}
