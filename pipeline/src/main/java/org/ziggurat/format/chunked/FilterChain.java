package org.ziggurat.format.chunked;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Supplier;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoredBytes;

/**
 * The filters of a chunk, in the order in which they were applied. Decoding alternates between two
 * buffers, and bounds each step's output by the chunk's size.
 *
 * @param decodedBytes the size of a chunk's values
 * @param depth how many shards enclose the chunk; each depth has its own pair of buffers
 */
public record FilterChain(List<Filter> filters, long decodedBytes, int depth) {
  private static final int MOST_FILTERS = 32;
  private static final long LARGEST_BUFFER = Integer.MAX_VALUE - 8;

  public FilterChain {
    filters = List.copyOf(filters);
  }

  public static FilterChain of(Object file, List<Filter> filters, long decodedBytes, int depth) {
    if (filters.size() > MOST_FILTERS) {
      throw ZigguratException.unsupported(file, "more than " + MOST_FILTERS + " codecs in a row");
    }
    return new FilterChain(filters, decodedBytes, depth);
  }

  /** The most that a stored chunk can take. */
  public long encodedBytes() {
    return bytesAfter(filters.size());
  }

  /** The memory that {@link #decode} holds. */
  public long readerBytes() {
    long state = 0;
    for (int i = 0; i < filters.size(); i++) {
      state += filters.get(i).stateBytes(bytesAfter(i));
    }
    return state + bufferBytes(0) + bufferBytes(1);
  }

  /** Reads and decodes a chunk, which must give exactly {@link #decodedBytes()}. */
  public MemorySegment decodeExactly(StoredBytes stored, DecodeBuffers buffers)
      throws DecodeException {
    return requireSize(decode(stored, buffers), decodedBytes);
  }

  /** Reads and decodes a chunk. The result is valid until the same buffers decode another. */
  public MemorySegment decode(StoredBytes stored, DecodeBuffers buffers) throws DecodeException {
    if (stored.size() == 0) {
      throw new DecodeException("it is empty");
    }
    if (stored.size() > encodedBytes()) {
      throw new DecodeException(
          "it has "
              + stored.size()
              + " bytes, which is too many for "
              + decodedBytes
              + " of values");
    }
    MemorySegment current = buffers.buffer(2 * depth, bufferBytes(0)).asSlice(0, stored.size());
    stored.read(0, current);
    int side = 0;
    for (int i = filters.size() - 1; i >= 0; i--) {
      int other = 1 - side;
      long bound = bytesAfter(i);
      Supplier<MemorySegment> output =
          () -> buffers.buffer(2 * depth + other, bufferBytes(other)).asSlice(0, bound);
      MemorySegment next = filters.get(i).decode(current, output, buffers);
      if (next.byteSize() == 0) {
        throw new DecodeException("it decodes to nothing");
      }
      side = next.asOverlappingSlice(current).isPresent() ? side : other;
      current = next;
    }
    return current;
  }

  public static MemorySegment requireSize(MemorySegment decoded, long expected)
      throws DecodeException {
    if (decoded.byteSize() != expected) {
      throw new DecodeException("it holds " + decoded.byteSize() + " bytes, not " + expected);
    }
    return decoded;
  }

  /** The first buffer takes the stored bytes; either may take what lies between two filters. */
  private long bufferBytes(int side) {
    long largest = side == 0 ? encodedBytes() : 0;
    for (int i = 0; i < filters.size(); i++) {
      largest = Math.max(largest, bytesAfter(i));
    }
    return largest;
  }

  private long bytesAfter(int filterCount) {
    long bytes = decodedBytes;
    for (int i = 0; i < filterCount; i++) {
      bytes = Math.min(filters.get(i).encodedBytes(bytes), LARGEST_BUFFER);
    }
    return bytes;
  }
}
