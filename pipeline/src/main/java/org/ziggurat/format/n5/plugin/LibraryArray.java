package org.ziggurat.format.n5.plugin;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArrayRegion;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.DecodeBuffers;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.StoredType;
import org.ziggurat.image.VoxelFiles;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.ReadStore;

/** An N5 dataset whose blocks the library decodes, since only it has their codec. */
public record LibraryArray(
    ReadStore store,
    N5Container container,
    N5Container.Handle dataset,
    Dims shape,
    Dims block,
    VoxelType type)
    implements ChunkedArray {
  /**
   * Opens the dataset that a store holds.
   *
   * @throws ZigguratException if the library is not there, or lacks the codec too
   */
  public static ChunkedArray open(
      ReadStore store, String codec, Dims shape, Dims block, VoxelType type) {
    if (store.localPath().isEmpty()) {
      throw ZigguratException.unsupported(store, "the codec " + codec);
    }
    N5Container container =
        N5Library.load(store + " uses the codec " + codec + ", which needs")
            .read(store.localPath().get(), false);
    String lacking =
        store
            + " uses the codec "
            + codec
            + ", which the n5-zarr plug-in lacks too; add that codec's jar to it.";
    N5Container.Handle dataset;
    try {
      dataset = container.open("");
    } catch (ZigguratException e) {
      throw new ZigguratException(lacking, e);
    }
    if (!container.codecOf(dataset).equals(codec)) {
      throw new ZigguratException(lacking);
    }
    return new LibraryArray(store, container, dataset, shape, block, type);
  }

  /** The library does not say what it reads, so blocks count at their size in memory. */
  @Override
  public long storedBytes() {
    return shape.volume() * type.bytes();
  }

  @Override
  public long readerBytes() {
    return 4 * block.volume() * type.bytes();
  }

  @Override
  public List<VoxelFiles> files(Dims min, Dims max) {
    Supplier<Stream<String>> keys =
        () -> block.cellsBetween(min, max).map(index -> index.reversed().join("/"));
    return List.of(new VoxelFiles(store, keys, false, block.toString()));
  }

  @Override
  public void read(ArrayRegion region, DecodeBuffers buffers) {
    MemorySegment values = buffers.buffer(0, block.volume() * type.bytes());
    region.forEachCell(
        block,
        (index, part) -> {
          List<Long> position = index.reversed().stream().boxed().toList();
          Optional<List<Long>> found = container.read(dataset, position, values);
          buffers.countBlocks(1);
          if (found.isEmpty()) {
            part.fill(0);
            return;
          }
          Dims size = Dims.of(found.get().size(), d -> found.get().get(d)).reversed();
          if (size.rank() != shape.rank() || !part.min().plus(part.size()).fitsIn(size)) {
            throw ZigguratException.damaged(store, "the block at " + position + " is too small");
          }
          part.copyFrom(values, size, new StoredType(type, type.bytes(), LITTLE_ENDIAN));
        });
  }
}
