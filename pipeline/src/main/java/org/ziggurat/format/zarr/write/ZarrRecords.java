package org.ziggurat.format.zarr.write;

import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.ziggurat.table.Column;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.RecordArray;
import org.ziggurat.table.Rows;
import org.ziggurat.table.TextArray;

/** Records of a fixed size, in which each string has room for its field's longest, in UTF-32. */
record ZarrRecords(List<Field> fields) {
  private static final int PIECE_ROWS = 1 << 15;

  /** A field's values are a {@link NumberArray} or a {@link TextArray}. */
  record Field(String name, Column values, int bytes) {}

  static ZarrRecords of(RecordArray records) {
    List<Field> fields = new ArrayList<>();
    for (String name : records.fields().names()) {
      Column values = records.fields().get(name, Column.class);
      int bytes =
          values instanceof NumberArray numbers
              ? numbers.type().bytes()
              : 4 * longest((TextArray) values);
      fields.add(new Field(name, values, bytes));
    }
    return new ZarrRecords(fields);
  }

  private static int longest(TextArray texts) {
    int longest = 1;
    for (long first = 0; first < texts.rowCount(); first += PIECE_ROWS) {
      for (String text : texts.read(first, (int) Math.min(PIECE_ROWS, texts.rowCount() - first))) {
        longest = Math.max(longest, text.codePointCount(0, text.length()));
      }
    }
    return longest;
  }

  int bytes() {
    return fields.stream().mapToInt(Field::bytes).sum();
  }

  void fill(long first, int count, MemorySegment into) {
    long stride = bytes();
    into.fill((byte) 0);
    long offset = 0;
    for (Field field : fields) {
      if (field.values instanceof NumberArray numbers) {
        MemorySegment values = numbers.rows(Rows.range(first, first + count)).values();
        for (long row = 0; row < count; row++) {
          MemorySegment.copy(values, row * field.bytes, into, row * stride + offset, field.bytes);
        }
      } else {
        List<String> texts = ((TextArray) field.values).read(first, count);
        for (int row = 0; row < count; row++) {
          byte[] text = texts.get(row).getBytes(StandardCharsets.UTF_32LE);
          into.asSlice(row * stride + offset).copyFrom(MemorySegment.ofArray(text));
        }
      }
      offset += field.bytes;
    }
  }
}
