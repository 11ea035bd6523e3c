package org.ziggurat.format.onefile;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.ziggurat.storage.Store;

/** Writes the end of a file from front to back, little-endian, through a small buffer. */
public final class Tail {
  private static final int BUFFER_BYTES = 1 << 18;

  private final Store.Editor file;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).order(LITTLE_ENDIAN);
  private final CRC32C crc = new CRC32C();
  private long drained;

  public Tail(Store.Editor file, long start) {
    this.file = file;
    drained = start;
  }

  /** The offset of the next byte. */
  public long position() {
    return drained + buffer.position();
  }

  /** Adds bytes, and returns their offset. */
  public long put(byte[] bytes) {
    long offset = position();
    for (int done = 0; done < bytes.length; ) {
      int length = Math.min(bytes.length - done, room(1).remaining());
      buffer.put(bytes, done, length);
      done += length;
    }
    return offset;
  }

  public void putLong(long value) {
    room(Long.BYTES).putLong(value);
  }

  /** Pads with zeros to a multiple of 8 bytes, and returns the position then. */
  public long align() {
    put(new byte[(int) (-position() & 7)]);
    return position();
  }

  /**
   * Writes what has been added, and leaves aligned room that the caller fills by itself.
   *
   * @return the room's offset
   */
  public long reserve(long bytes) {
    long offset = align();
    drain();
    drained += bytes;
    return offset;
  }

  /** The CRC-32C of all that has been added. */
  public int crc() {
    drain();
    return (int) crc.getValue();
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      drain();
    }
    return buffer;
  }

  /** Writes what has been added. */
  public void drain() {
    crc.update(buffer.array(), 0, buffer.position());
    file.write(drained, MemorySegment.ofArray(buffer.array()).asSlice(0, buffer.position()));
    drained += buffer.position();
    buffer.clear();
  }
}
