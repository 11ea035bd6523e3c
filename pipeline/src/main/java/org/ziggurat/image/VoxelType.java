package org.ziggurat.image;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.ziggurat.util.simd.LittleEndian.INT;
import static org.ziggurat.util.simd.LittleEndian.LONG;
import static org.ziggurat.util.simd.LittleEndian.SHORT;

import java.lang.foreign.MemorySegment;
import java.util.Locale;

/** The numeric type of a voxel. In memory, voxels are always little-endian. */
public enum VoxelType {
  UINT8(1),
  INT8(1),
  UINT16(2),
  INT16(2),
  UINT32(4),
  INT32(4),
  UINT64(8),
  INT64(8),
  FLOAT32(4),
  FLOAT64(8);

  private final int bytes;

  VoxelType(int bytes) {
    this.bytes = bytes;
  }

  public int bytes() {
    return bytes;
  }

  public boolean isFloat() {
    return this == FLOAT32 || this == FLOAT64;
  }

  public boolean isUnsigned() {
    return this == UINT8 || this == UINT16 || this == UINT32 || this == UINT64;
  }

  /**
   * The voxel at an index, widened to a {@code long}: an integer's value (the bit pattern, for
   * {@link #UINT64}), or a float's bits.
   */
  public long getBits(MemorySegment voxels, long index) {
    return switch (this) {
      case UINT8 -> Byte.toUnsignedLong(voxels.get(JAVA_BYTE, index));
      case INT8 -> voxels.get(JAVA_BYTE, index);
      case UINT16 -> Short.toUnsignedLong(voxels.get(SHORT, index * 2));
      case INT16 -> voxels.get(SHORT, index * 2);
      case UINT32 -> Integer.toUnsignedLong(voxels.get(INT, index * 4));
      case INT32, FLOAT32 -> voxels.get(INT, index * 4);
      case UINT64, INT64, FLOAT64 -> voxels.get(LONG, index * 8);
    };
  }

  /** Stores the low {@link #bytes()} bytes of {@code bits} at an index. */
  public void setBits(MemorySegment voxels, long index, long bits) {
    switch (bytes) {
      case 1 -> voxels.set(JAVA_BYTE, index, (byte) bits);
      case 2 -> voxels.set(SHORT, index * 2, (short) bits);
      case 4 -> voxels.set(INT, index * 4, (int) bits);
      default -> voxels.set(LONG, index * 8, bits);
    }
  }

  /** The value of the voxel at an index; 64-bit integers are rounded. */
  public double getDouble(MemorySegment voxels, long index) {
    return toDouble(getBits(voxels, index));
  }

  /** The value of what {@link #getBits} returned; 64-bit integers are rounded. */
  public double toDouble(long bits) {
    return switch (this) {
      case FLOAT32 -> Float.intBitsToFloat((int) bits);
      case FLOAT64 -> Double.longBitsToDouble(bits);
      case UINT64 -> bits < 0 ? (double) (bits >>> 1 | (bits & 1)) * 2 : (double) bits;
      default -> (double) bits;
    };
  }

  /** NumPy's and Zarr's name for the type, such as {@code uint16}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
