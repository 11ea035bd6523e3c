package org.ziggurat.format.chunked;

import java.lang.foreign.MemorySegment;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoredBytes;

/** A large chunk of plain values, of which only the wanted ranges are read. */
record RawChunk(Dims shape, StoredType element, int depth) implements ChunkDecoder {
  /** The most that is read at once. A smaller chunk is cheaper to read whole. */
  static final long PIECE_BYTES = 4 << 20;

  private static final long SHORTEST_ROW = 16;

  /** One row, with the next dimensions too if the last is very short, as RGB samples are. */
  @Override
  public Dims block() {
    Dims strides = shape.strides(1);
    return Dims.of(shape.rank(), d -> strides.get(d) < SHORTEST_ROW ? shape.get(d) : 1);
  }

  @Override
  public long readerBytes() {
    return PIECE_BYTES;
  }

  @Override
  public void read(StoredBytes stored, String name, ArrayRegion region, DecodeBuffers buffers) {
    long size = shape.volume() * element.bytes();
    if (stored.size() != size) {
      throw ZigguratException.damaged(name, "it holds " + stored.size() + " bytes, not " + size);
    }
    Dims strides = shape.strides(element.bytes());
    Dims piece = pieceFor(region, strides);
    MemorySegment buffer = buffers.buffer(2 * depth, PIECE_BYTES);
    region.forEachCell(
        piece,
        (index, part) -> {
          MemorySegment values = buffer.asSlice(0, part.size().volume() * element.bytes());
          stored.read(index.times(piece).plus(part.min()).dot(strides), values);
          part.copyAll(values, element);
        });
    buffers.countBlocks(region.size().ceilDiv(block()).volume());
  }

  /** The largest cell that fits the buffer, and whose part of the region is one byte range. */
  private Dims pieceFor(ArrayRegion region, Dims strides) {
    long[] piece = new long[shape.rank()];
    boolean contiguous = true;
    for (int d = piece.length - 1; d >= 0; d--) {
      piece[d] = contiguous ? Math.min(shape.get(d), PIECE_BYTES / strides.get(d)) : 1;
      contiguous &= piece[d] == shape.get(d) && region.size().get(d) == shape.get(d);
    }
    return Dims.of(piece);
  }
}
