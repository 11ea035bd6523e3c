package org.ziggurat.planner;

import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/** One buffer's part of a level, from the first step that touches it until it is written. */
public final class Tile {
  private final int level;
  private final Coords index;
  private final Box box;
  private final @Nullable Tile parent;
  private long missingVoxels;

  Tile(int level, Coords index, Box box, @Nullable Tile parent) {
    this.level = level;
    this.index = index;
    this.box = box;
    this.parent = parent;
    missingVoxels = box.volume();
  }

  public int level() {
    return level;
  }

  /** Its place in the level's grid of tiles. */
  public Coords index() {
    return index;
  }

  /** The part that lies in the image. */
  public Box box() {
    return box;
  }

  /** The tile that it is reduced into; none in a stage's coarsest level. */
  public @Nullable Tile parent() {
    return parent;
  }

  /** Notes that a region has its voxels, and says whether that completed the tile. */
  boolean fill(Box region) {
    missingVoxels -= box.intersect(region).volume();
    return missingVoxels == 0;
  }
}
