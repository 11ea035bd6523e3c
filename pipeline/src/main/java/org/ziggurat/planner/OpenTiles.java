package org.ziggurat.planner;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * The tiles that hold a buffer: a step has touched them, and they are not yet written. The engine
 * tracks its tiles with this class, and the planner finds a read order's memory by a dry run of it,
 * so the two cannot disagree. Not thread-safe.
 */
public final class OpenTiles {
  private final Stage stage;
  private final List<Coords> shapes = new ArrayList<>();
  private final List<Map<Coords, Tile>> open = new ArrayList<>();

  public OpenTiles(Stage stage) {
    this.stage = stage;
    for (int level = stage.first(); level < stage.end(); level++) {
      shapes.add(stage.tile(level));
      open.add(new HashMap<>());
    }
  }

  /**
   * Opens the tiles that a step touches, and all the coarser ones that they will be reduced into.
   *
   * @param onOpened is given each tile that was not open yet
   * @return the first level's tiles, with x fastest
   */
  public List<Tile> open(Box step, Consumer<Tile> onOpened) {
    List<Tile> touched = new ArrayList<>();
    for (Coords index : step.cells(shapes.getFirst()).positions()) {
      touched.add(open(stage.first(), index, onOpened));
    }
    return touched;
  }

  private Tile open(int level, Coords index, Consumer<Tile> onOpened) {
    int depth = level - stage.first();
    Tile tile = open.get(depth).get(index);
    if (tile == null) {
      Box box = Box.cell(index, shapes.get(depth)).intersect(stage.bounds(level));
      Tile parent = null;
      if (level + 1 < stage.end()) {
        Coords reduced = box.min().floorDiv(stage.pyramid().step(level));
        parent = open(level + 1, reduced.floorDiv(shapes.get(depth + 1)), onOpened);
      }
      tile = new Tile(level, index, box, parent);
      open.get(depth).put(index, tile);
      onOpened.accept(tile);
    }
    return tile;
  }

  /** Notes that a step has been read into its tiles, and reports those that are now complete. */
  public void fill(Box step, List<Tile> touched, Consumer<Tile> onComplete) {
    for (Tile tile : touched) {
      if (tile.fill(step)) {
        onComplete.accept(tile);
      }
    }
  }

  /**
   * Notes that a tile has been written and reduced, and reports its parent if that completed it.
   */
  public void close(Tile tile, Consumer<Tile> onComplete) {
    open.get(tile.level() - stage.first()).remove(tile.index());
    Tile parent = tile.parent();
    if (parent != null && parent.fill(tile.box().cells(stage.pyramid().step(tile.level())))) {
      onComplete.accept(parent);
    }
  }

  public int count(int level) {
    return open.get(level - stage.first()).size();
  }
}
