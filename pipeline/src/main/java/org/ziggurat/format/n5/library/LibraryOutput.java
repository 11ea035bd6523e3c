package org.ziggurat.format.n5.library;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.format.Chunks;
import org.ziggurat.format.Sink;
import org.ziggurat.format.n5.plugin.N5Container;
import org.ziggurat.format.n5.plugin.N5Dataset;
import org.ziggurat.format.n5.plugin.N5Library;
import org.ziggurat.format.n5.read.N5Node;
import org.ziggurat.format.n5.write.BlockWriter;
import org.ziggurat.format.zarr.write.LevelArrays;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Compression;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.Json;

/**
 * Lets the n5 library write into a store. Each file is then passed to {@link Store#adopt}, which
 * syncs it.
 */
final class LibraryOutput {
  private final Store store;
  private final boolean zarr;
  private final N5Container container;
  private final Map<String, N5Container.Handle> datasets = new HashMap<>();

  LibraryOutput(N5Library library, Store store, boolean zarr) {
    this.store = store;
    this.zarr = zarr;
    store.delete(zarr ? ".zgroup" : N5Node.ATTRIBUTES);
    container = library.write(store.folder(), zarr);
  }

  BlockWriter newWriter(Pyramid pyramid, Arena arena) {
    MemorySegment buffer = arena.allocate(Chunks.bytes(pyramid), 64);
    return (path, dataset, chunk) -> {
      Block cut =
          new Block(chunk.box().intersect(Box.of(dataset.level().shape())), chunk.type(), buffer);
      cut.copyFrom(chunk);
      container.write(create(path, dataset), dataset, cut);
      Coords corner = chunk.box().min();
      return store.adopt(
          zarr
              ? ZarrVersion.V2.key(path, Axis.ALL, corner.floorDiv(dataset.level().chunk()))
              : dataset.key(path, corner));
    };
  }

  /** The arrays of a pyramid in the Zarr group at a path. */
  LevelArrays arraysAt(String group, Pyramid pyramid, Compression compression) {
    String folder = group.isEmpty() ? "" : group + "/";
    List<N5Dataset> levels =
        pyramid.levels().stream()
            .map(
                level ->
                    new N5Dataset(level, Axis.ALL.reversed(), pyramid.info().type(), compression))
            .toList();
    return new LevelArrays() {
      @Override
      public Sink.Writer newWriter(Arena arena) {
        return LibraryOutput.this
            .newWriter(pyramid, arena)
            .into(levels, (level, _) -> folder + level);
      }

      @Override
      public void describe() {
        Object attributes =
            Json.object("_ARRAY_DIMENSIONS", Axis.ALL.stream().map(Axis::letter).toList());
        for (int level = 0; level < levels.size(); level++) {
          create(folder + level, levels.get(level));
          store.adopt(folder + level + "/.zarray");
          store.putJson(folder + level + "/.zattrs", attributes);
        }
      }
    };
  }

  /**
   * Deletes old metadata first: the library does not write it atomically, so an interrupted
   * conversion may have left half a file.
   */
  private synchronized N5Container.Handle create(String path, N5Dataset dataset) {
    return datasets.computeIfAbsent(
        path,
        _ -> {
          store.delete(path + "/" + (zarr ? ".zarray" : N5Node.ATTRIBUTES));
          return container.create(path, dataset);
        });
  }
}
