package org.ziggurat.operation.mosaic.stitch;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/** Proposes shifts at which two patches may match. It keeps its buffers, for one thread. */
final class PhaseCorrelation {
  private static final int PEAKS = 5;

  /** Peaks that are closer than this on every axis are one. */
  private static final int APART = 4;

  private record Peak(Coords shift, float height) {}

  /**
   * The shifts of the highest peaks, in falling order.
   *
   * @param sharp those of the phase correlation, which finds a true match best
   * @param plain those of the cross-correlation, which has one for each period of a pattern
   */
  record Peaks(List<Coords> sharp, List<Coords> plain) {}

  /** Two for each size. Sizes alternate, and spectra that were made anew would fill the heap. */
  private final Map<Coords, List<Spectrum>> spectra = new HashMap<>();

  /** The side of the transform for a patch's side. */
  static long padded(long side) {
    return Long.highestOneBit(2 * side - 1);
  }

  /**
   * The highest peaks among some shifts. The correlation wraps round, so one peak may stand for
   * several of them.
   */
  Peaks peaks(Patch first, Patch second, Box shifts) {
    Coords size = Coords.of(axis -> padded(first.shape().max(second.shape()).get(axis)));
    List<Spectrum> both = spectraOf(size);
    Spectrum one = both.getFirst();
    Spectrum other = both.getLast();
    one.transform(first);
    other.transform(second);
    double total = 0;
    for (int row = 0; row < one.real.length; row++) {
      total += multiply(one.real[row], one.imaginary[row], other.real[row], other.imaginary[row]);
    }
    if (!(total > 0)) {
      return new Peaks(List.of(), List.of());
    }
    // Frequencies that are weaker than the mean hold mostly noise, and are not raised to the rest.
    float floor = (float) (total / (double) size.volume());
    for (int row = 0; row < one.real.length; row++) {
      whiten(one.real[row], one.imaginary[row], other.real[row], floor);
    }
    one.invert();
    return new Peaks(
        highest(one.spaceReal, size, shifts, false),
        highest(one.spaceImaginary, size, shifts, true));
  }

  private List<Spectrum> spectraOf(Coords size) {
    if (!spectra.containsKey(size)) {
      long kept = spectra.keySet().stream().mapToLong(Coords::volume).sum();
      if (kept + size.volume() > PairSearch.MOST_VOXELS) {
        spectra.clear();
      }
      Spectrum one = new Spectrum((int) size.z(), (int) size.y(), (int) size.x());
      spectra.put(size, List.of(one, one.twin()));
    }
    return requireNonNull(spectra.get(size));
  }

  /** Makes {@code a} the cross-power and {@code br} its magnitudes, and returns their sum. */
  private static float multiply(float[] ar, float[] ai, float[] br, float[] bi) {
    for (int i = 0; i < ar.length; i++) {
      float re = ar[i] * br[i] + ai[i] * bi[i];
      float im = ai[i] * br[i] - ar[i] * bi[i];
      ar[i] = re;
      ai[i] = im;
      br[i] = (float) Math.sqrt(re * re + im * im);
    }
    float sum = 0;
    for (float magnitude : br) {
      sum += magnitude;
    }
    return sum;
  }

  /**
   * Both correlations are real, so one transform gives the two: the whitened one as its real part,
   * and the plain one as its imaginary part.
   */
  private static void whiten(float[] re, float[] im, float[] magnitudes, float floor) {
    float plain = 1 / floor;
    for (int i = 0; i < re.length; i++) {
      float white = 1 / (magnitudes[i] + floor);
      float real = re[i] * white - im[i] * plain;
      im[i] = im[i] * white + re[i] * plain;
      re[i] = real;
    }
  }

  /** {@code isBroad} says that a peak's flanks are wide, and could pass for further peaks. */
  private static List<Coords> highest(float[][] rows, Coords size, Box shifts, boolean isBroad) {
    List<Peak> peaks = new ArrayList<>();
    for (long z = shifts.min().z(); z < shifts.max().z(); z++) {
      int plane = (int) ((z & (size.z() - 1)) * size.y());
      int wrap = (int) size.y() - 1;
      for (int y = (int) shifts.min().y(); y < shifts.max().y(); y++) {
        float[][] around = {
          rows[plane + ((y - 1) & wrap)], rows[plane + (y & wrap)], rows[plane + ((y + 1) & wrap)]
        };
        scan(
            around,
            Box.at(new Coords(0, 0, z, y, shifts.min().x()), Coords.zyx(1, 1, shifts.shape().x())),
            isBroad,
            peaks);
      }
    }
    return peaks.stream().map(Peak::shift).toList();
  }

  /** Offers the peaks in the middle one of three rows. */
  private static void scan(float[][] rows, Box shifts, boolean isBroad, List<Peak> peaks) {
    float[] row = rows[1];
    float least = peaks.size() < PEAKS ? 0 : peaks.getLast().height;
    for (int x = (int) shifts.min().x(), end = (int) shifts.max().x(); x < end; x++) {
      float height = row[x & (row.length - 1)];
      if (height > least && (!isBroad || isHighestAround(rows, x, height))) {
        offer(new Peak(shifts.min().with(Axis.X, x), height), peaks);
        least = peaks.size() < PEAKS ? 0 : peaks.getLast().height;
      }
    }
  }

  private static boolean isHighestAround(float[][] rows, int x, float height) {
    for (float[] row : rows) {
      for (int beside = x - 1; beside <= x + 1; beside++) {
        if (row[beside & (row.length - 1)] > height) {
          return false;
        }
      }
    }
    return true;
  }

  /** Keeps the list in falling order, with no two peaks close together. */
  private static void offer(Peak peak, List<Peak> peaks) {
    int place = 0;
    for (; place < peaks.size() && peaks.get(place).height >= peak.height; place++) {
      if (areClose(peaks.get(place), peak)) {
        return;
      }
    }
    peaks.removeIf(lower -> areClose(lower, peak));
    peaks.add(place, peak);
    if (peaks.size() > PEAKS) {
      peaks.removeLast();
    }
  }

  private static boolean areClose(Peak a, Peak b) {
    return Math.abs(a.shift.z() - b.shift.z()) < APART
        && Math.abs(a.shift.y() - b.shift.y()) < APART
        && Math.abs(a.shift.x() - b.shift.x()) < APART;
  }
}
