package org.ziggurat.format.zarr.read;

import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.format.chunked.ArrayRegion;
import org.ziggurat.format.chunked.ChunkDecoder;
import org.ziggurat.format.chunked.DecodeBuffers;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.FilterChain;
import org.ziggurat.storage.StoredBytes;

/** A shard that is itself compressed or filtered, and so must be decoded whole. */
record WrappedShard(Dims block, FilterChain chain, ShardReader shard) implements ChunkDecoder {
  @Override
  public long readerBytes() {
    return chain.readerBytes() + shard.readerBytes();
  }

  @Override
  public void read(StoredBytes stored, String name, ArrayRegion region, DecodeBuffers buffers) {
    try {
      shard.read(StoredBytes.of(chain.decode(stored, buffers)), name, region, buffers);
    } catch (DecodeException e) {
      throw ChunkDecoder.damaged(name, e);
    }
  }
}
