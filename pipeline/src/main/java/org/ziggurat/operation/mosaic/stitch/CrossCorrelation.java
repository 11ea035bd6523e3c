package org.ziggurat.operation.mosaic.stitch;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * How alike two patches of detail are where they overlap. A shift is where the second one's first
 * voxel lies in the first. Detail has a mean of 0, so none is subtracted.
 */
final class CrossCorrelation {
  /** Short of 1, so that a perfect match has a finite significance. */
  private static final double HIGHEST = 0.9999;

  private final Patch first;
  private final Patch second;
  private final Map<Coords, Double> known = new HashMap<>();

  CrossCorrelation(Patch first, Patch second) {
    this.first = first;
    this.second = second;
  }

  /**
   * That of the detail in what two raw patches share at a shift, which becomes the shift 0. The
   * filter for detail is cut short at a patch's edges, and so treats both alike only then.
   */
  static CrossCorrelation ofShared(Patch first, Patch second, Coords shift) {
    Box shared = first.bounds().intersect(second.bounds().translate(shift));
    return new CrossCorrelation(
        first.detail(shared), second.detail(shared.translate(Coords.ZEROS.minus(shift))));
  }

  /** The same without the patches' rims, where the filter turns any slope into false detail. */
  CrossCorrelation withoutRims() {
    return new CrossCorrelation(first.withoutRim(), second.withoutRim());
  }

  /** The overlap, in the first patch. */
  Box shared(Coords shift) {
    return Box.of(first.shape()).intersect(Box.at(shift, second.shape()));
  }

  /** The normalised correlation; 0 if either patch is blank there. */
  double at(Coords shift) {
    return known.computeIfAbsent(shift, _ -> sums(shift, false).correlation());
  }

  /**
   * The match at a shift. Only its excess over shifts to either side is significant, because a
   * straight edge, or the stripes of a camera, match all along their length.
   */
  Match matchAt(Coords shift) {
    double aside = 0;
    for (Axis axis : List.of(Axis.Y, Axis.X)) {
      Coords step = Coords.ZEROS.with(axis, Patch.BACKGROUND_RADIUS);
      aside = Math.max(aside, (at(shift.plus(step)) + at(shift.minus(step))) / 2);
    }
    double samples = samples(shift);
    return new Match(shift, at(shift), samples, lead(at(shift), aside, samples));
  }

  /** By how many standard deviations one correlation exceeds another, by Fisher's transform. */
  static double lead(double one, double other, double samples) {
    return (fisher(one) - fisher(other)) * Math.sqrt(samples);
  }

  /** Smooth or sparse detail has few independent samples, and so matches by chance more easily. */
  private double samples(Coords shift) {
    Sums sums = sums(shift, true);
    double r = Math.min(HIGHEST, sums.correlation());
    if (r <= 0) {
      return 0;
    }
    double samples = sums.first * sums.second / sums.squaredProducts * (1 + 2 * r * r);
    for (Axis axis : Axis.SPATIAL) {
      samples /= correlationLength(axis, shared(shift).shape().get(axis));
    }
    return samples;
  }

  /** A cheap stand-in for the significance, to rank the shifts of one pair. */
  double rank(Coords shift) {
    return fisher(at(shift)) * Math.sqrt((double) shared(shift).volume());
  }

  private static double fisher(double correlation) {
    double r = Math.clamp(correlation, 0, HIGHEST);
    return StrictMath.log((1 + r) / (1 - r)) / 2;
  }

  /** How many voxels along an axis count as one sample, if the autocorrelation is a Gaussian. */
  private double correlationLength(Axis axis, long size) {
    if (size == 1) {
      return 1;
    }
    Coords one = Coords.ZEROS.with(axis, 1);
    double both =
        new CrossCorrelation(first, first).at(one) * new CrossCorrelation(second, second).at(one);
    double length = Math.sqrt(Math.PI / -StrictMath.log(Math.clamp(both, 1e-3, HIGHEST)));
    return Math.clamp(length, 1, (double) size);
  }

  private Sums sums(Coords shift, boolean withSquaredProducts) {
    Box shared = shared(shift);
    Sums sums = new Sums();
    int count = (int) shared.shape().x();
    int x = (int) shared.min().x();
    for (int z = (int) shared.min().z(); z < shared.max().z() && count > 0; z++) {
      for (int y = (int) shared.min().y(); y < shared.max().y(); y++) {
        int a = first.indexOf(z, y, x);
        int b = second.indexOf(z - (int) shift.z(), y - (int) shift.y(), x - (int) shift.x());
        sums.add(first.values, a, second.values, b, count);
        if (withSquaredProducts) {
          sums.addSquaredProducts(first.values, a, second.values, b, count);
        }
      }
    }
    return sums;
  }

  private static final class Sums {
    double first;
    double second;
    double products;
    double squaredProducts;

    void add(float[] a, int fromA, float[] b, int fromB, int count) {
      float aa = 0;
      float bb = 0;
      float ab = 0;
      for (int i = 0; i < count; i++) {
        aa += a[fromA + i] * a[fromA + i];
        bb += b[fromB + i] * b[fromB + i];
        ab += a[fromA + i] * b[fromB + i];
      }
      first += aa;
      second += bb;
      products += ab;
    }

    void addSquaredProducts(float[] a, int fromA, float[] b, int fromB, int count) {
      float sum = 0;
      for (int i = 0; i < count; i++) {
        float product = a[fromA + i] * b[fromB + i];
        sum += product * product;
      }
      squaredProducts += sum;
    }

    double correlation() {
      return first * second > 0 ? products / Math.sqrt(first * second) : 0;
    }
  }
}
