package org.ziggurat.format.zip;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoredBytes;

/** A deflated entry, which one thread at a time reads from its start towards its end. */
final class InflatedEntry implements AutoCloseable {
  final ZipDirectory.Item item;
  private final String name;
  private final StoredBytes stored;
  private final Inflater inflater = new Inflater(true);
  private final CRC32 crc = new CRC32();
  private final byte[] input;
  private final byte[] output;
  private long fetched;
  private long position;

  /** With {@code isFar}, each read of the stored bytes is a request, and so they are long. */
  InflatedEntry(ZipDirectory.Item item, String name, StoredBytes stored, boolean isFar) {
    this.item = item;
    this.name = name;
    this.stored = stored;
    input = new byte[(int) Math.min(stored.size(), isFar ? 1 << 20 : 64 << 10)];
    output = new byte[(int) Math.min(item.size(), 64 << 10)];
  }

  long position() {
    return position;
  }

  /** Fills a buffer from an offset that is not before {@link #position}. */
  void read(long offset, MemorySegment into) {
    while (position < offset) {
      inflate(offset - position);
    }
    while (position - offset < into.byteSize()) {
      long done = position - offset;
      MemorySegment.copy(
          output, 0, into, ValueLayout.JAVA_BYTE, done, inflate(into.byteSize() - done));
    }
    if (position == item.size()) {
      requireChecksum(item, crc, name);
    }
  }

  /** Inflates up to some bytes into {@link #output}, and says how many. */
  private int inflate(long most) {
    try {
      int count = inflater.inflate(output, 0, (int) Math.min(most, output.length));
      if (count == 0) {
        int length = (int) Math.min(input.length, stored.size() - fetched);
        if (length == 0 || !inflater.needsInput() || inflater.finished()) {
          throw ZigguratException.damaged(name, "it is shorter than the ZIP file says");
        }
        stored.read(fetched, MemorySegment.ofArray(input).asSlice(0, length));
        inflater.setInput(input, 0, length);
        fetched += length;
      }
      crc.update(output, 0, count);
      position += count;
      return count;
    } catch (DataFormatException e) {
      throw ZigguratException.damaged(name, "it cannot be inflated", e);
    }
  }

  static void requireChecksum(ZipDirectory.Item item, CRC32 found, String name) {
    if ((int) found.getValue() != item.crc()) {
      throw ZigguratException.damaged(
          name, "it does not have the checksum that the ZIP file lists");
    }
  }

  @Override
  public void close() {
    inflater.end();
  }
}
