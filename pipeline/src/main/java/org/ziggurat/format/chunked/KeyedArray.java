package org.ziggurat.format.chunked;

import java.util.List;
import java.util.function.Function;
import org.ziggurat.image.VoxelFiles;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.storage.StoredBytes;

/**
 * An array with a file for each chunk, as in Zarr and N5. A chunk without a file is all fill value.
 *
 * @param chunk the shape that one file covers
 * @param keys gives the key of the chunk at an index
 * @param fill the bits of the voxel that stands for what was never written
 */
public record KeyedArray(
    ReadStore store,
    Dims shape,
    VoxelType type,
    Dims chunk,
    Function<Dims, String> keys,
    ChunkDecoder decoder,
    long fill)
    implements ChunkedArray {
  private static final int SAMPLED_FILES = 48;

  @Override
  public Dims block() {
    return decoder.block();
  }

  @Override
  public long storedBytes() {
    Dims grid = shape.ceilDiv(chunk);
    store.expect(
        () ->
            SumEstimator.items(grid.volume(), SAMPLED_FILES)
                .mapToObj(i -> keys.apply(grid.positionOf(i)))
                .toList());
    return SumEstimator.sum(
        grid.volume(), SAMPLED_FILES, i -> sizeOf(keys.apply(grid.positionOf(i))));
  }

  private long sizeOf(String key) {
    try (StoredBytes file = store.open(key).orElse(null)) {
      return file == null ? 0 : file.size();
    }
  }

  @Override
  public long readerBytes() {
    return decoder.readerBytes();
  }

  @Override
  public List<VoxelFiles> files(Dims min, Dims max) {
    boolean whole =
        max.ceilDiv(chunk).minus(min.combine(chunk, Math::floorDiv)).equals(shape.ceilDiv(chunk));
    return List.of(
        new VoxelFiles(
            store.root(), () -> chunk.cellsBetween(min, max).map(keys), whole, chunk + " " + fill));
  }

  @Override
  public void read(ArrayRegion region, DecodeBuffers buffers) {
    boolean whole = decoder.block().equals(chunk);
    region.forEachCell(
        chunk,
        (index, part) -> {
          String key = keys.apply(index);
          try (StoredBytes file =
              (whole ? store.openWhole(key) : store.open(key)).map(buffers::metered).orElse(null)) {
            if (file == null) {
              part.fill(fill);
            } else {
              decoder.read(file, "The chunk " + store.locate(key), part, buffers);
            }
          }
        });
  }
}
