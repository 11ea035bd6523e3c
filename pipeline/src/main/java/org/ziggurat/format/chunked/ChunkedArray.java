package org.ziggurat.format.chunked;

import java.util.List;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.VoxelFiles;
import org.ziggurat.image.VoxelType;

/** A stored array of any rank. It is immutable and thread-safe. */
public interface ChunkedArray {
  Dims shape();

  VoxelType type();

  /** The smallest box that can be read without decoding more; it may exceed the shape. */
  Dims block();

  /** The stored size of all chunks; an estimate if there are many. */
  long storedBytes();

  /** The most memory that {@link #read} takes from its buffers. */
  long readerBytes();

  /** The files that hold a box, where each chunk has its own. {@code max} lies past the box. */
  default List<VoxelFiles> files(Dims min, Dims max) {
    return List.of();
  }

  /**
   * Fills a region.
   *
   * @throws ZigguratException naming the chunk, if one is damaged
   */
  void read(ArrayRegion region, DecodeBuffers buffers);
}
