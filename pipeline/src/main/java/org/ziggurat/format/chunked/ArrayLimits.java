package org.ziggurat.format.chunked;

import org.ziggurat.error.ZigguratException;

/** Bounds on the size that an array's metadata states, which are checked before allocating. */
public final class ArrayLimits {
  /** The decoded size of a chunk. With its codec's overhead it still fits a {@code ByteBuffer}. */
  private static final long CHUNK_BYTES = 3L << 29;

  private static final long ARRAY_BYTES = 1_000_000_000_000_000L;
  private static final int RANK = 32;

  private ArrayLimits() {}

  /** Checks an array's shape and that of its chunks, without regard to a chunk's size in bytes. */
  public static void checkShapes(Object file, Dims shape, Dims chunk, StoredType element) {
    if (shape.rank() > RANK) {
      throw ZigguratException.unsupported(file, shape.rank() + " dimensions");
    }
    if (shape.rank() == 0 || shape.stream().anyMatch(size -> size < 1)) {
      throw new ZigguratException(
          file + " holds no pixels, since its shape is (" + shape + "); choose another input.");
    }
    if (chunk.rank() != shape.rank() || chunk.stream().anyMatch(size -> size < 1)) {
      throw ZigguratException.damaged(
          file, "chunks of (" + chunk + ") do not suit a shape of (" + shape + ")");
    }
    if (Math.max(shape.volume(), chunk.volume()) >= ARRAY_BYTES / element.type().bytes()) {
      throw ZigguratException.damaged(
          file,
          "a shape of (" + shape + ") in chunks of (" + chunk + ") claims a petabyte or more");
    }
  }

  /** The size of a chunk that must be decoded whole. */
  public static long chunkBytes(Object file, Dims chunk, int elementBytes) {
    if (chunk.volume() > CHUNK_BYTES / elementBytes) {
      throw ZigguratException.unsupported(file, "chunks of over 1.5 GiB (" + chunk + ")");
    }
    return chunk.volume() * elementBytes;
  }
}
