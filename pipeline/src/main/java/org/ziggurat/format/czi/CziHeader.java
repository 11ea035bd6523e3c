package org.ziggurat.format.czi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.function.Function;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.MetadataText;

/**
 * The first segment, which points to the others. A position is 0 where the segment is absent.
 *
 * @param base where the CZI starts in its file, which is not 0 for one that is attached to another;
 *     every position that it states counts from here
 * @param document is shared by all the files of one document
 * @param part 0 in a document's first file
 * @param isUnfinished whether a program was still changing the file
 */
record CziHeader(
    long base,
    UUID document,
    int part,
    long directory,
    long metadata,
    long attachments,
    boolean isUnfinished) {

  static final String SIGNATURE = "ZISRAWFILE";

  /** A segment starts with a name of 16 bytes, and its allocated and its used size. */
  static final int SEGMENT_HEADER_BYTES = 32;

  /** The fixed fields of most segments are padded to this many bytes. */
  static final int FIELD_BYTES = 256;

  private static final int OWN_BYTES = 80;

  static boolean isAt(BinaryInput file, long base) {
    return file.holds(base, SEGMENT_HEADER_BYTES + OWN_BYTES) && isSegment(file, base, SIGNATURE);
  }

  static CziHeader read(BinaryInput file, long base) {
    if (!isAt(file, base)) {
      throw file.damaged("its header is cut short or corrupt");
    }
    ByteBuffer body = file.bytes(base + SEGMENT_HEADER_BYTES, OWN_BYTES);
    return new CziHeader(
        base,
        new UUID(body.getLong(16), body.getLong(24)),
        body.getInt(48),
        body.getLong(52),
        body.getLong(60),
        body.getLong(72),
        body.getInt(68) != 0);
  }

  static boolean isSegment(BinaryInput file, long at, String name) {
    if (!file.holds(at, SEGMENT_HEADER_BYTES) || file.number(at, 1) != name.charAt(0)) {
      return false;
    }
    return MetadataText.decode(file.bytes(at, 16).array(), ISO_8859_1).equals(name);
  }

  /** Parses the body of a segment, which {@code what} names in errors. */
  <T> T parse(
      BinaryInput file, long position, String name, String what, Function<ByteBuffer, T> parser) {
    long at = base + position;
    if (position <= 0 || !isSegment(file, at, name)) {
      throw file.damaged("its " + what + " is missing");
    }
    // Old writers leave the used size zero.
    long used = file.number(at + 24, 8);
    long length = used == 0 ? file.number(at + 16, 8) : used;
    return file.parse(at + SEGMENT_HEADER_BYTES, length, what, parser);
  }

  /** The document's XML, or empty text. */
  String xml(BinaryInput file) {
    if (metadata == 0) {
      return "";
    }
    return parse(
        file,
        metadata,
        "ZISRAWMETADATA",
        "metadata",
        body -> UTF_8.decode(body.slice(FIELD_BYTES, body.getInt(0))).toString());
  }
}
