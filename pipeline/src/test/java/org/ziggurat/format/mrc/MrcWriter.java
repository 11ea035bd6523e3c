package org.ziggurat.format.mrc;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.ziggurat.image.Coords;
import org.ziggurat.testing.Volumes;

/** Writes headers for tests to change. */
public final class MrcWriter {
  private MrcWriter() {}

  /** A volume with steps of 2, 3 and 4 Å, and room for an extended header. */
  static ByteBuffer mrc(ByteOrder order, int mode, Coords shape, int extension) {
    ByteBuffer header = ByteBuffer.allocate(1024 + extension).order(order);
    long[] sizes = {shape.x(), shape.y(), shape.z() * shape.t()};
    for (int axis = 0; axis < 3; axis++) {
      header.putInt(4 * axis, (int) sizes[axis]).putInt(28 + 4 * axis, 10);
      header
          .putFloat(40 + 4 * axis, 10 * (2 + axis))
          .putFloat(52 + 4 * axis, 90)
          .putInt(64 + 4 * axis, axis + 1);
    }
    return text(header.putInt(12, mode).putInt(88, 1).putInt(92, extension), 208, "MAP ");
  }

  /** With records of 8 integers and 32 floats, and wavelengths of 525 and 632 nm. */
  static ByteBuffer deltaVision(ByteOrder order, Coords shape, int sequence) {
    int sections = (int) (shape.t() * shape.c() * shape.z());
    ByteBuffer header = mrc(order, 6, Coords.zyx(sections, shape.y(), shape.x()), 160 * sections);
    header.putFloat(40, 0.1f).putFloat(44, 0.2f).putFloat(48, 0.3f).putInt(208, 0);
    header.putShort(96, (short) -16224).putShort(128, (short) 8).putShort(130, (short) 32);
    header.putShort(180, (short) shape.t()).putShort(182, (short) sequence);
    return header
        .putShort(196, (short) shape.c())
        .putShort(198, (short) 525)
        .putShort(200, (short) 632);
  }

  static ByteBuffer text(ByteBuffer header, int offset, String text) {
    return header.put(offset, text.getBytes(StandardCharsets.ISO_8859_1));
  }

  public static Map<String, byte[]> seeds() {
    Coords shape = Coords.zyx(2, 4, 5);
    ByteOrder order = ByteOrder.LITTLE_ENDIAN;
    byte[] voxels = new byte[320];
    return Map.of(
        "half.mrc", Volumes.join(mrc(order, 12, shape, 0).array(), voxels),
        "tilts.st",
            Volumes.join(
                mrc(order, 101, shape, 12)
                    .putShort(128, (short) 6)
                    .putShort(130, (short) 5)
                    .array(),
                voxels),
        "fei.mrc",
            Volumes.join(
                text(mrc(order, 1, shape, 1536), 104, "FEI1")
                    .putInt(1024, 768)
                    .putInt(1032, -1)
                    .array(),
                voxels),
        "cells.dv", Volumes.join(deltaVision(order, new Coords(2, 2, 2, 4, 5), 1).array(), voxels));
  }
}
