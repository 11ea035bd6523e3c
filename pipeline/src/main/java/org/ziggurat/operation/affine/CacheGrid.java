package org.ziggurat.operation.affine;

import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.operation.affine.kernel.Sampling;

/**
 * The <em>cells</em> in which a source is read and cached: its blocks, or groups of them if they
 * are small.
 */
final class CacheGrid {
  private static final long LEAST_BYTES = 128 << 10;
  private static final long CROSSED_DEPTH = 8;

  private final Box bounds;
  private final VoxelType type;
  private final Coords origin;
  private final Coords shape;

  CacheGrid(Source source, Sampling sampling) {
    bounds = source.info().bounds();
    type = source.info().type();
    Coords cell = source.layout().block();
    origin =
        source.layout().origin().combine(cell, (corner, side) -> -Math.floorMod(-corner, side));
    for (Axis axis : Axis.SPATIAL.reversed()) {
      while (cell.get(axis) < bounds.max().get(axis) - origin.get(axis)
          && cell.min(bounds.max()).volume() * type.bytes() < LEAST_BYTES) {
        cell = cell.with(axis, cell.get(axis) * 2);
      }
    }
    // A tile whose planes cut across the source's needs a little of many, so deepen the cells.
    boolean crossesPlanes =
        sampling.step(Sampling.Z, Sampling.Y) != 0 || sampling.step(Sampling.Z, Sampling.X) != 0;
    while (crossesPlanes
        && cell.z() < Math.min(CROSSED_DEPTH, bounds.max().z())
        && cell.min(bounds.max()).volume() * type.bytes() < CROSSED_DEPTH * LEAST_BYTES) {
      cell = cell.with(Axis.Z, cell.z() * 2);
    }
    shape = cell;
  }

  /** The whole source. */
  Box bounds() {
    return bounds;
  }

  VoxelType type() {
    return type;
  }

  long count() {
    return touchedBy(bounds).volume();
  }

  /** The size of the largest cell. */
  long bytes() {
    return shape.min(bounds.max()).volume() * type.bytes();
  }

  boolean spans(Axis axis) {
    return touchedBy(bounds).shape().get(axis) == 1;
  }

  /** The indices of the cells that hold the part of a box that lies in the source. */
  Box touchedBy(Box box) {
    return box.intersect(bounds).translate(Coords.ZEROS.minus(origin)).cells(shape);
  }

  /** The most cells that a box of this shape touches, wherever it lies. */
  long mostTouchedBy(Coords size) {
    return size.minus(Coords.ONES)
        .ceilDiv(shape)
        .plus(Coords.ONES)
        .min(touchedBy(bounds).shape())
        .volume();
  }

  /** The part of the source that a box of cells covers. */
  Box voxelsOf(Box indices) {
    return new Box(indices.min().times(shape), indices.max().times(shape))
        .translate(origin)
        .intersect(bounds);
  }
}
