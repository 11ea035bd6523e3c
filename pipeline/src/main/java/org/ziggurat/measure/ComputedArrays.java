package org.ziggurat.measure;

import java.lang.foreign.MemorySegment;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.ValueType;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * Arrays whose values are computed a block at a time, into a plain array. Storing each value in a
 * segment by itself would take longer than computing it.
 */
final class ComputedArrays {
  private static final int BLOCK_VALUES = 1 << 12;

  /** Gives values as the bits of their type. */
  @FunctionalInterface
  interface BlockFiller {
    void fill(long first, int count, long[] into);
  }

  private ComputedArrays() {}

  static NumberArray ofBits(ValueType type, LongUnaryOperator bits, long... shape) {
    BlockFiller filler =
        (first, count, into) -> {
          for (int i = 0; i < count; i++) {
            into[i] = bits.applyAsLong(first + i);
          }
        };
    return ofBlocks(type, filler, shape);
  }

  static NumberArray ofDoubles(LongToDoubleFunction value, long... shape) {
    return ofBits(
        ValueType.FLOAT64, i -> Double.doubleToRawLongBits(value.applyAsDouble(i)), shape);
  }

  static NumberArray ofBlocks(ValueType type, BlockFiller filler, long... shape) {
    int size = type.bytes();
    NumberArray.FlatReader reader =
        (first, into) -> {
          long total = into.byteSize() / size;
          long[] block = new long[(int) Math.min(total, BLOCK_VALUES)];
          for (long done = 0; done < total; done += block.length) {
            int count = (int) Math.min(block.length, total - done);
            filler.fill(first + done, count, block);
            pack(block, count, size);
            SegmentCopies.copy(
                MemorySegment.ofArray(block), 0, into, done * size, (long) count * size);
          }
        };
    return NumberArray.ofRuns(type, reader, shape);
  }

  /** Moves the values' low bytes together, at the start of the block. */
  private static void pack(long[] block, int count, int size) {
    int bits = size * Byte.SIZE;
    long word = 0;
    for (int i = 0; size < Long.BYTES && i < count; i++) {
      int shift = i * bits % Long.SIZE;
      word = (shift == 0 ? 0 : word) | (block[i] & ((1L << bits) - 1)) << shift;
      block[i * size / Long.BYTES] = word;
    }
  }
}
