package org.ziggurat.app.objects;

import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;

/** The columns that were used last, up to a size. Any thread may ask. */
public final class ColumnCache {
  private static final long MOST_BYTES = 256L << 20;

  /** More than fit a screen, so that those in view never push each other out. */
  private static final int FEWEST_COLUMNS = 32;

  private final SequencedMap<ObjectColumn, ColumnValues> kept =
      new LinkedHashMap<>(FEWEST_COLUMNS, 0.75f, true);
  private long bytes;

  public synchronized Optional<ColumnValues> find(ObjectColumn column) {
    return Optional.ofNullable(kept.get(column));
  }

  /** Reads the column unless it is kept. Only one thread may call this. */
  public ColumnValues read(ObjectColumn column) {
    return find(column).orElseGet(() -> keep(column, column.read()));
  }

  private synchronized ColumnValues keep(ObjectColumn column, ColumnValues values) {
    kept.put(column, values);
    bytes += values.bytes();
    while (bytes > MOST_BYTES && kept.size() > FEWEST_COLUMNS) {
      bytes -= kept.pollFirstEntry().getValue().bytes();
    }
    return values;
  }
}
