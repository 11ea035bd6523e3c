package org.ziggurat.operation.mosaic.stitch;

import org.ziggurat.format.mosaic.VoxelRow;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/** A box of one channel of a tile, as floats with x fastest. */
final class Patch {
  /** What varies more slowly than over this many pixels each way is taken for uneven light. */
  static final int BACKGROUND_RADIUS = 10;

  final int depth;
  final int height;
  final int width;
  final float[] values;

  Patch(Coords shape) {
    depth = (int) shape.z();
    height = (int) shape.y();
    width = (int) shape.x();
    values = new float[depth * height * width];
  }

  Coords shape() {
    return Coords.zyx(depth, height, width);
  }

  Box bounds() {
    return Box.of(shape());
  }

  int indexOf(int z, int y, int x) {
    return (z * height + y) * width + x;
  }

  /** Takes what a block has of the box that this patch stands for. */
  void copyFrom(Block block, Box box, VoxelRow scratch) {
    Box shared = box.intersect(block.box());
    int count = (int) shared.shape().x();
    for (Coords start : Box.at(shared.min(), shared.shape().with(Axis.X, 1)).positions()) {
      double[] row = scratch.load(block, block.offsetOf(start), count);
      copyRow(row, (int) box.shape().indexOf(start.minus(box.min())), count);
    }
  }

  private void copyRow(double[] row, int at, int count) {
    for (int x = 0; x < count; x++) {
      float value = (float) row[x];
      values[at + x] = Float.isFinite(value) ? value : 0;
    }
  }

  /**
   * The detail in each plane of a box, scaled to a mean square of 1. Shading would make any two
   * blank overlaps look alike, and noise would make true matches look poor.
   */
  Patch detail(Box box) {
    Patch part = copyOf(box);
    part.keepDetail();
    return part;
  }

  /** What lies a background's radius inside the edges of each plane, which may be nothing. */
  Patch withoutRim() {
    Coords rim = new Coords(0, 0, 0, BACKGROUND_RADIUS, BACKGROUND_RADIUS);
    Coords inner = shape().minus(rim).minus(rim);
    return Math.min(inner.y(), inner.x()) > 0 ? copyOf(Box.at(rim, inner)) : new Patch(Coords.ONES);
  }

  private Patch copyOf(Box box) {
    Patch part = new Patch(box.shape());
    Coords min = box.min();
    for (int z = 0; z < part.depth; z++) {
      for (int y = 0; y < part.height; y++) {
        int from = indexOf(z + (int) min.z(), y + (int) min.y(), (int) min.x());
        System.arraycopy(values, from, part.values, part.indexOf(z, y, 0), part.width);
      }
    }
    return part;
  }

  private void keepDetail() {
    float[] across = new float[height * width];
    float[] smooth = new float[height * width];
    double squares = 0;
    for (int z = 0; z < depth; z++) {
      int plane = indexOf(z, 0, 0);
      boxMean(plane, 1, across, smooth, 0);
      boxMean(plane, BACKGROUND_RADIUS, across, values, plane);
      for (int y = 0; y < height; y++) {
        squares += subtractRow(smooth, y * width, plane);
      }
    }
    float scale = squares > 0 ? (float) Math.sqrt(values.length / squares) : 0;
    for (int y = 0; y < depth * height; y++) {
      scaleRow(y * width, scale);
    }
  }

  private void scaleRow(int start, float scale) {
    for (int i = start; i < start + width; i++) {
      values[i] *= scale;
    }
  }

  private double subtractRow(float[] smooth, int start, int plane) {
    double squares = 0;
    for (int i = start; i < start + width; i++) {
      float detail = smooth[i] - values[plane + i];
      values[plane + i] = detail;
      squares += (double) detail * detail;
    }
    return squares;
  }

  /** The mean of the square around each pixel of a plane, or of as much as lies in the plane. */
  private void boxMean(int plane, int radius, float[] across, float[] to, int start) {
    for (int y = 0; y < height; y++) {
      meanAlongRow(plane + y * width, radius, across, y * width);
    }
    double[] sums = new double[width];
    for (int y = -radius; y < height; y++) {
      if (y + radius < height) {
        addRow(across, (y + radius) * width, 1, sums);
      }
      if (y > radius) {
        addRow(across, (y - radius - 1) * width, -1, sums);
      }
      if (y >= 0) {
        divide(sums, countAround(y, radius, height), to, start + y * width);
      }
    }
  }

  private void meanAlongRow(int from, int radius, float[] to, int start) {
    double sum = 0;
    for (int x = -radius; x < width; x++) {
      double entering = x + radius < width ? values[from + x + radius] : 0;
      double leaving = x > radius ? values[from + x - radius - 1] : 0;
      sum += entering - leaving;
      if (x >= 0) {
        to[start + x] = (float) (sum / countAround(x, radius, width));
      }
    }
  }

  private static int countAround(int at, int radius, int length) {
    return Math.min(length - 1, at + radius) - Math.max(0, at - radius) + 1;
  }

  private static void addRow(float[] from, int start, double sign, double[] sums) {
    for (int x = 0; x < sums.length; x++) {
      sums[x] += sign * from[start + x];
    }
  }

  private static void divide(double[] sums, double count, float[] to, int start) {
    for (int x = 0; x < sums.length; x++) {
      to[start + x] = (float) (sums[x] / count);
    }
  }
}
