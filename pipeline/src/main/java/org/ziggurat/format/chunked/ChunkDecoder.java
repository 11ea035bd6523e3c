package org.ziggurat.format.chunked;

import java.util.List;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoredBytes;

/** Turns the stored bytes of one chunk into its values. Decoders are thread-safe. */
public interface ChunkDecoder {
  /** The smallest part of a chunk that can be read without decoding more. */
  Dims block();

  /** The most memory that {@link #read} takes from its buffers. */
  long readerBytes();

  /**
   * Fills a region, which is relative to the chunk's corner.
   *
   * @param name names the chunk in errors, and is unique within its input
   * @throws ZigguratException if the chunk is damaged
   */
  void read(StoredBytes stored, String name, ArrayRegion region, DecodeBuffers buffers);

  /** Makes the decoder of an array's innermost chunks, as {@link #of} does. */
  interface Factory {
    ChunkDecoder of(Object file, Dims shape, StoredType element, List<Filter> filters, int depth);
  }

  /** A decoder for values in C order that were encoded with these filters, in this order. */
  static ChunkDecoder of(
      Object file, Dims shape, StoredType element, List<Filter> filters, int depth) {
    if (filters.isEmpty() && shape.volume() * element.bytes() > RawChunk.PIECE_BYTES) {
      return new RawChunk(shape, element, depth);
    }
    long bytes = ArrayLimits.chunkBytes(file, shape, element.bytes());
    return new FilteredChunk(shape, element, FilterChain.of(file, filters, bytes, depth));
  }

  /** The error for a chunk that does not decode. */
  static ZigguratException damaged(String name, DecodeException cause) {
    return ZigguratException.damaged(name, String.valueOf(cause.getMessage()), cause);
  }
}
