package org.ziggurat.format.chunked;

import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.VoxelType;

/** A stored array of any rank. It is immutable and thread-safe. */
public interface ChunkedArray {
  Dims shape();

  VoxelType type();

  /** The smallest box that can be read without decoding more; it may exceed the shape. */
  Dims block();

  /** What reading everything once takes from storage; an estimate where there are many chunks. */
  long storedBytes();

  /** The most memory that {@link #read} takes from a workspace. */
  long readerBytes();

  /**
   * Sets every voxel of a window.
   *
   * @throws ZigguratException naming the chunk, if one is damaged
   */
  void read(Window window, Workspace work);
}
