package org.ziggurat.format.dicom;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.Limits;

/** Reads a file's data elements one after another, through inflation if the file asks for it. */
final class ElementInput implements AutoCloseable {
  /** The length of a value that runs until a delimiter. */
  static final long UNDEFINED = 0xFFFFFFFFL;

  static final int ITEM = 0xFFFEE000;
  static final int ITEM_END = 0xFFFEE00D;
  static final int SEQUENCE_END = 0xFFFEE0DD;

  private static final Set<String> WITH_LONG_LENGTH =
      Set.of("OB", "OD", "OF", "OL", "OV", "OW", "SQ", "SV", "UC", "UN", "UR", "UT", "UV");

  /** What comes before a value. The representation is empty where it is implicit. */
  record Head(int tag, String vr, long length) {}

  private final BinaryInput file;
  private InputStream in;
  private long position;
  private @Nullable Inflater inflater;

  ElementInput(BinaryInput file, long start) {
    this.file = file;
    position = start;
    in = new BufferedInputStream(new FileStream(start));
  }

  /** From here on the bytes are a raw Deflate stream, and positions count what it expands to. */
  void startInflating() {
    inflater = new Inflater(true);
    in = new BufferedInputStream(new InflaterInputStream(in, inflater, 8192));
  }

  long position() {
    return position;
  }

  /** Up to six bytes, which stay unread: enough for a tag and a representation. */
  byte[] peek() {
    try {
      in.mark(6);
      byte[] next = in.readNBytes(6);
      in.reset();
      return next;
    } catch (IOException e) {
      throw cut(e);
    }
  }

  /** Whether an element's first bytes hold a representation, which is two capital letters. */
  static boolean statesVr(byte[] head) {
    return head.length >= 6 && head[4] >= 'A' && head[4] <= 'Z' && head[5] >= 'A' && head[5] <= 'Z';
  }

  Head next(boolean isExplicit, ByteOrder order) {
    byte[] bytes = take(8);
    ByteBuffer head = ByteBuffer.wrap(bytes).order(order);
    int tag = head.getChar(0) << 16 | head.getChar(2);
    // Some writers of explicit files leave their sequences' items implicit.
    if (!isExplicit || tag >>> 16 == 0xFFFE || !statesVr(bytes)) {
      return new Head(tag, "", Integer.toUnsignedLong(head.getInt(4)));
    }
    String vr = new String(bytes, 4, 2, StandardCharsets.US_ASCII);
    long length =
        WITH_LONG_LENGTH.contains(vr)
            ? Integer.toUnsignedLong(value(4, order).getInt())
            : head.getChar(6);
    return new Head(tag, vr, length);
  }

  ByteBuffer value(long length, ByteOrder order) {
    return ByteBuffer.wrap(take(length)).order(order);
  }

  private byte[] take(long length) {
    if (length > Limits.METADATA_BYTES) {
      throw file.damaged("an attribute states a length of " + length + " bytes");
    }
    try {
      byte[] bytes = in.readNBytes((int) length);
      if (bytes.length < length) {
        throw new EOFException();
      }
      position += length;
      return bytes;
    } catch (IOException e) {
      throw cut(e);
    }
  }

  void skip(long length) {
    try {
      in.skipNBytes(length);
      position += length;
    } catch (IOException e) {
      throw cut(e);
    }
  }

  private ZigguratException cut(IOException cause) {
    return ZigguratException.damaged(
        file.path(),
        cause instanceof EOFException ? "it is cut short" : "it does not inflate",
        cause);
  }

  @Override
  public void close() {
    if (inflater != null) {
      inflater.end();
    }
  }

  /** The file as a stream, which skips without reading. */
  private final class FileStream extends InputStream {
    private long next;

    FileStream(long start) {
      next = start;
    }

    @Override
    public int read() {
      return next < file.size() ? (int) file.number(next++, 1) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
      int count = (int) Math.min(length, file.size() - next);
      if (count <= 0) {
        return length == 0 ? 0 : -1;
      }
      file.bytes(next, count).get(into, offset, count);
      next += count;
      return count;
    }

    @Override
    public long skip(long length) {
      long count = Math.clamp(length, 0, file.size() - next);
      next += count;
      return count;
    }
  }
}
