package org.ziggurat.format.picture;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.zip.CRC32;
import org.ziggurat.error.ZigguratException;

/** Walks a PNG file's chunks, checking the CRC of each one that is read to its end. */
final class PngChunks implements AutoCloseable {
  private static final int LONGEST_CONTENT = 768;

  /** A length, a type and a CRC. */
  private static final int FRAME_BYTES = 12;

  private static final int END_TYPE = 0x49454E44;

  private final Path file;
  private final FileChannel channel;
  private final long fileBytes;
  private final CRC32 crc = new CRC32();
  private long nextChunk = Png.SIGNATURE.length();
  private long position;
  private long unread;
  private String type = "";

  PngChunks(Path file) throws IOException {
    this.file = file;
    channel = FileChannel.open(file);
    fileBytes = channel.size();
  }

  long fileBytes() {
    return fileBytes;
  }

  /** Moves to the next chunk, and returns its type. */
  String next() throws IOException {
    ByteBuffer head = fill(ByteBuffer.allocate(8), nextChunk);
    type = new String(head.array(), 4, 4, StandardCharsets.ISO_8859_1);
    if (!Character.isLetter(type.charAt(0))) {
      throw ZigguratException.damaged(file, "there is no PNG chunk at byte " + nextChunk);
    }
    unread = Integer.toUnsignedLong(head.getInt(0));
    position = nextChunk + 8;
    nextChunk += FRAME_BYTES + unread;
    crc.reset();
    crc.update(head.array(), 4, 4);
    return type;
  }

  boolean hasMore() {
    return unread > 0;
  }

  /** The whole of a small chunk, which must have at least so many bytes. */
  ByteBuffer content(int least) throws IOException {
    return content(least, LONGEST_CONTENT);
  }

  ByteBuffer content(int least, int most) throws IOException {
    if (unread < least || unread > most) {
      throw ZigguratException.damaged(file, "its " + type + " chunk has the wrong length");
    }
    return read(ByteBuffer.allocate((int) unread));
  }

  /** Fills a buffer with as much of the chunk as it can take, ready to be read. */
  ByteBuffer read(ByteBuffer buffer) throws IOException {
    fill(buffer.clear().limit((int) Math.min(buffer.capacity(), unread)), position);
    position += buffer.limit();
    unread -= buffer.limit();
    crc.update(buffer);
    if (unread == 0 && fill(ByteBuffer.allocate(4), position).getInt() != (int) crc.getValue()) {
      throw ZigguratException.damaged(file, "its " + type + " chunk fails its checksum");
    }
    return buffer.rewind();
  }

  /** Throws unless an IEND chunk follows. The file's end is checked first, to save a search. */
  void requireEnd() throws IOException {
    boolean ended = fill(ByteBuffer.allocate(4), fileBytes - 8).getInt() == END_TYPE;
    while (!ended) {
      ended = next().equals("IEND");
    }
  }

  private ByteBuffer fill(ByteBuffer buffer, long from) throws IOException {
    while (buffer.hasRemaining()) {
      if (channel.read(buffer, from + buffer.position()) < 0) {
        throw ZigguratException.damaged(file, "it ends before its last PNG chunk");
      }
    }
    return buffer.rewind();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
