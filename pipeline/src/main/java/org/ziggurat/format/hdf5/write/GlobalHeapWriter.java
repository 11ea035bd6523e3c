package org.ziggurat.format.hdf5.write;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.onefile.Tail;
import org.ziggurat.storage.Store;

/**
 * Writes strings into the collections of a file's global heap.
 *
 * <pre>
 * "GCOL"  uint32 version  uint64 size
 * each object: uint16 number  6 bytes of zeros  uint64 size  its bytes, padded to a multiple of 8
 * object 0 is the free space, whose size takes in its own header
 * </pre>
 */
final class GlobalHeapWriter {
  private static final int HEADER_BYTES = 16;
  private static final int SMALLEST = 4096;

  /** A reader loads a whole collection for one string, and its numbers have 16 bits. */
  private static final int LARGEST = 64 << 10;

  private final Store.Editor file;
  private final Tail tail;
  private ByteBuffer collection = ByteBuffer.allocate(0);
  private long address;
  private int count;

  GlobalHeapWriter(Store.Editor file, Tail tail) {
    this.file = file;
    this.tail = tail;
  }

  /** Adds a string, and puts its reference into a little-endian buffer. */
  void add(String text, ByteBuffer reference) {
    if (text.indexOf(0) >= 0) {
      throw new ZigguratException(
          "H5AD cannot hold a string with the character NUL in it; write Zarr instead.");
    }
    byte[] bytes = text.getBytes(UTF_8);
    int needed = HEADER_BYTES + ((bytes.length + 7) & -8);
    if (collection.remaining() < needed) {
      int usual = Math.clamp(2L * collection.capacity(), SMALLEST, LARGEST);
      flush();
      collection = ByteBuffer.allocate(Math.max(usual, HEADER_BYTES + needed)).order(LITTLE_ENDIAN);
      collection.put("GCOL".getBytes(UTF_8)).putInt(1).putLong(collection.capacity());
      address = tail.reserve(collection.capacity());
      count = 0;
    }
    int end = collection.position() + needed;
    collection.putLong(++count).putLong(bytes.length).put(bytes).position(end);
    reference.putInt(bytes.length).putLong(address).putInt(count);
  }

  /** Writes the collection that is being filled. */
  void flush() {
    if (collection.remaining() >= HEADER_BYTES) {
      collection.putLong(collection.position() + 8, collection.remaining());
    }
    file.write(address, MemorySegment.ofArray(collection.array()));
  }
}
