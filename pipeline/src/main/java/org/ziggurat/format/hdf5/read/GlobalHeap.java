package org.ziggurat.format.hdf5.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.util.LruCache;
import org.ziggurat.util.simd.LittleEndian;

/**
 * Reads the strings of any length, which HDF5 keeps as numbered objects in collections. A reference
 * is a string's length, the address of its collection, and its number.
 */
final class GlobalHeap {
  private static final long CACHE_BYTES = 8 << 20;
  private static final int MOST_OBJECTS = 1 << 16;

  /**
   * A collection's bytes.
   *
   * @param extents each object's offset in the upper half and its size in the lower, by its number
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record HeapBlock(long address, byte[] bytes, long[] extents) {}

  private final Hdf5File file;
  private final LruCache<Long, HeapBlock> cache =
      new LruCache<>(CACHE_BYTES, block -> block.bytes.length + 8L * block.extents.length);

  /** Neighbouring strings nearly always share a collection. */
  private volatile @Nullable HeapBlock last;

  GlobalHeap(Hdf5File file) {
    this.file = file;
  }

  String text(MemorySegment reference) {
    int addressBytes = (int) reference.byteSize() - 2 * Integer.BYTES;
    long length = Integer.toUnsignedLong(reference.get(LittleEndian.INT, 0));
    long address =
        reference.get(LittleEndian.LONG, Integer.BYTES) & -1L >>> (Long.SIZE - 8 * addressBytes);
    long number =
        Integer.toUnsignedLong(reference.get(LittleEndian.INT, Integer.BYTES + addressBytes));
    if (length == 0 || address == 0) {
      return "";
    }
    HeapBlock block = last;
    if (block == null || block.address != address) {
      block =
          cache.get(
              address, () -> file.with("a heap of strings", storage -> read(address, storage)));
      last = block;
    }
    if (number >= block.extents.length || length > (int) block.extents[(int) number]) {
      throw ZigguratException.damaged(file.path(), "a string is missing from its heap");
    }
    return new String(block.bytes, (int) (block.extents[(int) number] >> 32), (int) length, UTF_8);
  }

  void clear() {
    cache.clear();
    last = null;
  }

  private static HeapBlock read(long address, BoundedStorage storage) {
    int header = (8 + storage.getSizeOfLengths() + 7) & -8;
    FieldReader start = storage.fields(address, header);
    FieldReader.require(start.startsWith("GCOL"), "A signature is wrong");
    long size = start.skip(8).length();
    FieldReader.require(size <= Limits.METADATA_BYTES, "A heap is too large");
    byte[] bytes = storage.range(address, size).orElseThrow().readStart((int) size);
    FieldReader in = storage.fields(ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN));
    long[] extents = new long[Math.min(MOST_OBJECTS, bytes.length / header + 1)];
    for (long at = header; at + header <= size; ) {
      int number = (int) in.at(at).number(2);
      if (number == 0) {
        break; // The rest is free space.
      }
      long length = in.skip(6).length();
      FieldReader.require(length >= 0 && length <= size - at - header, "An object is too long");
      if (number >= extents.length) {
        extents = Arrays.copyOf(extents, MOST_OBJECTS);
      }
      extents[number] = (at + header) << 32 | length;
      at += header + ((length + 7) & -8);
    }
    return new HeapBlock(address, bytes, extents);
  }
}
