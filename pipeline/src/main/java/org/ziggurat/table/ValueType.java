package org.ziggurat.table;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.simd.LittleEndian;

/** The type of an array's numbers. In memory they are little-endian, and a boolean is 0 or 1. */
public enum ValueType {
  BOOL(VoxelType.UINT8),
  UINT8(VoxelType.UINT8),
  INT8(VoxelType.INT8),
  UINT16(VoxelType.UINT16),
  INT16(VoxelType.INT16),
  UINT32(VoxelType.UINT32),
  INT32(VoxelType.INT32),
  UINT64(VoxelType.UINT64),
  INT64(VoxelType.INT64),
  FLOAT16(VoxelType.UINT16),
  FLOAT32(VoxelType.FLOAT32),
  FLOAT64(VoxelType.FLOAT64);

  private final VoxelType bits;

  ValueType(VoxelType bits) {
    this.bits = bits;
  }

  public static ValueType of(VoxelType type) {
    return valueOf(type.name());
  }

  /** The voxel type that holds the same bits. */
  public VoxelType bits() {
    return bits;
  }

  public int bytes() {
    return bits.bytes();
  }

  public boolean isFloat() {
    return this == FLOAT16 || bits.isFloat();
  }

  public boolean isInteger() {
    return this != BOOL && !isFloat();
  }

  /** The value at an index; 64-bit integers are rounded. */
  public double getDouble(MemorySegment values, long index) {
    return this == FLOAT16
        ? Float.float16ToFloat((short) bits.getBits(values, index))
        : bits.getDouble(values, index);
  }

  /** The value at an index: a float without its fraction, and a {@link #UINT64}'s bit pattern. */
  public long getLong(MemorySegment values, long index) {
    return isFloat() ? (long) getDouble(values, index) : bits.getBits(values, index);
  }

  /** All the values in some memory, as {@link #getLong} gives them. */
  public long[] toLongs(MemorySegment values) {
    // The indices of sparse matrices are copied in bulk, which is fast before it is compiled, too.
    if (this == INT64) {
      return values.toArray(LittleEndian.LONG);
    }
    long[] longs = new long[Math.toIntExact(values.byteSize() / bytes())];
    if (this == INT32) {
      int[] ints = values.toArray(LittleEndian.INT);
      for (int i = 0; i < ints.length; i++) {
        longs[i] = ints[i];
      }
    } else {
      Arrays.setAll(longs, index -> getLong(values, index));
    }
    return longs;
  }

  /** Stores a number, which is cast to this type. */
  public void setDouble(MemorySegment values, long index, double value) {
    bits.setBits(
        values,
        index,
        switch (this) {
          case BOOL -> value == 0 ? 0 : 1;
          case FLOAT16 -> Float.floatToFloat16((float) value);
          case FLOAT32 -> Float.floatToRawIntBits((float) value);
          case FLOAT64 -> Double.doubleToRawLongBits(value);
          default -> (long) value;
        });
  }

  /** Stores a whole number, which is cast to this type. */
  public void setLong(MemorySegment values, long index, long value) {
    if (isInteger()) {
      bits.setBits(values, index, value);
    } else {
      setDouble(values, index, (double) value);
    }
  }

  /** The value at an index as text that reads back exactly; null for NaN. */
  public @Nullable String getText(MemorySegment values, long index) {
    if (isFloat() && Double.isNaN(getDouble(values, index))) {
      return null;
    }
    return switch (this) {
      case BOOL -> Boolean.toString(values.get(JAVA_BYTE, index) != 0);
      case UINT64 -> Long.toUnsignedString(getLong(values, index));
      case FLOAT16, FLOAT32 -> Float.toString((float) getDouble(values, index));
      case FLOAT64 -> Double.toString(getDouble(values, index));
      default -> Long.toString(getLong(values, index));
    };
  }

  /** NumPy's and Zarr's name for the type, such as {@code float32}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
