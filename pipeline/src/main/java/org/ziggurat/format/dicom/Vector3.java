package org.ziggurat.format.dicom;

import java.util.List;
import org.ziggurat.image.Affine;

/** A point or a direction, with DICOM's order of axes. */
record Vector3(double x, double y, double z) {

  /** Three of an attribute's numbers, which are NaN if it is absent. */
  static Vector3 of(DicomItem item, DicomTag tag, int first) {
    return new Vector3(
        item.number(tag, first), item.number(tag, first + 1), item.number(tag, first + 2));
  }

  /** The turn that takes z, y and x to three directions. */
  static Affine basis(Vector3 alongZ, Vector3 alongY, Vector3 alongX) {
    List<Vector3> columns = List.of(alongZ, alongY, alongX);
    // Rounding clears what is left of a cosine that should be 0 or 1.
    return new Affine(
        (row, column) ->
            column == Affine.SHIFT ? 0 : Math.rint(columns.get(column).get(row) * 1e9) / 1e9);
  }

  /** A coordinate by its place in Ziggurat's order, in which z is 0 and x is 2. */
  double get(int row) {
    return row == 0 ? z : row == 1 ? y : x;
  }

  boolean isFinite() {
    return Double.isFinite(dot(this));
  }

  Vector3 plus(Vector3 other) {
    return new Vector3(x + other.x, y + other.y, z + other.z);
  }

  Vector3 minus(Vector3 other) {
    return plus(other.times(-1));
  }

  Vector3 times(double factor) {
    return new Vector3(x * factor, y * factor, z * factor);
  }

  double dot(Vector3 other) {
    return x * other.x + y * other.y + z * other.z;
  }

  Vector3 cross(Vector3 other) {
    return new Vector3(
        y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }

  double length() {
    return Math.sqrt(dot(this));
  }

  Vector3 unit() {
    return times(1 / length());
  }
}
