package org.ziggurat.format.hdf5.read;

import io.jhdf.object.message.DataSpace;
import io.jhdf.object.message.DataSpaceMessage;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArrayLimits;
import org.ziggurat.format.chunked.ArrayRegion;
import org.ziggurat.format.chunked.ChunkDecoder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.DecodeBuffers;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.Filter;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.format.chunked.StoredType;
import org.ziggurat.format.chunked.SumEstimator;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoredBytes;

/** A dataset's values. Its filters are looked at only when it is measured or read. */
public final class Hdf5Array implements ChunkedArray {
  private static final int SAMPLED_CHUNKS = 256;

  private record Header(
      Hdf5File file,
      String path,
      Dims shape,
      DataLayout layout,
      List<FilterInfo> filters,
      long fill) {}

  private final Header dataset;
  private final Dims shape;
  private final StoredType element;
  private final Supplier<ChunkDecoder> usualDecoder = new Lazy<>(() -> decoder(0));

  private Hdf5Array(Header dataset, Dims shape, StoredType element) {
    this.dataset = dataset;
    this.shape = shape;
    this.element = element;
  }

  static boolean couldBeImage(ObjectHeader header, BoundedStorage storage) {
    Dims shape = Dims.of(space(header, storage).getDimensionsAsLong());
    return shape.rank() >= 2 && shape.volume() != 0 && DataTypes.isNumeric(type(header, storage));
  }

  static Hdf5Array read(Hdf5File file, String path, ObjectHeader header, BoundedStorage storage) {
    Dims shape = Dims.of(space(header, storage).getDimensionsAsLong());
    return read(file, path, header, shape, element(file, path, header, storage), storage);
  }

  /** A dataset of numbers, in which a single value counts as one row. */
  static Hdf5Array numbers(Hdf5Node node, BoundedStorage storage) {
    return withRows(node, element(node.file(), node.path(), node.header(), storage), storage);
  }

  /** A dataset of any type, with the bytes of its values side by side along the last dimension. */
  static Hdf5Array bytes(Hdf5Node node, int valueBytes, BoundedStorage storage) {
    StoredType one = new StoredType(VoxelType.UINT8, 1, ByteOrder.LITTLE_ENDIAN);
    Header values =
        withRows(node, new StoredType(one.type(), valueBytes, one.order()), storage).dataset;
    int rank = values.shape.rank();
    Dims factors = Dims.of(rank, d -> d == rank - 1 ? valueBytes : 1);
    DataLayout layout = values.layout;
    Dims shape = values.shape.times(factors);
    layout =
        new DataLayout(
            layout.chunk().times(factors), layout.index(), layout.plainEdges(), layout.inHeader());
    return new Hdf5Array(
        new Header(values.file, values.path, shape, layout, values.filters, 0), shape, one);
  }

  private static Hdf5Array withRows(Hdf5Node node, StoredType element, BoundedStorage storage) {
    Dims shape = Dims.of(space(node.header(), storage).getDimensionsAsLong());
    return read(
        node.file(),
        node.path(),
        node.header(),
        shape.rank() == 0 ? Dims.of(1) : shape,
        element,
        storage);
  }

  private static StoredType element(
      Hdf5File file, String path, ObjectHeader header, BoundedStorage storage) {
    return DataTypes.element(type(header, storage))
        .orElseThrow(
            () ->
                ZigguratException.unsupported(
                    nameOf(file, path), "a type other than plain integers and floats"));
  }

  private static Hdf5Array read(
      Hdf5File file,
      String path,
      ObjectHeader header,
      Dims shape,
      StoredType element,
      BoundedStorage storage) {
    String name = nameOf(file, path);
    if (header.has(ObjectHeader.EXTERNAL_FILES)) {
      throw ZigguratException.unsupported(name, "storage in external raw files");
    }
    DataSpace space = space(header, storage);
    ArrayLimits.checkShapes(name, shape, shape, element);
    FieldReader message =
        storage.fields(header.find(ObjectHeader.LAYOUT, storage).orElseThrow().bytes());
    DataLayout layout =
        DataLayout.parse(message, name, shape, Dims.of(space.getMaxSizes()), element);
    List<FilterInfo> filters =
        header
            .find(ObjectHeader.FILTERS, storage)
            .map(entry -> entry.parse(FilterPipelineMessage.class, storage).getFilters())
            .orElse(List.of());
    long fill =
        fillValue(header, storage)
            .map(bytes -> element.getBits(MemorySegment.ofBuffer(bytes), 0))
            .orElse(0L);
    return new Hdf5Array(new Header(file, path, shape, layout, filters, fill), shape, element);
  }

  static DataSpace space(ObjectHeader header, BoundedStorage storage) {
    return header
        .find(ObjectHeader.DATASPACE, storage)
        .orElseThrow()
        .parse(DataSpaceMessage.class, storage)
        .getDataSpace();
  }

  static ByteBuffer type(ObjectHeader header, BoundedStorage storage) {
    return header.find(ObjectHeader.DATATYPE, storage).orElseThrow().bytes();
  }

  private static Optional<ByteBuffer> fillValue(ObjectHeader header, BoundedStorage storage) {
    Optional<FieldReader> value =
        header
            .find(ObjectHeader.FILL_VALUE, storage)
            .map(entry -> storage.fields(entry.bytes()))
            .filter(
                in -> in.nextByte() < 3 ? in.skip(2).nextByte() != 0 : (in.nextByte() & 0x20) != 0)
            .or(
                () ->
                    header
                        .find(ObjectHeader.OLD_FILL_VALUE, storage)
                        .map(entry -> storage.fields(entry.bytes())));
    return value
        .map(in -> in.take(Math.max(0, (int) in.number(4))))
        .filter(ByteBuffer::hasRemaining);
  }

  /** The start of this array, for a format that pads its datasets. */
  Hdf5Array cutTo(Dims size) {
    if (!size.fitsIn(shape) || size.stream().anyMatch(length -> length < 1)) {
      throw ZigguratException.damaged(
          name(), "a shape of (" + shape + ") cannot hold an image of (" + size + ")");
    }
    return new Hdf5Array(dataset, size, element);
  }

  /** The same bits, as uint16 if they are stored as int16. */
  public Hdf5Array unsignedIf16Bit() {
    return type() == VoxelType.INT16
        ? new Hdf5Array(dataset, shape, new StoredType(VoxelType.UINT16, 2, element.order()))
        : this;
  }

  @Override
  public Dims shape() {
    return shape;
  }

  @Override
  public VoxelType type() {
    return element.type();
  }

  @Override
  public Dims block() {
    return usualDecoder.get().block();
  }

  @Override
  public long storedBytes() {
    Dims grid = shape.ceilDiv(dataset.layout.chunk());
    return dataset.file.with(
        indexName(),
        storage ->
            SumEstimator.sum(
                grid.volume(),
                SAMPLED_CHUNKS,
                i ->
                    dataset
                        .layout
                        .index()
                        .find(grid.positionOf(i), storage)
                        .map(ChunkIndex.Place::size)
                        .orElse(0L)));
  }

  @Override
  public long readerBytes() {
    return usualDecoder.get().readerBytes();
  }

  @Override
  public void read(ArrayRegion region, DecodeBuffers buffers) {
    dataset.file.with(
        indexName(),
        storage -> {
          region.forEachCell(
              dataset.layout.chunk(), (index, part) -> readChunk(index, part, storage, buffers));
          return region;
        });
  }

  /** Whether each chunk holds whole rows, and holds them as they lie in memory. */
  boolean isPlain() {
    Dims chunk = dataset.layout.chunk();
    return dataset.filters.isEmpty()
        && dataset.layout.inHeader().isEmpty()
        && !element.isHalfFloat()
        && (element.bytes() == 1 || element.order() == ByteOrder.LITTLE_ENDIAN)
        && IntStream.range(1, shape.rank()).allMatch(d -> chunk.get(d) == shape.get(d));
  }

  /** Reads the values from an index on, of a dataset that {@link #isPlain}. */
  void readPlain(long first, MemorySegment into, DecodeBuffers buffers) {
    long chunkBytes = dataset.layout.chunk().volume() * element.bytes();
    dataset.file.with(
        indexName(),
        storage -> {
          for (long done = 0; done < into.byteSize(); ) {
            long at = first * element.bytes() + done;
            MemorySegment part =
                into.asSlice(done, Math.min(into.byteSize() - done, chunkBytes - at % chunkBytes));
            Dims index = Dims.of(shape.rank(), d -> d == 0 ? at / chunkBytes : 0);
            ChunkIndex.Place place = dataset.layout.index().find(index, storage).orElse(null);
            for (long i = 0; place == null && i < part.byteSize() / element.bytes(); i++) {
              type().setBits(part, i, dataset.fill);
            }
            if (place != null) {
              StoredBytes chunk =
                  storage
                      .range(place.address(), place.size())
                      .filter(bytes -> bytes.size() == chunkBytes)
                      .orElseThrow(
                          () ->
                              ZigguratException.damaged(
                                  name(), "a chunk is cut, or lies outside the file"));
              buffers.metered(chunk).read(at % chunkBytes, part);
            }
            done += part.byteSize();
          }
          return into;
        });
  }

  private void readChunk(
      Dims index, ArrayRegion part, BoundedStorage storage, DecodeBuffers buffers) {
    Optional<ChunkIndex.Place> found = dataset.layout.index().find(index, storage);
    if (found.isEmpty()) {
      part.fill(dataset.fill);
      return;
    }
    ChunkIndex.Place place = found.get();
    Dims corner = index.times(dataset.layout.chunk());
    String name = "The chunk at " + corner + " of " + dataset.path + " in " + dataset.file.path();
    StoredBytes bytes =
        dataset
            .layout
            .inHeader()
            .map(StoredBytes::of)
            .or(() -> storage.range(place.address(), place.size()))
            .orElseThrow(() -> ZigguratException.damaged(name, "it lies outside the file"));
    boolean plainEdge =
        dataset.layout.plainEdges() && !corner.plus(dataset.layout.chunk()).fitsIn(dataset.shape);
    int skipped = plainEdge ? -1 : place.skippedFilters();
    (skipped == 0 ? usualDecoder.get() : decoder(skipped))
        .read(buffers.metered(bytes), name, part, buffers);
  }

  /** A chunk may leave out the filters that would not have shrunk it; each has a bit. */
  private ChunkDecoder decoder(int skipped) {
    List<Filter> filters = new ArrayList<>();
    for (int i = 0; i < dataset.filters.size(); i++) {
      if (((skipped >>> i) & 1) == 0) {
        filters.addAll(
            Hdf5Filters.of(
                dataset.filters.get(i), element, dataset.layout.chunk().volume(), name()));
      }
    }
    return ChunkDecoder.of(name(), dataset.layout.chunk(), element, filters, 0);
  }

  private String name() {
    return nameOf(dataset.file, dataset.path);
  }

  private String indexName() {
    return "the chunk index of " + dataset.path;
  }

  private static String nameOf(Hdf5File file, String path) {
    return "The dataset " + path + " in " + file.path();
  }
}
