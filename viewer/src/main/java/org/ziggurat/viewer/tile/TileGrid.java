package org.ziggurat.viewer.tile;

import java.util.List;
import java.util.function.Function;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.viewer.geometry.Plane;

/**
 * One stored level, shrunk n times along the two axes on screen, and cut into tiles. Positions on
 * the grid are called samples.
 */
public final class TileGrid {
  private final Source source;
  private final int level;
  private final Coords stride;
  private final Coords window;
  private final Coords shape;
  private final Coords tile;
  private final List<AxisMapping> mappings;

  TileGrid(
      Source source, int level, Plane plane, Coords stride, Function<Axis, AxisMapping> mapping) {
    this.source = source;
    this.level = level;
    this.stride = stride;
    shape = source.info().shape().ceilDiv(stride);
    window = TileShapes.window(source, stride);
    tile = new TileShapes(source, plane, stride, window).choose();
    mappings = Axis.ALL.stream().map(mapping).toList();
  }

  public int level() {
    return level;
  }

  public Coords tile() {
    return tile;
  }

  /** The stored voxels that a sample is the mean of. */
  public Coords window() {
    return window;
  }

  /** The sample that covers a full-resolution position, or -1 if none does. */
  public long sampleAt(Axis axis, double position) {
    long voxel = mappings.get(axis.ordinal()).indexAt(position);
    boolean inside = voxel >= 0 && voxel < source.info().shape().get(axis);
    return inside ? voxel / stride.get(axis) : -1;
  }

  /** The first full-resolution voxel under the stored voxel that a sample was taken from. */
  public long voxelOf(Axis axis, long sample) {
    AxisMapping mapping = mappings.get(axis.ordinal());
    return Math.round(mapping.offset() + mapping.factor() * (double) (sample * stride.get(axis)));
  }

  /** The size of a stored block, in full-resolution voxels. */
  public double blockSize(Axis axis) {
    return (double) source.layout().block().get(axis) * mappings.get(axis.ordinal()).factor();
  }

  /** The tile that holds a sample. */
  public TileKey keyOf(Coords sample) {
    return new TileKey(this, sample.floorDiv(tile));
  }

  /** How many voxels are decoded to load one tile. */
  public double tileCost() {
    return TileShapes.cost(tile, stride, window, source.layout().block());
  }

  long tileBytes() {
    return tile.volume() * source.info().type().bytes();
  }

  Box boxOf(Coords index) {
    return Box.cell(index, tile).intersect(Box.of(shape));
  }

  Source source() {
    return source;
  }

  Coords stride() {
    return stride;
  }
}
