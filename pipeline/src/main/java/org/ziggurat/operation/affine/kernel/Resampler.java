package org.ziggurat.operation.affine.kernel;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;

/** Computes tiles for one thread at a time. It may still be at work until {@link #finish}. */
public interface Resampler extends AutoCloseable {
  /** Where the caller must gather the next tile's footprint. */
  MemorySegment staging();

  /** Starts on a tile of one channel and time point, which is a part of {@code into}. */
  void submit(Block footprint, Box tile, Block into);

  /** Returns once every submitted tile is in its block. */
  default void finish() {}

  @Override
  void close();
}
