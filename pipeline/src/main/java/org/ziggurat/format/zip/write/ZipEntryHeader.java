package org.ziggurat.format.zip.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.ziggurat.format.onefile.Bytes;

/**
 * What a ZIP archive says of one uncompressed file, before its bytes and again in the central
 * directory. Sizes and offsets are always in ZIP64's extra field, as RFC-9 advises.
 *
 * @param offset that of the local header
 */
record ZipEntryHeader(String name, long offset, long size, int crc) {
  private static final int ZIP64_VERSION = 45;
  private static final int MADE_ON_UNIX = 3 << 8;
  private static final int NAMES_ARE_UTF8 = 1 << 11;
  private static final int STORED = 0;
  private static final long READABLE_FILE = 0100644L << 16;

  /** 1 January 1980, the first day that ZIP knows, so that equal inputs give equal headers. */
  private static final int DATE = 1 << 5 | 1;

  /** A central header up to its name. */
  private static final int CENTRAL_FIXED_BYTES = 46;

  private static final int CENTRAL_SIGNATURE = 0x02014B50;
  private static final int CENTRAL_EXTRA_BYTES = 28;

  /** The bytes between an entry's offset and its data. */
  static int localBytes(String name) {
    return 30 + name.getBytes(UTF_8).length + 20;
  }

  /** The length of the central header at a buffer's position; -1 unless one lies whole in it. */
  static int centralBytes(ByteBuffer headers) {
    int at = headers.position();
    if (headers.remaining() < CENTRAL_FIXED_BYTES || headers.getInt(at) != CENTRAL_SIGNATURE) {
      return -1;
    }
    int length = CENTRAL_FIXED_BYTES + headers.getChar(at + 28) + CENTRAL_EXTRA_BYTES;
    return length <= headers.remaining() ? length : -1;
  }

  static String nameIn(byte[] central) {
    int length = central.length - CENTRAL_FIXED_BYTES - CENTRAL_EXTRA_BYTES;
    return new String(central, CENTRAL_FIXED_BYTES, length, UTF_8);
  }

  long dataOffset() {
    return offset + localBytes(name);
  }

  long end() {
    return dataOffset() + size;
  }

  byte[] local() {
    return sharedFields(new Bytes().put(4, 0x04034B50))
        .put(2, 20)
        .put(name)
        .put(2, 1, 16)
        .put(8, size, size)
        .toArray();
  }

  byte[] central() {
    return sharedFields(new Bytes().put(4, CENTRAL_SIGNATURE).put(2, MADE_ON_UNIX | ZIP64_VERSION))
        .put(2, CENTRAL_EXTRA_BYTES, 0, 0, 0)
        .put(4, READABLE_FILE, -1)
        .put(name)
        .put(2, 1, 24)
        .put(8, size, size, offset)
        .toArray();
  }

  private Bytes sharedFields(Bytes header) {
    return header
        .put(2, ZIP64_VERSION, NAMES_ARE_UTF8, STORED, 0, DATE)
        .put(4, crc, -1, -1)
        .put(2, name.getBytes(UTF_8).length);
  }

  /** All that follows a central directory: ZIP64's end record, its locator, and the classic one. */
  static byte[] ending(long start, long end, long entries, String comment) {
    return new Bytes()
        .put(4, 0x06064B50)
        .put(8, 44)
        .put(2, MADE_ON_UNIX | ZIP64_VERSION, ZIP64_VERSION)
        .put(4, 0, 0)
        .put(8, entries, entries, end - start, start)
        .put(4, 0x07064B50, 0)
        .put(8, end)
        .put(4, 1, 0x06054B50)
        .put(2, 0, 0, -1, -1)
        .put(4, -1, -1)
        .put(2, comment.getBytes(UTF_8).length)
        .put(comment)
        .toArray();
  }
}
