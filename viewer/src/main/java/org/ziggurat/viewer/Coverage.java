package org.ziggurat.viewer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.viewer.geometry.Plane;

/** Which cells of a region have been written, for the viewer to tint. Thread-safe. */
public final class Coverage {
  private static final long MOST_COUNTERS = 1 << 21;

  private final Box region;
  private final Coords cell;
  private final Coords cells;
  private final Coords group;
  private final Coords groups;
  private final AtomicIntegerArray counts;

  /** Covers a region with cells that start at its corner. None is marked. */
  public Coverage(Box region, Coords cell) {
    this.region = region;
    this.cell = cell;
    cells = region.shape().ceilDiv(cell);
    // All channels of a place share a counter, as do its neighbours in a very large image.
    Coords merged = Coords.ONES.with(Axis.C, cells.c());
    while (cells.ceilDiv(merged).volume() > MOST_COUNTERS) {
      Coords left = cells.ceilDiv(merged);
      Axis longest = Collections.max(Axis.ALL, Comparator.comparingLong(left::get));
      merged = merged.with(longest, 2 * merged.get(longest));
    }
    group = merged;
    groups = cells.ceilDiv(group);
    counts = new AtomicIntegerArray((int) groups.volume());
  }

  private Coverage(Coverage other, Box region) {
    this.region = region;
    cell = other.cell;
    cells = other.cells;
    group = other.group;
    groups = other.groups;
    counts = other.counts;
  }

  /** A view of the same marks, with the region's corner at another place. */
  public Coverage movedTo(Coords corner) {
    return new Coverage(this, Box.at(corner, region.shape()));
  }

  /** Marks the cell at a position relative to the region's corner. Mark each cell only once. */
  public void mark(Coords position) {
    counts.incrementAndGet((int) groups.indexOf(position.floorDiv(cell).floorDiv(group)));
  }

  /** The parts of a slice that are marked in all channels, or else in only some. */
  List<Box> marked(Plane plane, Coords position, boolean wholly) {
    Coords size = cell.times(group);
    Coords at = position.minus(region.min()).floorDiv(size);
    Box slice =
        Box.of(groups)
            .with(Axis.T, at.t(), at.t() + 1)
            .with(plane.depth(), at.get(plane.depth()), at.get(plane.depth()) + 1)
            .intersect(Box.of(groups));
    List<Box> boxes = new ArrayList<>();
    for (Coords index : slice.positions()) {
      long count = counts.get((int) groups.indexOf(index));
      if (count > 0
          && wholly == (count >= Box.cell(index, group).intersect(Box.of(cells)).volume())) {
        append(boxes, Box.cell(index, size).translate(region.min()).intersect(region), plane);
      }
    }
    return boxes;
  }

  private static void append(List<Box> boxes, Box box, Plane plane) {
    Axis across = plane.across();
    if (!boxes.isEmpty()) {
      Box last = boxes.getLast();
      if (last.min().with(across, last.max().get(across)).equals(box.min())) {
        boxes.set(boxes.size() - 1, new Box(last.min(), box.max()));
        return;
      }
    }
    boxes.add(box);
  }
}
