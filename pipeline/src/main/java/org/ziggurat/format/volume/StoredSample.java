package org.ziggurat.format.volume;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import org.ziggurat.codec.encode.ByteSwap;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.simd.LittleEndian;

/** How one value of an image's type is stored. */
public record StoredSample(VoxelType type, ByteOrder order, Packing packing) {
  /** Whether a stored value is narrower than its type. */
  public enum Packing {
    NONE,
    /** A float32 as a half float. */
    HALF_FLOAT,
    /** Two uint8 in a byte, the first in its low half. Each row starts a new byte. */
    NIBBLES
  }

  public static StoredSample of(VoxelType type, ByteOrder order) {
    return new StoredSample(type, order, Packing.NONE);
  }

  /** The type of the units that are read from the file. */
  VoxelType storedType() {
    return packing == Packing.HALF_FLOAT ? VoxelType.UINT16 : type;
  }

  /** The stored units that hold a box of values. */
  Box storedBox(Box box) {
    return packing == Packing.NIBBLES ? box.cells(Coords.ONES.with(Axis.X, 2)) : box;
  }

  /**
   * Turns the units of {@link #storedBox}, at the start of a block's memory, into its values. They
   * widen from the last to the first, so that none is overwritten before it is read.
   */
  void unpack(Block block) {
    MemorySegment voxels = block.voxels();
    Box stored = storedBox(block.box());
    int width = storedType().bytes();
    if (order == ByteOrder.BIG_ENDIAN && width > 1) {
      MemorySegment units = voxels.asSlice(0, stored.volume() * width);
      ByteSwap.swap(units, units, width);
    }
    if (packing == Packing.HALF_FLOAT) {
      for (long i = stored.volume() - 1; i >= 0; i--) {
        float value = Float.float16ToFloat(voxels.getAtIndex(LittleEndian.SHORT, i));
        voxels.setAtIndex(LittleEndian.INT, i, Float.floatToRawIntBits(value));
      }
    } else if (packing == Packing.NIBBLES && !stored.isEmpty()) {
      unpackNibbles(block, stored.shape().x());
    }
  }

  private static void unpackNibbles(Block block, long rowBytes) {
    MemorySegment voxels = block.voxels();
    long width = block.box().shape().x();
    long first = block.box().min().x() % 2;
    for (long row = block.box().volume() / width - 1; row >= 0; row--) {
      for (long x = width - 1; x >= 0; x--) {
        int pair = voxels.get(ValueLayout.JAVA_BYTE, row * rowBytes + (first + x) / 2);
        voxels.set(
            ValueLayout.JAVA_BYTE, row * width + x, (byte) (pair >> ((first + x) % 2 * 4) & 15));
      }
    }
  }
}
