package org.ziggurat.format.zarr.read;

import org.ziggurat.format.chunked.ArrayRegion;
import org.ziggurat.format.chunked.ChunkDecoder;
import org.ziggurat.format.chunked.DecodeBuffers;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.storage.StoredBytes;

/**
 * A chunk whose dimensions are stored in another order.
 *
 * @param order the array's dimension for each stored one
 */
record TransposedChunk(Dims order, ChunkDecoder stored) implements ChunkDecoder {
  @Override
  public Dims block() {
    long[] block = new long[order.rank()];
    Dims storedBlock = stored.block();
    for (int d = 0; d < block.length; d++) {
      block[(int) order.get(d)] = storedBlock.get(d);
    }
    return Dims.of(block);
  }

  @Override
  public long readerBytes() {
    return stored.readerBytes();
  }

  @Override
  public void read(StoredBytes bytes, String name, ArrayRegion region, DecodeBuffers buffers) {
    stored.read(bytes, name, region.select(order), buffers);
  }
}
