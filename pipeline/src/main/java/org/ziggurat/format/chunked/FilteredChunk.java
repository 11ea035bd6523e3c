package org.ziggurat.format.chunked;

import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.storage.StoredBytes;

/** A chunk that is read and decoded whole. */
record FilteredChunk(Dims block, StoredType element, FilterChain chain) implements ChunkDecoder {
  @Override
  public long readerBytes() {
    return chain.readerBytes();
  }

  @Override
  public void read(StoredBytes stored, String name, ArrayRegion region, DecodeBuffers buffers) {
    try {
      region.copyFrom(chain.decodeExactly(stored, buffers), block, element);
      buffers.countBlocks(1);
    } catch (DecodeException e) {
      throw ChunkDecoder.damaged(name, e);
    }
  }
}
