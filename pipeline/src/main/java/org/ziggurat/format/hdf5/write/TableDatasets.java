package org.ziggurat.format.hdf5.write;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.ziggurat.codec.encode.Encoder;
import org.ziggurat.format.anndata.ArrayChunks;
import org.ziggurat.format.anndata.TableWriting;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.onefile.Bytes;
import org.ziggurat.format.onefile.Tail;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Compression;
import org.ziggurat.storage.Store;
import org.ziggurat.table.Element;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.RecordArray;
import org.ziggurat.table.Rows;
import org.ziggurat.table.TextArray;
import org.ziggurat.table.ValueType;
import org.ziggurat.util.ParallelLoop;

/** Writes the values of a table's arrays: in one piece, or in deflated chunks. */
final class TableDatasets {
  /** A smaller array would grow by the node of its chunks' index. */
  private static final long SMALLEST_DEFLATED = 4096;

  private final Store.Editor file;
  private final Tail tail;
  private final GlobalHeapWriter heap;
  private final TableWriting writing;

  TableDatasets(Store.Editor file, Tail tail, GlobalHeapWriter heap, TableWriting writing) {
    this.file = file;
    this.tail = tail;
    this.heap = heap;
    this.writing = writing;
  }

  /** Fills the start of a buffer with the part of a chunk that lies inside its array. */
  private interface ChunkFiller {
    void fill(long number, MemorySegment into);
  }

  /**
   * The values of one dataset.
   *
   * @param hasText whether filling a chunk adds to the heap, which only one thread may do
   */
  private record Values(
      Bytes type, int valueBytes, ArrayChunks chunks, boolean hasText, ChunkFiller filler) {
    long chunkBytes() {
      return chunks.chunk().volume() * valueBytes;
    }

    long bytes() {
      return chunks.shape().volume() * valueBytes;
    }
  }

  /** Gives the dataset's header, which has no attributes yet. */
  Header write(Element array) {
    Values values =
        switch (array) {
          case NumberArray numbers -> {
            ArrayChunks chunks = ArrayChunks.of(numbers);
            yield new Values(
                DataTypeMessages.of(numbers.type()),
                numbers.type().bytes(),
                chunks,
                false,
                (number, into) -> chunks.read(numbers, number, into));
          }
          case TextArray texts -> {
            ArrayChunks chunks = ArrayChunks.of(texts);
            yield new Values(
                DataTypeMessages.text(),
                DataTypeMessages.TEXT_BYTES,
                chunks,
                true,
                (number, into) ->
                    put(chunks.read(texts, number), DataTypeMessages.TEXT_BYTES, into));
          }
          case RecordArray records -> records(records);
          default -> null;
        };
    if (values == null) {
      return new Header().empty(DataTypeMessages.of(ValueType.FLOAT32));
    }
    return writing.compression().codec() == Compression.Codec.NONE
            || values.bytes() < SMALLEST_DEFLATED
        ? contiguous(values)
        : deflated(values);
  }

  private Values records(RecordArray records) {
    List<Element> fields = records.fields().names().stream().map(records.fields()::get).toList();
    int stride = fields.stream().mapToInt(DataTypeMessages::bytes).sum();
    ArrayChunks chunks = ArrayChunks.ofRecords(records.rowCount(), stride);
    ChunkFiller filler =
        (number, into) -> {
          long first = chunks.min(number).get(0);
          int count = (int) chunks.size(number).get(0);
          long offset = 0;
          for (Element field : fields) {
            int bytes = DataTypeMessages.bytes(field);
            if (field instanceof NumberArray numbers) {
              MemorySegment values = numbers.rows(Rows.range(first, first + count)).values();
              for (long row = 0; row < count; row++) {
                MemorySegment.copy(values, row * bytes, into, row * stride + offset, bytes);
              }
            } else {
              put(((TextArray) field).read(first, count), stride, into.asSlice(offset));
            }
            offset += bytes;
          }
        };
    return new Values(DataTypeMessages.of(records.fields()), stride, chunks, true, filler);
  }

  private void put(List<String> texts, int stride, MemorySegment into) {
    ByteBuffer references = into.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < texts.size(); i++) {
      heap.add(texts.get(i), references.position(i * stride));
    }
  }

  private Header contiguous(Values values) {
    ArrayChunks chunks = values.chunks;
    long address = values.bytes() == 0 ? Tree.UNDEFINED : tail.reserve(values.bytes());
    ParallelLoop.run(
        chunks.count(),
        threads(values),
        loop -> {
          try (Arena arena = Arena.ofConfined()) {
            MemorySegment buffer = arena.allocate(values.chunkBytes(), 64);
            for (long number = loop.next(); number >= 0; number = loop.next()) {
              values.filler.fill(number, buffer);
              scatter(values, number, buffer, address);
              writing.progress().accept(chunks.size(number).volume());
            }
          }
        });
    return new Header()
        .contiguous(values.type, chunks.shape().stream().toArray(), address, values.bytes());
  }

  /** Writes a chunk as the fewest runs of the dataset's bytes. */
  private void scatter(Values values, long number, MemorySegment buffer, long address) {
    Dims shape = values.chunks.shape();
    Dims min = values.chunks.min(number);
    Dims size = values.chunks.size(number);
    int cut =
        IntStream.range(0, shape.rank()).filter(d -> size.get(d) < shape.get(d)).max().orElse(0);
    Dims runs = Dims.of(shape.rank(), d -> d < cut ? size.get(d) : 1);
    Dims strides = shape.strides(values.valueBytes);
    long runBytes = size.volume() / runs.volume() * values.valueBytes;
    for (long run = 0; run < runs.volume(); run++) {
      file.write(
          address + min.plus(runs.positionOf(run)).dot(strides),
          buffer.asSlice(run * runBytes, runBytes));
    }
  }

  /** Chunks are stored in their order, so the file does not depend on the threads. */
  private Header deflated(Values values) {
    ArrayChunks chunks = values.chunks;
    long bytes = values.chunkBytes();
    long[] addresses = new long[Math.toIntExact(chunks.count())];
    int[] sizes = new int[addresses.length];
    ParallelLoop.run(
        chunks.count(),
        threads(values),
        loop -> {
          try (Arena arena = Arena.ofConfined();
              Encoder encoder =
                  Encoder.withZlib(writing.compression(), VoxelType.UINT8, bytes, arena)) {
            MemorySegment buffer = arena.allocate(bytes, 64);
            for (long next = loop.next(); next >= 0; next = loop.next()) {
              int number = (int) next;
              values.filler.fill(number, buffer);
              chunks.pad(number, values.valueBytes, buffer);
              MemorySegment encoded = encoder.encode(buffer);
              sizes[number] = (int) encoded.byteSize();
              loop.inTurn(
                  number,
                  () -> {
                    addresses[number] = tail.reserve(encoded.byteSize());
                    file.write(addresses[number], encoded);
                  });
              writing.progress().accept(chunks.size(number).volume());
            }
          }
        });
    Tree tree = new Tree(tail, Tree.Kind.CHUNKS);
    for (int number = 0; number < addresses.length; number++) {
      tree.add(key(sizes[number], chunks.min(number), 0), addresses[number]);
    }
    long root = tree.finish(key(0, chunks.grid().times(chunks.chunk()), values.valueBytes));
    return new Header()
        .chunked(
            values.type,
            values.valueBytes,
            chunks.shape().stream().toArray(),
            chunks.chunk().stream().toArray(),
            root)
        .deflated(writing.compression().level());
  }

  private int threads(Values values) {
    return values.hasText ? 1 : writing.threadsFor(values.chunkBytes());
  }

  /** A chunk's stored size, the filters that it skipped, and its corner down to a value's bytes. */
  private static byte[] key(int storedBytes, Dims corner, int withinValue) {
    return new Bytes()
        .put(4, storedBytes, 0)
        .put(8, corner.stream().toArray())
        .put(8, withinValue)
        .toArray();
  }
}
