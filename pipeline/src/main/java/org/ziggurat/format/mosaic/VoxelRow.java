package org.ziggurat.format.mosaic;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.ziggurat.util.simd.LittleEndian.SHORT;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.Block;
import org.ziggurat.image.VoxelType;

/** A run of voxels of any type as numbers, for arithmetic on them. For one thread at a time. */
public final class VoxelRow {
  private double[] values = new double[0];
  private short[] shorts = new short[0];
  private byte[] bytes = new byte[0];

  /** The voxels from an offset in bytes, in an array that may be longer and that is used again. */
  public double[] load(Block block, long offset, int count) {
    if (values.length < count) {
      values = new double[count];
      shorts = new short[count];
      bytes = new byte[count];
    }
    VoxelType type = block.type();
    switch (type) {
      case UINT8 -> {
        MemorySegment.copy(block.voxels(), JAVA_BYTE, offset, bytes, 0, count);
        widen(bytes, values, count);
      }
      case UINT16 -> {
        MemorySegment.copy(block.voxels(), SHORT, offset, shorts, 0, count);
        widen(shorts, values, count);
      }
      default -> {
        for (int i = 0; i < count; i++) {
          values[i] = type.getDouble(block.voxels(), offset / type.bytes() + i);
        }
      }
    }
    return values;
  }

  /** Writes the array that {@link #load} gave, rounded and clamped to the block's type. */
  public void store(Block block, long offset, int count) {
    VoxelType type = block.type();
    switch (type) {
      case UINT8 -> {
        narrow(values, bytes, count);
        MemorySegment.copy(bytes, 0, block.voxels(), JAVA_BYTE, offset, count);
      }
      case UINT16 -> {
        narrow(values, shorts, count);
        MemorySegment.copy(shorts, 0, block.voxels(), SHORT, offset, count);
      }
      default -> {
        for (int i = 0; i < count; i++) {
          type.setBits(block.voxels(), offset / type.bytes() + i, bitsOf(values[i], type));
        }
      }
    }
  }

  private static void widen(byte[] from, double[] to, int count) {
    for (int i = 0; i < count; i++) {
      to[i] = from[i] & 0xFF;
    }
  }

  private static void widen(short[] from, double[] to, int count) {
    for (int i = 0; i < count; i++) {
      to[i] = from[i] & 0xFFFF;
    }
  }

  private static void narrow(double[] from, byte[] to, int count) {
    for (int i = 0; i < count; i++) {
      to[i] = (byte) Math.min(0xFF, Math.max(0, (int) Math.rint(from[i])));
    }
  }

  private static void narrow(double[] from, short[] to, int count) {
    for (int i = 0; i < count; i++) {
      to[i] = (short) Math.min(0xFFFF, Math.max(0, (int) Math.rint(from[i])));
    }
  }

  private static long bitsOf(double value, VoxelType type) {
    long rounded = (long) Math.rint(value);
    int bits = 8 * type.bytes();
    return switch (type) {
      case FLOAT32 -> Float.floatToRawIntBits((float) value);
      case FLOAT64 -> Double.doubleToRawLongBits(value);
      case UINT64 ->
          value < 0x1p63 ? Math.max(0, rounded) : Long.MIN_VALUE + (long) (value - 0x1p63);
      case UINT8, UINT16, UINT32 -> Math.clamp(rounded, 0, (1L << bits) - 1);
      case INT8, INT16, INT32, INT64 ->
          Math.clamp(rounded, Long.MIN_VALUE >> (64 - bits), Long.MAX_VALUE >> (64 - bits));
    };
  }
}
