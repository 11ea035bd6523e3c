package org.ziggurat.format.picture;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Set;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.MetadataText;

/** Reads EXIF, the ICC profile and text from the chunks before a PNG's pixels. */
final class PngAnnotations {
  private static final Set<String> TEXTS = Set.of("tEXt", "zTXt", "iTXt");

  private PngAnnotations() {}

  /** Reads the current chunk, if it is of a type that is wanted. */
  static void read(String type, PngChunks chunks, PictureTags tags) throws IOException {
    boolean isWanted =
        type.equals("eXIf")
            || (type.equals("iCCP") && tags.wantsProfile())
            || (TEXTS.contains(type) && tags.keepsPrivate());
    if (!isWanted) {
      return;
    }
    try {
      byte[] body = chunks.content(0, PictureTags.LONGEST).array();
      if (type.equals("eXIf")) {
        tags.addExif(body);
        return;
      }
      // The others start with a name, and after it comes a byte for the method if they are
      // deflated.
      int start = afterNul(body, 0);
      if (type.equals("iCCP")) {
        tags.setProfile(rest(body, start + 1, true));
        return;
      }
      String name = MetadataText.textOrBase64(Arrays.copyOf(body, start));
      tags.addPrivate(
          name,
          switch (type) {
            case "tEXt" -> rest(body, start, false);
            case "zTXt" -> rest(body, start + 1, true);
            // A flag for compression, the method, a language and the name in that language.
            default ->
                rest(
                    body,
                    afterNul(body, afterNul(body, start + 2)),
                    start < body.length && body[start] != 0);
          });
    } catch (ZigguratException | ZipException | EOFException _) {
      tags.noteDamaged(type + " chunk");
    }
  }

  private static int afterNul(byte[] body, int from) throws EOFException {
    for (int at = from; at < body.length; at++) {
      if (body[at] == 0) {
        return at + 1;
      }
    }
    throw new EOFException();
  }

  private static byte[] rest(byte[] body, int from, boolean isDeflated) throws IOException {
    InputStream stored = new ByteArrayInputStream(body, from, Math.max(0, body.length - from));
    try (InputStream in = isDeflated ? new InflaterInputStream(stored) : stored) {
      byte[] bytes = in.readNBytes(PictureTags.LONGEST);
      if (in.read() >= 0) {
        throw new ZipException("Too long");
      }
      return bytes;
    }
  }
}
