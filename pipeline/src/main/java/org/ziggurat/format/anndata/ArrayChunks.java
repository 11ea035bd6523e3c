package org.ziggurat.format.anndata;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.TextArray;

/**
 * An array cut into the chunks in which it is written. Each is made of whole blocks of the source,
 * so that none of those is decoded twice.
 */
public record ArrayChunks(Dims shape, Dims chunk) {
  private static final long CHUNK_BYTES = 1 << 20;
  private static final long LARGEST_CHUNK_BYTES = 256 << 20;

  /** What a string is taken to need. */
  private static final int TEXT_BYTES = 32;

  public static ArrayChunks of(NumberArray array) {
    return of(array.shape(), array.block(), array.type().bytes());
  }

  /** Chunks of whole rows. */
  public static ArrayChunks of(TextArray array) {
    long[] block = array.shape();
    if (block.length > 0) {
      block[0] = array.blockRows();
    }
    return of(array.shape(), block, TEXT_BYTES);
  }

  public static ArrayChunks ofRecords(long rows, int recordBytes) {
    return of(new long[] {rows}, new long[] {1}, recordBytes);
  }

  private static ArrayChunks of(long[] shape, long[] block, int valueBytes) {
    long[] chunk = Arrays.stream(block).map(size -> Math.max(1, size)).toArray();
    while (chunk.length > 0
        && chunk[0] > 1
        && Dims.of(chunk).volume() > LARGEST_CHUNK_BYTES / valueBytes) {
      chunk[0] = Math.ceilDiv(chunk[0], 2);
    }
    for (int d = chunk.length - 1; d >= 0; d--) {
      long times = Math.max(1, CHUNK_BYTES / valueBytes / Dims.of(chunk).volume());
      chunk[d] = Math.clamp(shape[d], 1, chunk[d] * times);
    }
    return new ArrayChunks(Dims.of(shape), Dims.of(chunk));
  }

  public Dims grid() {
    return shape.ceilDiv(chunk);
  }

  public long count() {
    return grid().volume();
  }

  /** The position of a chunk's first value. */
  public Dims min(long number) {
    return grid().positionOf(number).times(chunk);
  }

  /** The size of a chunk's part that lies inside the array. */
  public Dims size(long number) {
    return shape.minus(min(number)).combine(chunk, Math::min);
  }

  /** Reads the part of a chunk that lies inside the array, and returns it without padding. */
  public MemorySegment read(NumberArray array, long number, MemorySegment buffer) {
    Dims size = size(number);
    array.read(min(number).stream().toArray(), size.stream().toArray(), buffer);
    return buffer.asSlice(0, size.volume() * array.type().bytes());
  }

  /** Reads the rows of a chunk that lie inside the array. */
  public List<String> read(TextArray array, long number) {
    return shape.rank() == 0
        ? array.read(0, 1)
        : array.read(min(number).get(0), (int) size(number).get(0));
  }

  /** Spreads the values at a buffer's start over a whole chunk, with zeros outside the array. */
  public void pad(long number, int valueBytes, MemorySegment buffer) {
    Dims size = size(number);
    if (size.equals(chunk)) {
      return;
    }
    int last = shape.rank() - 1;
    Dims lines = Dims.of(shape.rank(), d -> d == last ? 1 : size.get(d));
    Dims strides = chunk.strides(valueBytes);
    long lineBytes = size.get(last) * valueBytes;
    long done = chunk.volume() * valueBytes;
    for (long line = lines.volume() - 1; line >= 0; line--) {
      long to = lines.positionOf(line).dot(strides);
      MemorySegment.copy(buffer, line * lineBytes, buffer, to, lineBytes);
      buffer.asSlice(to + lineBytes, done - to - lineBytes).fill((byte) 0);
      done = to;
    }
  }
}
