package org.ziggurat.operation.projection;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Projection;
import org.ziggurat.util.simd.LittleEndian;

/**
 * The running maximum or sum of each pixel of a column: a {@code long}, or for floats the bits of a
 * {@code double}. They lie off the heap, and pass through short arrays, whose loops the JIT
 * vectorises. For one thread at a time.
 */
final class Totals {
  private static final int RUN = 2048;

  private final VoxelType type;
  private final Projection method;
  private final MemorySegment totals;

  /** The sums of the upper 32 bits of 64-bit integers; {@link #totals} then has the lower ones'. */
  private final MemorySegment upper;

  private final byte[] bytes = new byte[RUN];
  private final short[] shorts = new short[RUN];
  private final int[] ints = new int[RUN];
  private final long[] values = new long[RUN];
  private final long[] run = new long[RUN];

  Totals(VoxelType type, Projection method, long pixels, Arena arena) {
    this.type = type;
    this.method = method;
    totals = arena.allocate(JAVA_LONG, pixels);
    upper = arena.allocate(JAVA_LONG, isSplit(type, method) ? pixels : 0);
  }

  static long memoryBytes(VoxelType type, Projection method, long pixels) {
    return pixels * Long.BYTES * (isSplit(type, method) ? 2 : 1) + RUN * 3L * Long.BYTES;
  }

  private static boolean isSplit(VoxelType type, Projection method) {
    return method != Projection.MAX && !type.isFloat() && type.bytes() == Long.BYTES;
  }

  /** Starts the first pixels anew. */
  void clear(long pixels) {
    long least = type.isFloat() ? Double.doubleToRawLongBits(Double.NaN) : Long.MIN_VALUE;
    Arrays.fill(run, method == Projection.MAX ? (type == VoxelType.UINT64 ? 0 : least) : 0);
    for (long at = 0; at < pixels; at += RUN) {
      MemorySegment.copy(run, 0, totals, JAVA_LONG, at * 8, (int) Math.min(RUN, pixels - at));
    }
    upper.fill((byte) 0);
  }

  /** Adds {@code count} voxels from index {@code from} on to the pixels from {@code to} on. */
  void add(MemorySegment voxels, long from, long to, long count) {
    for (long done = 0; done < count; done += RUN) {
      int length = (int) Math.min(RUN, count - done);
      long offset = (to + done) * Long.BYTES;
      widen(voxels, (from + done) * type.bytes(), length);
      if (isSplit(type, method)) {
        addUpperHalves(offset, length);
      }
      MemorySegment.copy(totals, JAVA_LONG, offset, run, 0, length);
      if (type.isFloat()) {
        combineFloats(length);
      } else if (method == Projection.MAX) {
        keepLarger(length);
      } else {
        addIntegers(length);
      }
      MemorySegment.copy(run, 0, totals, JAVA_LONG, offset, length);
    }
  }

  /** Fills {@link #values} as {@link VoxelType#getBits} would. */
  private void widen(MemorySegment voxels, long offset, int length) {
    long mask = type.isUnsigned() ? -1L >>> (Long.SIZE - Byte.SIZE * type.bytes()) : -1L;
    switch (type.bytes()) {
      case 1 -> {
        MemorySegment.copy(voxels, JAVA_BYTE, offset, bytes, 0, length);
        for (int i = 0; i < length; i++) {
          values[i] = bytes[i] & mask;
        }
      }
      case 2 -> {
        MemorySegment.copy(voxels, LittleEndian.SHORT, offset, shorts, 0, length);
        for (int i = 0; i < length; i++) {
          values[i] = shorts[i] & mask;
        }
      }
      case 4 -> {
        MemorySegment.copy(voxels, LittleEndian.INT, offset, ints, 0, length);
        for (int i = 0; i < length; i++) {
          values[i] = ints[i] & mask;
        }
      }
      default -> MemorySegment.copy(voxels, LittleEndian.LONG, offset, values, 0, length);
    }
  }

  /** Leaves the lower halves in {@link #values}. */
  private void addUpperHalves(long offset, int length) {
    for (int i = 0; i < length; i++) {
      long at = offset + (long) i * Long.BYTES;
      long half = type.isUnsigned() ? values[i] >>> Integer.SIZE : values[i] >> Integer.SIZE;
      upper.set(JAVA_LONG, at, upper.get(JAVA_LONG, at) + half);
      values[i] &= 0xFFFF_FFFFL;
    }
  }

  private void addIntegers(int length) {
    for (int i = 0; i < length; i++) {
      run[i] += values[i];
    }
  }

  private void keepLarger(int length) {
    // With the top bit flipped, unsigned numbers compare as signed ones.
    long flip = type == VoxelType.UINT64 ? Long.MIN_VALUE : 0;
    for (int i = 0; i < length; i++) {
      run[i] = Math.max(run[i] ^ flip, values[i] ^ flip) ^ flip;
    }
  }

  private void combineFloats(int length) {
    boolean isMax = method == Projection.MAX;
    for (int i = 0; i < length; i++) {
      double total = Double.longBitsToDouble(run[i]);
      double value = type.toDouble(values[i]);
      double larger = value > total || Double.isNaN(total) ? value : total;
      run[i] = Double.doubleToRawLongBits(isMax ? larger : total + value);
    }
  }

  /** Fills a row with the results from pixel {@code from} on; with zeros if it has no planes. */
  void store(long from, long planes, MemorySegment row, VoxelType rowType) {
    long divisor = method == Projection.MEAN ? planes : 1;
    long count = row.byteSize() / rowType.bytes();
    for (long i = 0; i < count; i++) {
      rowType.setBits(row, i, planes == 0 ? 0 : result(from + i, divisor, rowType));
    }
  }

  private long result(long pixel, long divisor, VoxelType rowType) {
    long total = totals.getAtIndex(JAVA_LONG, pixel);
    if (type.isFloat()) {
      double value = Double.longBitsToDouble(total) / (double) divisor;
      return rowType == VoxelType.FLOAT32
          ? Float.floatToIntBits((float) value)
          : Double.doubleToLongBits(value);
    }
    if (isSplit(type, method)) {
      BigInteger sum =
          BigInteger.valueOf(upper.getAtIndex(JAVA_LONG, pixel))
              .shiftLeft(Integer.SIZE)
              .add(BigInteger.valueOf(total));
      return rowType.isFloat()
          ? Double.doubleToLongBits(sum.doubleValue())
          : new BigDecimal(sum)
              .divide(BigDecimal.valueOf(divisor), 0, RoundingMode.HALF_EVEN)
              .longValue();
    }
    if (divisor == 1) {
      return total;
    }
    long quotient = Math.floorDiv(total, divisor);
    long twiceTheRest = 2 * (total - quotient * divisor);
    return twiceTheRest + (quotient & 1) > divisor ? quotient + 1 : quotient;
  }
}
