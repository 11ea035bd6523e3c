package org.ziggurat.format.zarr.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.codec.encode.Encoder;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.anndata.ArrayChunks;
import org.ziggurat.format.anndata.ElementEncoder;
import org.ziggurat.format.anndata.StoredNode;
import org.ziggurat.format.anndata.TableWriting;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Compression;
import org.ziggurat.storage.Store;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.Element;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.RecordArray;
import org.ziggurat.table.TextArray;
import org.ziggurat.table.ValueType;
import org.ziggurat.util.ParallelLoop;
import org.ziggurat.util.json.Json;

/** Writes a table as a Zarr group, a chunk at a time. */
public final class ZarrTableWriter {
  private final Store store;
  private final ZarrVersion zarr;
  private final TableWriting writing;
  private final Map<String, Object> documents = new LinkedHashMap<>();

  private ZarrTableWriter(Store store, ZarrVersion zarr, TableWriting writing) {
    this.store = store;
    this.zarr = zarr;
    this.writing = writing;
  }

  /**
   * Writes a table. The metadata of its own group comes last, once all the rest is durable.
   *
   * @param path the key of the table's group, which is empty for the store's root
   * @return every metadata file by its key, for a store whose metadata is consolidated
   */
  public static Map<String, Object> write(
      AnnData table, Store store, String path, ZarrVersion zarr, TableWriting writing) {
    StoredNode.Group root = ElementEncoder.encode(table);
    Map<String, Object> documents = writeMembers(root, store, path, zarr, writing);
    store.flush();
    Map<String, Object> own = zarr.groupDocuments(path, root.attributes());
    ZarrVersion.write(store, own);
    documents.putAll(own);
    return documents;
  }

  /** As {@link #write}, for all but the metadata of the table's own group. */
  public static Map<String, Object> writeMembers(
      StoredNode.Group root, Store store, String path, ZarrVersion zarr, TableWriting writing) {
    ZarrTableWriter writer = new ZarrTableWriter(store, zarr, writing);
    writer.members(root, path.isEmpty() ? "" : path + "/");
    return writer.documents;
  }

  private void members(StoredNode.Group group, String prefix) {
    for (String name : group.names().get()) {
      String path = prefix + name;
      if (name.matches("(?i)zarr\\.json|\\.z(array|attrs|group|metadata)") || name.contains("\\")) {
        throw new ZigguratException(
            "Zarr cannot hold anything under the name " + path + "; rename it, or write H5AD.");
      }
      switch (group.member().apply(name).orElseThrow()) {
        case StoredNode.Group below -> {
          members(below, path + "/");
          put(zarr.groupDocuments(path, below.attributes()));
        }
        case StoredNode.Array array ->
            put(values(array.values(), path).documents(zarr, path, array.attributes()));
      }
    }
  }

  private TableArrayMetadata values(Element values, String path) {
    Compression compression = writing.compression();
    return switch (values) {
      case NumberArray numbers -> {
        ArrayChunks chunks = ArrayChunks.of(numbers);
        int bytes = numbers.type().bytes();
        fixed(
            path, chunks, bytes, numbers.type().bits(), (n, into) -> chunks.read(numbers, n, into));
        yield TableArrayMetadata.numbers(chunks, numbers.type(), compression);
      }
      case TextArray texts -> {
        ArrayChunks chunks = ArrayChunks.of(texts);
        texts(path, chunks, texts);
        yield TableArrayMetadata.texts(chunks, compression);
      }
      case RecordArray records -> {
        ZarrRecords layout = ZarrRecords.of(records);
        ArrayChunks chunks = ArrayChunks.ofRecords(records.rowCount(), layout.bytes());
        fixed(
            path,
            chunks,
            layout.bytes(),
            VoxelType.UINT8,
            (n, into) -> layout.fill(chunks.min(n).get(0), (int) chunks.size(n).get(0), into));
        yield TableArrayMetadata.records(chunks, layout, compression);
      }
      // None is a boolean that was never written.
      default ->
          TableArrayMetadata.numbers(
              new ArrayChunks(Dims.of(), Dims.of()), ValueType.BOOL, compression);
    };
  }

  private interface ChunkFiller {
    void fill(long number, MemorySegment into);
  }

  private void fixed(
      String path, ArrayChunks chunks, int valueBytes, VoxelType shuffled, ChunkFiller filler) {
    long bytes = chunks.chunk().volume() * valueBytes;
    ParallelLoop.run(
        chunks.count(),
        writing.threadsFor(bytes),
        loop -> {
          try (Arena arena = Arena.ofConfined();
              Encoder encoder = new Encoder(writing.compression(), shuffled, bytes, arena)) {
            MemorySegment buffer = arena.allocate(bytes, 64);
            for (long number = loop.next(); number >= 0; number = loop.next()) {
              filler.fill(number, buffer);
              chunks.pad(number, valueBytes, buffer);
              put(path, chunks, number, encoder.encode(buffer));
            }
          }
        });
  }

  /** The codec vlen-utf8: the number of strings, and then each after its length. */
  private void texts(String path, ArrayChunks chunks, TextArray texts) {
    long count = chunks.chunk().volume();
    ParallelLoop.run(
        chunks.count(),
        writing.threadsFor(count * 64),
        loop -> {
          for (long number = loop.next(); number >= 0; number = loop.next()) {
            List<byte[]> strings =
                chunks.read(texts, number).stream().map(text -> text.getBytes(UTF_8)).toList();
            long bytes = 4 + 4 * count + strings.stream().mapToLong(text -> text.length).sum();
            try (Arena arena = Arena.ofConfined();
                Encoder encoder =
                    new Encoder(writing.compression(), VoxelType.UINT8, bytes, arena)) {
              MemorySegment buffer = arena.allocate(bytes, 64);
              ByteBuffer out = buffer.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
              out.putInt((int) count);
              strings.forEach(text -> out.putInt(text.length).put(text));
              put(path, chunks, number, encoder.encode(buffer));
            }
          }
        });
  }

  private void put(String path, ArrayChunks chunks, long number, MemorySegment encoded) {
    Dims index = chunks.grid().positionOf(number);
    String key =
        zarr == ZarrVersion.V3
            ? index.rank() == 0 ? "c" : "c/" + index.join("/")
            : index.rank() == 0 ? "0" : index.join(".");
    store.put(path + "/" + key, encoded);
    writing.progress().accept(chunks.size(number).volume());
  }

  private void put(Map<String, Object> more) {
    more.forEach((key, document) -> store.put(key, MemorySegment.ofArray(Json.write(document))));
    documents.putAll(more);
  }
}
