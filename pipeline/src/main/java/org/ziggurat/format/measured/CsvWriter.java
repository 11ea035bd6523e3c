package org.ziggurat.format.measured;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.ziggurat.format.anndata.TableWriting;
import org.ziggurat.measure.ObjectTable;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.Categorical;
import org.ziggurat.table.Column;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.TextArray;
import org.ziggurat.table.ValueType;
import org.ziggurat.util.ParallelLoop;

/** Writes a measured table as CSV in UTF-8, with a row for each object and without the contacts. */
public final class CsvWriter {
  /** About how many values one thread formats at a time. */
  private static final int BATCH_VALUES = 1 << 15;

  /**
   * Neighbouring columns that come from one array.
   *
   * @param texts for a column of codes, the cell of each; otherwise empty
   */
  private record Columns(NumberArray values, List<String> texts) {
    long[] withRows(long rows, long columns) {
      return values.shape().length == 1 ? new long[] {rows} : new long[] {rows, columns};
    }
  }

  private final List<String> header = new ArrayList<>();
  private final List<Columns> columns = new ArrayList<>();

  private CsvWriter(AnnData table) {
    for (String name : table.obs().names()) {
      header.add(name);
      columns.add(
          table.obs().column(name) instanceof Categorical names
              ? new Columns(names.codes(), cells(names.categories()))
              : new Columns((NumberArray) table.obs().column(name), List.of()));
    }
    NumberArray centroids = table.obsm().get(ObjectTable.CENTROID, NumberArray.class);
    add("centroid_", List.of("x", "y", "z").subList(0, (int) centroids.columnCount()), centroids);
    List<String> channels = ((TextArray) table.var().index()).toList();
    add("mean_", channels, (NumberArray) table.x().orElseThrow());
    for (String layer : table.layers().names()) {
      add(layer + "_", channels, table.layers().get(layer, NumberArray.class));
    }
  }

  private void add(String prefix, List<String> names, NumberArray values) {
    names.forEach(name -> header.add(cell(prefix + name)));
    columns.add(new Columns(values, List.of()));
  }

  private static List<String> cells(Column texts) {
    return ((TextArray) texts).toList().stream().map(CsvWriter::cell).toList();
  }

  /** A spreadsheet would run text that starts like a formula, unless an apostrophe leads it. */
  private static String cell(String text) {
    String safe = text.matches("(?s)\\s*[-=+@].*") ? "'" + text : text;
    return safe.matches("[^\",;\\t\\r\\n]*") ? safe : '"' + safe.replace("\"", "\"\"") + '"';
  }

  /** Gives the file to a consumer in pieces, in order. */
  public static void write(AnnData table, TableWriting writing, Consumer<byte[]> file) {
    CsvWriter writer = new CsvWriter(table);
    file.accept((String.join(",", writer.header) + "\n").getBytes(UTF_8));
    long batch = Math.max(1, BATCH_VALUES / writer.header.size());
    ParallelLoop.run(
        Math.ceilDiv(table.rowCount(), batch),
        writing.threads(),
        loop -> {
          for (long step = loop.next(); step >= 0; step = loop.next()) {
            long rows = Math.min(batch, table.rowCount() - step * batch);
            byte[] lines = writer.lines(step * batch, rows);
            writing.progress().accept(rows * writer.header.size());
            loop.inTurn(step, () -> file.accept(lines));
          }
        });
  }

  private byte[] lines(long first, long rows) {
    try (Arena arena = Arena.ofConfined()) {
      List<MemorySegment> read = new ArrayList<>();
      for (Columns each : columns) {
        long width = each.values.columnCount();
        read.add(arena.allocate(rows * width * each.values.type().bytes(), 8));
        each.values.read(each.withRows(first, 0), each.withRows(rows, width), read.getLast());
      }
      StringBuilder text = new StringBuilder();
      for (long row = 0; row < rows; row++) {
        for (int index = 0; index < columns.size(); index++) {
          append(columns.get(index), read.get(index), row, text);
        }
        text.setCharAt(text.length() - 1, '\n');
      }
      return text.toString().getBytes(UTF_8);
    }
  }

  /** NaN leaves its cell empty. */
  private static void append(Columns of, MemorySegment values, long row, StringBuilder text) {
    ValueType type = of.values.type();
    long width = of.values.columnCount();
    for (long index = row * width; index < (row + 1) * width; index++) {
      String cell =
          of.texts.isEmpty()
              ? type.getText(values, index)
              : of.texts.get((int) type.getLong(values, index));
      text.append(cell == null ? "" : cell).append(',');
    }
  }
}
