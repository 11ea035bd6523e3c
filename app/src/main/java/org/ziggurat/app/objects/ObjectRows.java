package org.ziggurat.app.objects;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.DataFrame;
import org.ziggurat.table.Matrix;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.Rows;

/**
 * The rows of a table that describe the objects of one mask. It finds an object's row and a row's
 * object on any thread, from what it has read into memory.
 */
public final class ObjectRows {
  private final AnnData table;
  private final List<ObjectColumn> columns;
  private final int[] rows;
  private final long[] labels;
  private final long[] times;

  /** An open-addressed table of rows plus one, by time point and label. */
  private final int[] slots;

  /**
   * Reads the labels.
   *
   * @param rows those of the table that are of this mask, in order
   */
  ObjectRows(AnnData table, long[] labels, int[] rows) {
    this.table = table;
    this.labels = labels;
    this.rows = rows;
    columns = ObjectColumn.allOf(table);
    times =
        table.obs().names().contains("time")
                && table.obs().column("time") instanceof NumberArray points
                && table.obs().names().contains("voxel_count")
            ? points.toLongs()
            : new long[0];
    slots = new int[Integer.highestOneBit(rows.length + 1) * 4];
    for (int row : rows) {
      slots[slotOf(timeOf(row), labels[row])] = row + 1;
    }
  }

  /** The rows of a table that has just been measured. */
  public static ObjectRows of(AnnData measured) {
    long[] labels = ((NumberArray) measured.obs().column("label")).toLongs();
    return new ObjectRows(measured, labels, IntStream.range(0, labels.length).toArray());
  }

  private int slotOf(long time, long label) {
    int mask = slots.length - 1;
    long hash = (label + time * 0x632BE59BD9B4E019L) * 0x9E3779B97F4A7C15L;
    int slot = (int) (hash >>> Long.numberOfLeadingZeros(mask));
    while (slots[slot] != 0
        && (labels[slots[slot] - 1] != label || timeOf(slots[slot] - 1) != time)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  public List<ObjectColumn> columns() {
    return columns;
  }

  public int count() {
    return rows.length;
  }

  /** The rows in the table's own order. The array must not be changed. */
  public int[] unsorted() {
    return rows;
  }

  public int[] sortedBy(ColumnValues values, boolean isDescending) {
    return values.sorted(rows, isDescending);
  }

  /** Negative if the object has no row. */
  public int rowOf(long time, long label) {
    return slots[slotOf(times.length == 0 ? 0 : time, label)] - 1;
  }

  public long labelOf(int row) {
    return labels[row];
  }

  public long timeOf(int row) {
    return times.length == 0 ? 0 : times[row];
  }

  /** Reads where an object lies: its bounding box, else the voxel of its centre, else nothing. */
  public Optional<Box> locate(int row, ImageInfo mask) {
    DataFrame obs = table.obs();
    Box box = Box.at(Coords.ZEROS.with(Axis.T, timeOf(row)), Coords.ONES);
    if (obs.names().containsAll(List.of("bbox_min_x", "bbox_max_x"))) {
      for (Axis axis : Axis.SPATIAL) {
        long from = side(obs, "bbox_min_" + axis.letter(), row);
        box = box.with(axis, from, Math.max(from + 1, side(obs, "bbox_max_" + axis.letter(), row)));
      }
      return Optional.of(box);
    }
    if (!table.obsm().has("spatial") || !(table.obsm().get("spatial") instanceof Matrix centres)) {
      return Optional.empty();
    }
    double[] centre = centres.rows(Rows.list(row)).toDense().toDoubles();
    for (int index = 0; index < Math.min(3, centre.length); index++) {
      Axis axis = Axis.SPATIAL.get(2 - index);
      Spacing spacing = mask.calibration().get(axis);
      long voxel = Math.round((centre[index] - spacing.origin()) / spacing.step());
      box = box.with(axis, voxel, voxel + 1);
    }
    return Optional.of(box).filter(mask.bounds()::contains);
  }

  private static long side(DataFrame obs, String name, int row) {
    return obs.names().contains(name) && obs.column(name) instanceof NumberArray numbers
        ? numbers.rows(Rows.list(row)).toLongs()[0]
        : 0;
  }
}
