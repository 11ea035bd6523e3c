package org.ziggurat.format.zarr.write;

import java.lang.foreign.Arena;
import org.ziggurat.format.Sink;

/** The arrays that hold one pyramid's levels. */
public interface LevelArrays {
  /** A writer for one thread. Its buffers come from the arena. */
  Sink.Writer newWriter(Arena arena);

  /** Writes each array's metadata, once all the chunks are in. */
  void describe();
}
