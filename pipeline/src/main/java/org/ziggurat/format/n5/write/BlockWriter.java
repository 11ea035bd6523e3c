package org.ziggurat.format.n5.write;

import java.util.List;
import java.util.function.BiFunction;
import org.ziggurat.format.Sink;
import org.ziggurat.format.n5.plugin.N5Dataset;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;

/** Stores the blocks of N5 datasets, for one thread. */
public interface BlockWriter extends AutoCloseable {
  /** Stores a chunk in the dataset at a path, and returns the bytes stored. */
  long write(String path, N5Dataset dataset, Block chunk);

  @Override
  default void close() {}

  /** A sink's writer that stores each level's chunks at a path, which may depend on the corner. */
  default Sink.Writer into(List<N5Dataset> levels, BiFunction<Integer, Coords, String> paths) {
    return new Sink.Writer() {
      @Override
      public long write(int level, Block chunk) {
        return BlockWriter.this.write(
            paths.apply(level, chunk.box().min()), levels.get(level), chunk);
      }

      @Override
      public long writeBackground(int level, Block chunk) {
        return 0;
      }

      @Override
      public void close() {
        BlockWriter.this.close();
      }
    };
  }
}
