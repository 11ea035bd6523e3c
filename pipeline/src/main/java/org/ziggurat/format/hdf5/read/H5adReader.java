package org.ziggurat.format.hdf5.read;

import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.anndata.ElementDecoder;
import org.ziggurat.format.anndata.ItemType;
import org.ziggurat.format.anndata.StoredArrays;
import org.ziggurat.format.anndata.StoredNode;
import org.ziggurat.format.anndata.TableBuffers;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.Element;
import org.ziggurat.table.NoValue;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.Rows;
import org.ziggurat.table.ValueType;

/** Opens an H5AD file, which then stays open until its table is closed. */
public final class H5adReader {
  private final TableBuffers buffers;
  private final Map<Hdf5File, GlobalHeap> heaps = new ConcurrentHashMap<>();

  private H5adReader(TableBuffers buffers) {
    this.buffers = buffers;
  }

  /** Before version 0.8, anndata marked a table's data frames but not its root. */
  public static boolean isTable(Hdf5Node root, Path file) {
    return root.hasLink("obs")
        && root.hasLink("var")
        && (file.toString().toLowerCase(Locale.ROOT).endsWith(".h5ad")
            || root.require("obs").attributes().text("encoding-type").equals("dataframe"));
  }

  /** Nothing if the file is HDF5, but no table. */
  public static Optional<AnnData> open(Path path, ReadMeter meter) {
    Hdf5File file = Hdf5File.open(path);
    TableBuffers buffers = new TableBuffers(path, meter);
    H5adReader reader = new H5adReader(buffers);
    Runnable closer =
        () -> {
          buffers.close();
          reader.heaps.values().forEach(GlobalHeap::clear);
          file.letGo();
        };
    file.holdOpen();
    Optional<AnnData> table = Optional.empty();
    try {
      if (isTable(file.root(), path) && reader.node(file.root()) instanceof StoredNode.Group root) {
        table = Optional.of(ElementDecoder.decode(root, path, closer));
      }
      return table;
    } finally {
      if (table.isEmpty()) {
        closer.run();
      }
    }
  }

  private StoredNode node(Hdf5Node node) {
    GlobalHeap heap = heaps.computeIfAbsent(node.file(), GlobalHeap::new);
    return node.file()
        .with(
            node.path().isEmpty() ? "its root group" : node.path(),
            storage -> {
              Map<String, @Nullable Object> attributes =
                  new H5adAttributes(storage, heap).of(node.header());
              return node.isDataset()
                  ? new StoredNode.Array(attributes, values(node, heap, storage))
                  : new StoredNode.Group(
                      attributes,
                      () -> buffers.get(_ -> node.names()),
                      name -> buffers.get(_ -> node.child(name).map(this::node)));
            });
  }

  private Element values(Hdf5Node node, GlobalHeap heap, BoundedStorage storage) {
    String name = "The dataset " + node.path() + " in " + node.file().path();
    ByteBuffer space = node.header().find(ObjectHeader.DATASPACE, storage).orElseThrow().bytes();
    if (space.get(0) >= 2 && space.get(3) == 2) {
      return NoValue.NONE; // The null dataspace.
    }
    Dims shape = Dims.of(Hdf5Array.space(node.header(), storage).getDimensionsAsLong());
    StoredArrays.checkShape(name, shape);
    ItemType type = new ItemTypeParser(heap, name).parse(Hdf5Array.type(node.header(), storage));
    if (shape.volume() == 0) {
      return StoredArrays.empty(type, shape, name);
    }
    if (type instanceof ItemType.Numeric numeric) {
      return numbers(numeric.type(), shape, Hdf5Array.numbers(node, storage));
    }
    Hdf5Array bytes = Hdf5Array.bytes(node, type.bytes(), storage);
    // Rank 1 has its values' bytes side by side, so that a row is one value's worth of them.
    int unit = shape.rank() < 2 ? type.bytes() : 1;
    NumberArray raw = numbers(ValueType.UINT8, bytes.shape(), bytes);
    return StoredArrays.items(
        type,
        shape,
        raw.block()[0] / unit,
        (first, rows) -> {
          MemorySegment all = raw.rows(Rows.range(first * unit, (first + rows) * unit)).values();
          return all.elements(MemoryLayout.sequenceLayout(type.bytes(), ValueLayout.JAVA_BYTE))
              .toList();
        },
        name);
  }

  /** Values that lie in the file as they do in memory are read straight into their place. */
  private NumberArray numbers(ValueType type, Dims shape, Hdf5Array array) {
    NumberArray decoded = StoredArrays.numbers(type, shape, array, buffers);
    if (!array.isPlain()) {
      return decoded;
    }
    NumberArray plain =
        NumberArray.ofRuns(
            type,
            (first, into) -> buffers.use(each -> array.readPlain(first, into, each)),
            decoded.shape());
    return NumberArray.ofBoxes(
        type,
        plain.shape(),
        plain.block(),
        (min, size, into) -> (into.isNative() ? plain : decoded).read(min, size, into));
  }
}
