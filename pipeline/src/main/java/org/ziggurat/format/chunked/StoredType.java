package org.ziggurat.format.chunked;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Optional;
import org.ziggurat.image.VoxelType;

/**
 * How one value of an array is stored.
 *
 * @param type what it is read as
 * @param bytes its stored size, which is less than the type's only for a 16-bit float
 */
public record StoredType(VoxelType type, int bytes, ByteOrder order) {
  /** By NumPy's letters: {@code b} for boolean, {@code u}, {@code i} and {@code f}. */
  public static Optional<StoredType> of(char kind, int bytes, ByteOrder order) {
    VoxelType type =
        switch ("" + kind + bytes) {
          case "b1", "u1" -> VoxelType.UINT8;
          case "i1" -> VoxelType.INT8;
          case "u2" -> VoxelType.UINT16;
          case "i2" -> VoxelType.INT16;
          case "u4" -> VoxelType.UINT32;
          case "i4" -> VoxelType.INT32;
          case "u8" -> VoxelType.UINT64;
          case "i8" -> VoxelType.INT64;
          case "f2", "f4" -> VoxelType.FLOAT32;
          case "f8" -> VoxelType.FLOAT64;
          default -> null;
        };
    return type == null ? Optional.empty() : Optional.of(new StoredType(type, bytes, order));
  }

  /** By a name such as {@code uint16}, as Zarr v3 and N5 have them. */
  public static Optional<StoredType> named(String name, ByteOrder order) {
    if (name.equals("bool")) {
      return of('b', 1, order);
    }
    return name.matches("(u?int|float)(8|16|32|64)")
        ? of(name.charAt(0), Integer.parseInt(name.replaceAll("\\D", "")) / 8, order)
        : Optional.empty();
  }

  public StoredType withOrder(ByteOrder newOrder) {
    return new StoredType(type, bytes, newOrder);
  }

  public boolean isHalfFloat() {
    return bytes < type.bytes();
  }

  /** The stored value at an index, as {@link VoxelType#getBits} would give its voxel. */
  public long getBits(MemorySegment stored, long index) {
    long bits =
        isHalfFloat() ? VoxelType.INT16.getBits(stored, index) : type.getBits(stored, index);
    if (order == ByteOrder.BIG_ENDIAN) {
      int unused = 64 - 8 * bytes;
      bits =
          type.isUnsigned()
              ? Long.reverseBytes(bits) >>> unused
              : Long.reverseBytes(bits) >> unused;
    }
    return isHalfFloat() ? Float.floatToRawIntBits(Float.float16ToFloat((short) bits)) : bits;
  }

  /** The inverse of {@link #getBits}. */
  public void setBits(MemorySegment stored, long index, long voxelBits) {
    long bits =
        isHalfFloat() ? Float.floatToFloat16(Float.intBitsToFloat((int) voxelBits)) : voxelBits;
    if (order == ByteOrder.BIG_ENDIAN) {
      bits = Long.reverseBytes(bits) >>> (64 - 8 * bytes);
    }
    (isHalfFloat() ? VoxelType.INT16 : type).setBits(stored, index, bits);
  }

  /** The bits of the voxel that a number is cast to. */
  public long bitsOf(double value) {
    if (isHalfFloat()) {
      return Float.floatToRawIntBits(Float.float16ToFloat(Float.floatToFloat16((float) value)));
    }
    return switch (type) {
      case FLOAT32 -> Float.floatToRawIntBits((float) value);
      case FLOAT64 -> Double.doubleToRawLongBits(value);
      default -> value >= 0x1p63 ? (long) (value / 2) << 1 : (long) value;
    };
  }
}
