package org.ziggurat.format.nifti;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Volumes;
import org.ziggurat.testing.Voxels;

/** Writes NIfTI headers with steps of 0.5, 2 and 3 mm and 1500 ms, for tests to change. */
public final class NiftiWriter {
  private NiftiWriter() {}

  static ByteBuffer one(ByteOrder order, int datatype, int... sizes) {
    ByteBuffer header = ByteBuffer.allocate(352).order(order).putInt(0, 348);
    header.putShort(40, (short) sizes.length).putShort(70, (short) datatype);
    for (int i = 0; i < sizes.length; i++) {
      header.putShort(42 + 2 * i, (short) sizes[i]);
    }
    floats(header, 76, 1, 0.5f, 2, 3, 1500);
    return header.putFloat(108, 352).put(123, (byte) (2 | 16)).put(344, ascii("n+1"));
  }

  static ByteBuffer two(ByteOrder order, int datatype, int... sizes) {
    ByteBuffer header = ByteBuffer.allocate(544).order(order).putInt(0, 540);
    header
        .put(4, ascii("n+2\0\r\n\032\n"))
        .putShort(12, (short) datatype)
        .putLong(16, sizes.length);
    for (int i = 0; i < sizes.length; i++) {
      header.putLong(24 + 8 * i, sizes[i]);
    }
    header.putDouble(112, 0.5).putDouble(120, 2).putDouble(128, 3).putDouble(136, 1500);
    return header.putLong(168, 544).putInt(500, 2 | 16);
  }

  static ByteBuffer floats(ByteBuffer header, int offset, float... values) {
    for (int i = 0; i < values.length; i++) {
      header.putFloat(offset + 4 * i, values[i]);
    }
    return header;
  }

  static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.ISO_8859_1);
  }

  /** A header, and its voxels in a file of their own. */
  public static Map<String, byte[]> pair() {
    ByteBuffer header =
        one(ByteOrder.LITTLE_ENDIAN, 2, 5, 4, 3).put(344, ascii("ni1")).putFloat(108, 0);
    return Map.of("pair.hdr", header.array(), "pair.img", new byte[60]);
  }

  public static Map<String, byte[]> seeds() throws IOException {
    byte[] voxels = Volumes.bytes(Voxels.random(Coords.zyx(3, 4, 5), VoxelType.INT16, 1));
    ByteBuffer one =
        one(ByteOrder.LITTLE_ENDIAN, 4, 5, 4, 3).putShort(252, (short) 1).putShort(254, (short) 4);
    byte[] file =
        Volumes.join(floats(one, 280, -1, 0, 0, 9, 0, 2, 0, 8, 0, 0, 3, 7).array(), voxels);
    return Map.of(
        "one.nii", file,
        "one.nii.gz", Volumes.gzip(file),
        "two.nii", Volumes.join(two(ByteOrder.BIG_ENDIAN, 4, 5, 4, 3).array(), voxels));
  }
}
