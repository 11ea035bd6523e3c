package org.ziggurat.viewer.geometry;

import org.ziggurat.image.Axis;

/** The three orthogonal planes of a volume. */
public enum Plane {
  XY(Axis.X, Axis.Y, Axis.Z),
  XZ(Axis.X, Axis.Z, Axis.Y),
  YZ(Axis.Y, Axis.Z, Axis.X);

  private final Axis across;
  private final Axis down;
  private final Axis depth;

  Plane(Axis across, Axis down, Axis depth) {
    this.across = across;
    this.down = down;
    this.depth = depth;
  }

  /** The axis that runs from left to right. */
  public Axis across() {
    return across;
  }

  /** The axis that runs from top to bottom. */
  public Axis down() {
    return down;
  }

  /** The axis along which slices are counted. */
  public Axis depth() {
    return depth;
  }
}
