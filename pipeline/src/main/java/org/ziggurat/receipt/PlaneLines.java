package org.ziggurat.receipt;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.zip.CRC32C;

/**
 * An OME-XML document apart from the lines on which Ziggurat writes its planes, and one checksum of
 * those. Parsing 100,000 of them would take seconds. The price is that a program which spells them
 * anew counts as having changed them, so a document with few is left whole.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record PlaneLines(byte[] rest, OptionalLong checksum) {
  private static final int MOST_PARSED = 2000;
  private static final byte[] START = "      <Plane ".getBytes(StandardCharsets.US_ASCII);

  static PlaneLines cutFrom(byte[] document) {
    if (document.length < MOST_PARSED * START.length) {
      return new PlaneLines(document, OptionalLong.empty());
    }
    ByteArrayOutputStream rest = new ByteArrayOutputStream();
    CRC32C crc = new CRC32C();
    int lines = 0;
    int images = 0;
    boolean isInRun = false;
    for (int start = 0, end; start < document.length; start = end) {
      end = endOfLine(document, start);
      boolean isPlane =
          end - start > START.length + 3
              && Arrays.equals(document, start, start + START.length, START, 0, START.length)
              && document[end - 3] == '/';
      if (isPlane) {
        // Runs are numbered, so that no line can move from one image to the next unnoticed.
        images += isInRun ? 0 : 1;
        crc.update(images);
        crc.update(document, start, end - start);
        lines++;
      } else {
        rest.write(document, start, end - start);
      }
      isInRun = isPlane;
    }
    return lines > MOST_PARSED
        ? new PlaneLines(rest.toByteArray(), OptionalLong.of(crc.getValue()))
        : new PlaneLines(document, OptionalLong.empty());
  }

  private static int endOfLine(byte[] document, int start) {
    int at = start;
    while (at < document.length - 1 && document[at] != '\n') {
      at++;
    }
    return at + 1;
  }
}
