package org.ziggurat.format.picture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** Adds EXIF, an ICC profile and a comment to PNG and JPEG files. */
public final class AnnotatedPictures {
  static final String COMMENT = "Doe^Jane";

  private AnnotatedPictures() {}

  /** In a JPEG, the profile is split in two parts, of which the second comes first. */
  public static byte[] annotate(byte[] file, int orientation, ByteOrder order, byte[] profile)
      throws IOException {
    ByteBuffer exif =
        ByteBuffer.allocate(26)
            .order(order)
            .putChar(order.equals(ByteOrder.BIG_ENDIAN) ? '\u4D4D' : '\u4949')
            .putChar('*')
            .putInt(8);
    IntStream.of(1, 274, 3).forEach(number -> exif.putShort((short) number));
    exif.putInt(1).putShort((short) orientation);
    boolean isPng = file[1] == 'P';
    int start = isPng ? 33 : 2;
    ByteBuffer out = ByteBuffer.allocate(file.length + profile.length + 200).put(file, 0, start);
    if (isPng) {
      ByteArrayOutputStream named = new ByteArrayOutputStream();
      named.write("icc\0\0".getBytes(ISO_8859_1));
      try (OutputStream deflated = new DeflaterOutputStream(named)) {
        deflated.write(profile);
      }
      chunk(out, "eXIf", exif.array());
      chunk(out, "iCCP", named.toByteArray());
      chunk(out, "tEXt", ("Comment\0" + COMMENT).getBytes(ISO_8859_1));
    } else {
      segment(out, 0xE1, "Exif\0\0", exif.array());
      segment(out, 0xE2, "ICC_PROFILE\0\2\2", Arrays.copyOfRange(profile, 2, profile.length));
      segment(out, 0xE2, "ICC_PROFILE\0\1\2", Arrays.copyOf(profile, 2));
      segment(out, 0xFE, COMMENT, new byte[0]);
    }
    out.put(file, start, file.length - start);
    return Arrays.copyOf(out.array(), out.position());
  }

  static void chunk(ByteBuffer png, String type, byte[] content) {
    CRC32 crc = new CRC32();
    crc.update(type.getBytes(ISO_8859_1));
    crc.update(content);
    png.putInt(content.length)
        .put(type.getBytes(ISO_8859_1))
        .put(content)
        .putInt((int) crc.getValue());
  }

  private static void segment(ByteBuffer jpeg, int marker, String prefix, byte[] content) {
    jpeg.putShort((short) (0xFF00 | marker))
        .putShort((short) (2 + prefix.length() + content.length))
        .put(prefix.getBytes(ISO_8859_1))
        .put(content);
  }
}
