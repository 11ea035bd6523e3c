package org.ziggurat.operation.affine;

import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.settings.Interpolation;

/** Interpolation by its definition, in doubles, with the usual recursive prefilter. */
final class ReferenceResampler {
  private static final int PAD = 40;
  private static final double POLE = Math.sqrt(3) - 2;

  private final Interpolation interpolation;
  private final int[] sides;
  private final double[] values;

  /** Takes the block's first channel and time point. */
  ReferenceResampler(Block image, Interpolation interpolation) {
    this.interpolation = interpolation;
    Coords shape = image.box().shape();
    sides = Axis.SPATIAL.stream().mapToInt(axis -> (int) shape.get(axis) + 2 * PAD).toArray();
    values = new double[sides[0] * sides[1] * sides[2]];
    for (Coords at : Box.of(Coords.zyx(shape.z(), shape.y(), shape.x())).positions()) {
      values[(int) (((at.z() + PAD) * sides[1] + at.y() + PAD) * sides[2] + at.x() + PAD)] =
          image.valueAt(at);
    }
    if (interpolation == Interpolation.CUBIC) {
      prefilter(sides[1] * sides[2], sides[0]);
      prefilter(sides[2], sides[1]);
      prefilter(1, sides[2]);
    }
  }

  private void prefilter(int stride, int length) {
    for (int slab = 0; slab < values.length; slab += stride * length) {
      for (int first = slab; first < slab + stride; first++) {
        for (int i = 1; i < length; i++) {
          values[first + i * stride] += POLE * values[first + (i - 1) * stride];
        }
        double later = 0;
        for (int i = length - 1; i >= 0; i--) {
          later = POLE * (later - 6 * values[first + i * stride]);
          values[first + i * stride] = later;
        }
      }
    }
  }

  double at(double z, double y, double x) {
    double sum = 0;
    for (int k = (int) Math.floor(z) - 1; k <= z + 2; k++) {
      for (int j = (int) Math.floor(y) - 1; j <= y + 2; j++) {
        for (int i = (int) Math.floor(x) - 1; i <= x + 2; i++) {
          sum += weight(z - k) * weight(y - j) * weight(x - i) * value(k + PAD, j + PAD, i + PAD);
        }
      }
    }
    return sum;
  }

  private double value(int z, int y, int x) {
    boolean inside = z >= 0 && y >= 0 && x >= 0 && z < sides[0] && y < sides[1] && x < sides[2];
    return inside ? values[(z * sides[1] + y) * sides[2] + x] : 0;
  }

  private double weight(double offset) {
    double d = Math.abs(offset);
    return switch (interpolation) {
      case NEAREST -> offset >= -0.5 && offset < 0.5 ? 1 : 0;
      case LINEAR -> Math.max(0, 1 - d);
      case CUBIC -> d < 1 ? 2.0 / 3 - d * d + d * d * d / 2 : Math.pow(Math.max(0, 2 - d), 3) / 6;
    };
  }
}
