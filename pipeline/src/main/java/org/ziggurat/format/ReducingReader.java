package org.ziggurat.format;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Source;

/**
 * A {@linkplain Sink#newReader sink's reader} that gets level 1 from a copied chunk more cheaply
 * than by decoding and reducing it. Neither the engine nor a writer then sees the full resolution's
 * voxels, so that level has no range and no checksum.
 */
public interface ReducingReader extends Source.Reader {
  /**
   * Stores a full-resolution chunk, and fills its part of level 1.
   *
   * @param chunk ends at the image's edge
   * @param scratch has room for the chunk's voxels
   * @return the bytes stored
   */
  long storeAndReduce(Box chunk, MemorySegment scratch, Block coarse);
}
