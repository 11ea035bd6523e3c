package org.ziggurat.progress;

import org.ziggurat.image.Box;
import org.ziggurat.plan.Pyramid;

/** Is told of each finished chunk, on the thread that finished it, so it must be quick. */
@FunctionalInterface
public interface ChunkListener {
  /** The box is in the level's own voxels. */
  void chunkDone(Pyramid pyramid, int level, Box box);
}
