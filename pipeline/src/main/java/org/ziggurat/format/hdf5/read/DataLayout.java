package org.ziggurat.format.hdf5.read;

import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArrayLimits;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.StoredType;

/**
 * Where a dataset's values are. One that is not chunked counts as a single chunk.
 *
 * @param plainEdges whether the chunks that cross the dataset's edge are stored without filters
 * @param inHeader the values of a compact dataset
 */
record DataLayout(
    Dims chunk, ChunkIndex index, boolean plainEdges, Optional<MemorySegment> inHeader) {
  private static final int COMPACT = 0;
  private static final int CONTIGUOUS = 1;
  private static final int CHUNKED = 2;

  /**
   * Parses a layout message of version 1 to 5.
   *
   * @param maxShape has {@link FieldReader#UNDEFINED} where the dataset may grow without limit
   */
  static DataLayout parse(
      FieldReader in, String name, Dims shape, Dims maxShape, StoredType element) {
    int version = in.nextByte();
    FieldReader.require(version >= 1 && version <= 5, "A layout has no known version");
    int oldRank = version < 3 ? in.nextByte() : 0;
    int kind = in.nextByte();
    in.skip(version < 3 ? 5 : 0);
    long bytes = shape.volume() * element.bytes();
    if (kind == COMPACT) {
      long size = version < 3 ? in.skip(4L * oldRank).number(4) : in.number(2);
      Optional<MemorySegment> values = Optional.of(MemorySegment.ofBuffer(in.take(size)));
      return new DataLayout(shape, ChunkIndex.single(0, size, 0), false, values);
    }
    if (kind == CONTIGUOUS) {
      long address = in.address();
      FieldReader.require(
          version < 3 || in.length() == bytes, "A dataset's size and shape disagree");
      return new DataLayout(shape, ChunkIndex.single(address, bytes, 0), false, Optional.empty());
    }
    if (kind != CHUNKED) {
      throw ZigguratException.unsupported(name, "virtual storage");
    }
    if (version < 4) {
      int rank = version < 3 ? oldRank : in.nextByte();
      long address = in.address();
      Dims chunk = chunkShape(in, rank, 4, name, shape, element);
      return new DataLayout(chunk, new BTreeV1Index(address, chunk), false, Optional.empty());
    }
    int flags = in.nextByte();
    Dims chunk = chunkShape(in, in.nextByte(), in.nextByte(), name, shape, element);
    ChunkIndex index =
        index(in, flags, chunk.volume() * element.bytes(), gridOf(maxShape, chunk, shape));
    return new DataLayout(chunk, index, (flags & 1) != 0, Optional.empty());
  }

  /** The stored shape has the size of a value as one more dimension. */
  private static Dims chunkShape(
      FieldReader in, int count, int width, String name, Dims shape, StoredType element) {
    Dims chunk = Dims.of(count - 1, _ -> in.number(width));
    FieldReader.require(
        in.number(width) == element.bytes(), "A chunk's values have the wrong size");
    ArrayLimits.checkShapes(name, shape, chunk, element);
    return chunk;
  }

  /** The grid in which chunks are numbered: the most along each dimension, or 0 for no limit. */
  private static Dims gridOf(Dims maxShape, Dims chunk, Dims shape) {
    FieldReader.require(
        maxShape
            .combine(shape, (most, size) -> most < 0 ? size : Math.min(most, size))
            .equals(shape),
        "A dataset exceeds its largest shape");
    return maxShape.combine(chunk, (most, size) -> most < 0 ? 0 : Math.ceilDiv(most, size));
  }

  private static ChunkIndex index(FieldReader in, int flags, long chunkBytes, Dims grid) {
    int type = in.nextByte();
    FieldReader.require(type >= 1 && type <= 5, "A chunk index has no known type");
    return switch (type) {
      case 1 -> {
        boolean filtered = (flags & 2) != 0;
        long size = filtered ? in.length() : chunkBytes;
        int skipped = filtered ? (int) in.number(4) : 0;
        yield ChunkIndex.single(in.address(), size, skipped);
      }
      case 2 -> ChunkIndex.implicit(in.address(), chunkBytes, grid);
      case 3 -> new FixedArrayIndex(in.skip(1).address(), chunkBytes, grid);
      case 4 -> new ExtensibleArrayIndex(in.skip(5).address(), chunkBytes, grid);
      default -> new BTreeV2Index(in.skip(6).address(), chunkBytes);
    };
  }
}
