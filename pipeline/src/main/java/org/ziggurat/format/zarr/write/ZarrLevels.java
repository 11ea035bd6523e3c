package org.ziggurat.format.zarr.write;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.encode.Encoder;
import org.ziggurat.format.Chunks;
import org.ziggurat.format.Sink;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Compression;
import org.ziggurat.storage.Store;

/**
 * The arrays {@code 0}, {@code 1} and so on that hold one pyramid, and the writers that fill them.
 */
public final class ZarrLevels implements LevelArrays {
  private final ZarrVersion version;
  private final Store store;
  private final String folder;
  private final Pyramid pyramid;
  private final Compression compression;
  private final List<Axis> axes;
  private final Map<String, ShardWriter> openShards = new ConcurrentHashMap<>();

  /**
   * The arrays go in the group at {@code path}, which is empty for the root.
   *
   * @param axes the arrays'; the image has size 1 along the others
   */
  public ZarrLevels(
      ZarrVersion version,
      Store store,
      String path,
      Pyramid pyramid,
      Compression compression,
      List<Axis> axes) {
    this.axes = axes;
    this.version = version;
    this.store = store;
    this.pyramid = pyramid;
    this.compression = compression;
    folder = path.isEmpty() ? "" : path + "/";
  }

  public static long writerBytes(Compression compression, Pyramid pyramid) {
    return Encoder.memoryBytes(compression, Chunks.bytes(pyramid));
  }

  @Override
  public Sink.Writer newWriter(Arena arena) {
    Encoder encoder = new Encoder(compression, pyramid.info().type(), Chunks.bytes(pyramid), arena);
    return new Sink.Writer() {
      @Override
      public long write(int level, Block chunk) {
        return write(level, chunk, _ -> {});
      }

      @Override
      public long write(int level, Block chunk, LongConsumer beforeReading) {
        MemorySegment encoded = encoder.encode(chunk, beforeReading);
        place(level, chunk.box().min(), encoded);
        return encoded.byteSize();
      }

      @Override
      public long writeBackground(int level, Block chunk) {
        place(level, chunk.box().min(), null);
        return 0;
      }

      @Override
      public void close() {
        encoder.close();
      }
    };
  }

  private void place(int number, Coords corner, @Nullable MemorySegment encoded) {
    Level level = pyramid.levels().get(number);
    Coords index = corner.floorDiv(level.file());
    String key = version.key(folder + number, axes, index);
    if (level.shard().isEmpty()) {
      if (encoded != null) {
        store.put(key, encoded);
      }
      return;
    }
    Box box = Box.cell(index, level.file());
    Coords positions = level.file().floorDiv(level.chunk());
    long chunks = box.intersect(Box.of(level.shape())).cells(level.chunk()).volume();
    ShardWriter shard =
        openShards.computeIfAbsent(
            key, _ -> new ShardWriter(store, key, (int) positions.volume(), chunks));
    if (shard.add(
        (int) positions.indexOf(corner.minus(box.min()).floorDiv(level.chunk())), encoded)) {
      openShards.remove(key);
    }
  }

  @Override
  public void describe() {
    ZarrVersion.write(store, documents());
  }

  /** The arrays' metadata files by their keys, once all the chunks are in. */
  public Map<String, Object> documents() {
    Map<String, Object> documents = new TreeMap<>(Comparator.reverseOrder()); // .zarray comes last.
    if (!openShards.isEmpty()) {
      throw new IllegalStateException("Shards still lack chunks: " + openShards.keySet());
    }
    for (int level = 0; level < pyramid.levels().size(); level++) {
      documents.putAll(
          new ArrayMetadata(pyramid.levels().get(level), axes, pyramid.info().type(), compression)
              .documents(version, folder + level));
    }
    return documents;
  }
}
