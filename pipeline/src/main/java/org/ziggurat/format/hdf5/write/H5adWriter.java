package org.ziggurat.format.hdf5.write;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.anndata.ElementEncoder;
import org.ziggurat.format.anndata.StoredNode;
import org.ziggurat.format.anndata.TableWriting;
import org.ziggurat.format.onefile.Bytes;
import org.ziggurat.format.onefile.Tail;
import org.ziggurat.settings.Compression;
import org.ziggurat.storage.Store;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.ValueType;
import org.ziggurat.util.json.Json;

/**
 * Writes a table as an H5AD file, a chunk at a time. The superblock comes last, once all the rest
 * is durable, so an unfinished file is not HDF5.
 */
public final class H5adWriter {
  /** The codecs that every reader of HDF5 has. */
  public static final List<Compression.Codec> CODECS =
      List.of(Compression.Codec.NONE, Compression.Codec.GZIP);

  private final Tail tail;
  private final GlobalHeapWriter heap;
  private final TableDatasets datasets;

  private H5adWriter(Store.Editor file, TableWriting writing) {
    tail = new Tail(file, Groups.SUPERBLOCK_BYTES);
    heap = new GlobalHeapWriter(file, tail);
    datasets = new TableDatasets(file, tail, heap, writing);
  }

  /** Writes a table over whatever the file holds, and makes it durable. */
  public static void write(AnnData table, Store.Editor file, TableWriting writing) {
    if (!CODECS.contains(writing.compression().codec())) {
      throw new SettingsException(
          "H5AD cannot hold the codec " + writing.compression().codec() + "; choose none or gzip.");
    }
    StoredNode.Group root = ElementEncoder.encode(table);
    file.truncate(0);
    H5adWriter writer = new H5adWriter(file, writing);
    long address = writer.write(root, "");
    writer.heap.flush();
    long size = writer.tail.reserve(0);
    file.flush();
    file.write(0, MemorySegment.ofArray(Groups.superblock(address, size)));
    file.flush();
  }

  /**
   * Whether an attribute keeps its value: a string, a number or a boolean, or a list of one kind.
   */
  public static boolean canHold(@Nullable Object value) {
    List<?> items = value instanceof List<?> list ? list : Collections.singletonList(value);
    return Stream.of(String.class, Boolean.class, Number.class)
        .anyMatch(kind -> items.stream().allMatch(kind::isInstance));
  }

  private long write(StoredNode node, String path) {
    try {
      Header header =
          switch (node) {
            case StoredNode.Array array -> datasets.write(array.values());
            case StoredNode.Group group -> {
              Map<String, Long> members = new HashMap<>();
              for (String name : group.names().get()) {
                members.put(
                    name, write(group.member().apply(name).orElseThrow(), path + "/" + name));
              }
              yield Groups.write(tail, members);
            }
          };
      node.attributes().forEach((name, value) -> attribute(header, name, value));
      return header.writeTo(tail);
    } catch (Header.TooLarge _) {
      throw new ZigguratException(
          "H5AD cannot describe "
              + (path.isEmpty() ? "the table" : path)
              + ", which has too many columns or too long an attribute; write Zarr instead.");
    }
  }

  /** HDF5 has no null, which is left out, and no nesting, which becomes JSON in a string. */
  private void attribute(Header header, String name, @Nullable Object value) {
    if (value == null) {
      return;
    }
    List<?> items = value instanceof List<?> list ? list : List.of(value);
    long[] shape = value instanceof List ? new long[] {items.size()} : new long[0];
    ByteBuffer bytes =
        ByteBuffer.allocate(items.size() * DataTypeMessages.TEXT_BYTES)
            .order(ByteOrder.LITTLE_ENDIAN);
    Bytes type;
    if (items.stream().allMatch(String.class::isInstance)) {
      type = DataTypeMessages.text();
      items.forEach(item -> heap.add(String.valueOf(item), bytes));
    } else if (items.stream().allMatch(Boolean.class::isInstance)) {
      type = DataTypeMessages.of(ValueType.BOOL);
      items.forEach(item -> bytes.put((byte) (Objects.equals(item, true) ? 1 : 0)));
    } else if (items.stream().allMatch(item -> item instanceof Long || item instanceof Integer)) {
      type = DataTypeMessages.of(ValueType.INT64);
      items.stream().map(Number.class::cast).forEach(item -> bytes.putLong(item.longValue()));
    } else if (items.stream().allMatch(Number.class::isInstance)) {
      type = DataTypeMessages.of(ValueType.FLOAT64);
      items.stream().map(Number.class::cast).forEach(item -> bytes.putDouble(item.doubleValue()));
    } else {
      attribute(header, name, Json.writeAscii(value));
      return;
    }
    header.attribute(name, type, shape, Arrays.copyOf(bytes.array(), bytes.position()));
  }
}
