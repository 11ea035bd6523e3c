package org.ziggurat.format.anndata;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArrayRegion;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.format.chunked.StoredType;
import org.ziggurat.image.VoxelType;
import org.ziggurat.table.Element;
import org.ziggurat.table.Mapping;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.RecordArray;
import org.ziggurat.table.TextArray;
import org.ziggurat.table.ValueType;

/** Presents the arrays of HDF5 and Zarr as a table's. An array of rank 0 is stored as one row. */
public final class StoredArrays {
  private static final long LARGEST_RECORD_ARRAY = 1L << 30;
  private static final int LARGEST_TEXT_ROW = 1 << 24;

  private StoredArrays() {}

  /** Gives the bytes of each value of some whole rows, on the heap. */
  public interface ItemReader {
    List<MemorySegment> read(long firstRow, int rows);
  }

  /** Refuses a shape that no array has, before anything is computed from it. */
  public static void checkShape(Object name, Dims shape) {
    Dims filled = Dims.of(shape.rank(), d -> shape.get(d) == 0 ? 1 : shape.get(d));
    if (shape.stream().anyMatch(size -> size < 0) || filled.volume() > 1L << 46) {
      throw ZigguratException.damaged(name, "it states a shape of (" + shape + ")");
    }
  }

  /** An array without values, which needs no storage. */
  public static Element empty(ItemType type, Dims shape, Object name) {
    return type instanceof ItemType.Numeric numbers
        ? NumberArray.of(numbers.type(), MemorySegment.NULL, shape.stream().toArray())
        : items(type, shape, 1, (_, _) -> List.of(), name);
  }

  public static NumberArray numbers(
      ValueType type, Dims shape, ChunkedArray array, TableBuffers buffers) {
    NumberArray.BoxReader reader =
        (min, size, into) -> {
          Dims from = min.length == 0 ? Dims.of(0) : Dims.of(min);
          Dims box = min.length == 0 ? Dims.of(1) : Dims.of(size);
          // Readers of images give a 16-bit float as a 32-bit one, which holds it exactly.
          float[] widened =
              new float[type == ValueType.FLOAT16 ? Math.toIntExact(box.volume()) : 0];
          MemorySegment target = widened.length > 0 ? MemorySegment.ofArray(widened) : into;
          buffers.use(each -> array.read(region(array, from, box, target), each));
          for (int i = 0; i < widened.length; i++) {
            type.setDouble(into, i, widened[i]);
          }
        };
    long[] block = Arrays.copyOf(array.block().stream().toArray(), shape.rank());
    return NumberArray.ofBoxes(type, shape.stream().toArray(), block, reader);
  }

  /** The region that fills some memory with whole rows. */
  public static ArrayRegion rows(ChunkedArray array, long first, long count, MemorySegment into) {
    Dims shape = array.shape();
    return region(
        array,
        Dims.of(shape.rank(), d -> d == 0 ? first : 0),
        Dims.of(shape.rank(), d -> d == 0 ? count : shape.get(d)),
        into);
  }

  private static ArrayRegion region(ChunkedArray array, Dims min, Dims size, MemorySegment into) {
    return new ArrayRegion(min, size, into, array.type(), 0, size.strides(1));
  }

  /** An array of strings, or one of records, which is read whole when a field is first read. */
  public static Element items(
      ItemType type, Dims shape, long blockRows, ItemReader reader, Object name) {
    long rows = shape.rank() == 0 ? 1 : shape.get(0);
    if (type instanceof ItemType.Text text) {
      if (shape.stream().skip(1).reduce(1, (a, b) -> a * b) > LARGEST_TEXT_ROW) {
        throw unsupported(name, "rows of over " + LARGEST_TEXT_ROW + " strings");
      }
      return TextArray.ofRows(
          shape.stream().toArray(),
          blockRows,
          (first, count) -> reader.read(first, count).stream().map(text.decoder()).toList());
    }
    if (shape.rank() != 1 || rows > LARGEST_RECORD_ARRAY / type.bytes()) {
      throw unsupported(name, "records that are no list of at most 1 GiB");
    }
    Supplier<List<MemorySegment>> records = new Lazy<>(() -> reader.read(0, (int) rows));
    Map<String, Element> fields = new LinkedHashMap<>();
    for (ItemType.Member member : ((ItemType.Compound) type).members()) {
      LongFunction<MemorySegment> item =
          row -> records.get().get((int) row).asSlice(member.offset(), member.type().bytes());
      fields.put(
          member.name(),
          switch (member.type()) {
            case ItemType.Text text ->
                TextArray.of(rows, row -> text.decoder().apply(item.apply(row)));
            case ItemType.Numeric numbers -> field(numbers, rows, item);
            case ItemType.Compound _ -> throw unsupported(name, "records inside records");
          });
    }
    return new RecordArray(rows, Mapping.of(fields));
  }

  private static NumberArray field(
      ItemType.Numeric numbers, long rows, LongFunction<MemorySegment> item) {
    VoxelType bits = numbers.type().bits();
    StoredType stored = new StoredType(bits, bits.bytes(), numbers.order());
    return NumberArray.ofRuns(
        numbers.type(),
        (first, into) -> {
          for (long i = 0; i < into.byteSize() / bits.bytes(); i++) {
            bits.setBits(into, i, stored.getBits(item.apply(first + i), 0));
          }
        },
        rows);
  }

  /** The table is sound, but uses a feature that Ziggurat lacks. */
  public static ZigguratException unsupported(Object name, String feature) {
    return new ZigguratException(
        name
            + " uses "
            + feature
            + ", which Ziggurat cannot read; change or remove that with anndata first.");
  }
}
