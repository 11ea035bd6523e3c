package org.ziggurat.format.n5.read;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArrayRegion;
import org.ziggurat.format.chunked.ChunkDecoder;
import org.ziggurat.format.chunked.DecodeBuffers;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.Filter;
import org.ziggurat.format.chunked.FilterChain;
import org.ziggurat.format.chunked.StoredType;
import org.ziggurat.storage.StoredBytes;

/**
 * An N5 block: a big-endian header of mode, rank and sizes, and then its values. A block at the
 * dataset's edge may be cut or padded, so the header's sizes are used.
 */
record N5Block(Dims block, StoredType element, List<Filter> filters) implements ChunkDecoder {
  private static final int COUNTED_MODE = 1;

  @Override
  public long readerBytes() {
    return new FilterChain(filters, block.volume() * element.bytes(), 0).readerBytes();
  }

  @Override
  public void read(StoredBytes stored, String name, ArrayRegion region, DecodeBuffers buffers) {
    int rank = block.rank();
    ByteBuffer header = next(stored, 0, 4 + 4 * rank, name);
    int mode = header.getChar(0);
    Dims size = Dims.of(rank, d -> header.getInt(4 + 4 * d)).reversed();
    if (mode > COUNTED_MODE || header.getChar(2) != rank || !size.fitsIn(block)) {
      throw ZigguratException.damaged(name, "its header does not suit the dataset");
    }
    if (!region.min().plus(region.size()).fitsIn(size)) {
      throw ZigguratException.damaged(name, "it is smaller than its place in the dataset");
    }
    long start = header.capacity();
    if (mode == COUNTED_MODE) {
      if (next(stored, start, 4, name).getInt() != size.volume()) {
        throw ZigguratException.damaged(name, "it does not hold one value for each voxel");
      }
      start += 4;
    }
    ChunkDecoder.of(name, size, element, filters, 0)
        .read(stored.slice(start, stored.size() - start), name, region, buffers);
  }

  private static ByteBuffer next(StoredBytes stored, long offset, int count, String name) {
    if (offset + count > stored.size()) {
      throw ZigguratException.damaged(name, stored.size() == 0 ? "it is empty" : "it is cut short");
    }
    byte[] bytes = new byte[count];
    stored.read(offset, MemorySegment.ofArray(bytes));
    return ByteBuffer.wrap(bytes);
  }
}
