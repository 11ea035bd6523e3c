package org.ziggurat.operation.mosaic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;

/**
 * Estimates one channel's uneven light from tiles. The specimen differs from tile to tile and the
 * light does not, so the median over the tiles of each part of the frame shows the light. A
 * polynomial of low degree through the logarithms smooths away what is left of the specimen.
 */
final class FlatFieldEstimate {
  static final int FEWEST_TILES = 4;

  private static final int MOST_TILES = 96;

  /** The frame is cut into this many cells each way, and each is sampled at 5 by 5 pixels. */
  private static final int CELLS = 32;

  private static final int SAMPLES = 5;
  private static final int DEGREE = 4;
  private static final int ROUNDS = 60;

  /** A cell that is further than this from the fit, as a logarithm, pulls on it no harder. */
  private static final double MOST_PULL = 0.03;

  private FlatFieldEstimate() {}

  /** A plane whose mean is 1. The tiles are of one height and width. */
  static float[] of(List<Source> tiles, int channel, float[] dark) {
    Coords shape = tiles.getFirst().info().shape();
    List<double[]> frames = new ArrayList<>();
    int count = Math.min(tiles.size(), MOST_TILES);
    for (long i = 0; i < count; i++) {
      Source tile = tiles.get((int) (i * tiles.size() / count));
      middlePlane(tile, channel)
          .map(at -> logsOfCells(LightCorrection.planeOf(tile, at), dark, shape))
          .filter(cells -> Arrays.stream(cells).filter(Double::isFinite).count() > cells.length / 2)
          .ifPresent(frames::add);
    }
    if (frames.size() < FEWEST_TILES) {
      throw new ZigguratException(
          "Channel %d of %s and its neighbours is too dark for --flat-field auto; give a file."
              .formatted(channel, tiles.getFirst().info().name()));
    }
    // A tile's brightness is judged better once the light is roughly known, so this is done twice.
    double[] light = medianOver(frames, medianOver(frames, new double[CELLS * CELLS]));
    return LightCorrection.normalised(planeOf(fit(light), (int) shape.y(), (int) shape.x()));
  }

  /**
   * The middle of a channel's planes, at the first time point that has any. A channel may have been
   * acquired in fewer planes than the others, and the rest read as zeros.
   */
  private static Optional<Coords> middlePlane(Source tile, int channel) {
    Coords shape = tile.info().shape();
    Coords plane = Coords.zyx(1, shape.y(), shape.x());
    for (long t = 0; t < shape.t(); t++) {
      Coords first = new Coords(t, channel, 0, 0, 0);
      List<Coords> acquired =
          LongStream.range(0, shape.z())
              .mapToObj(z -> first.with(Axis.Z, z))
              .filter(at -> tile.isAcquired(Box.at(at, plane)))
              .toList();
      if (!acquired.isEmpty()) {
        return Optional.of(acquired.get(acquired.size() / 2));
      }
    }
    return Optional.empty();
  }

  /** Not finite where a cell's median is not positive. */
  private static double[] logsOfCells(float[] plane, float[] dark, Coords shape) {
    double[] cells = new double[CELLS * CELLS];
    double[] samples = new double[SAMPLES * SAMPLES];
    for (int cell = 0; cell < cells.length; cell++) {
      for (int i = 0; i < samples.length; i++) {
        long y = pixelOf(cell / CELLS * SAMPLES + i / SAMPLES, shape.y());
        int at = (int) (y * shape.x() + pixelOf(cell % CELLS * SAMPLES + i % SAMPLES, shape.x()));
        samples[i] = plane[at] - (dark.length == 0 ? 0 : dark[at]);
      }
      cells[cell] = StrictMath.log(median(Arrays.stream(samples)));
    }
    return cells;
  }

  private static long pixelOf(int sample, long size) {
    return (2L * sample + 1) * size / (2 * CELLS * SAMPLES);
  }

  /** Each cell's median over the frames, once each frame's own brightness is taken away. */
  private static double[] medianOver(List<double[]> frames, double[] light) {
    double[] brightness =
        frames.stream()
            .mapToDouble(
                f -> median(IntStream.range(0, f.length).mapToDouble(i -> f[i] - light[i])))
            .toArray();
    return IntStream.range(0, light.length)
        .mapToDouble(
            cell ->
                median(
                    IntStream.range(0, frames.size())
                        .mapToDouble(i -> frames.get(i)[cell] - brightness[i])))
        .toArray();
  }

  private static double median(DoubleStream values) {
    double[] sorted = values.filter(Double::isFinite).sorted().toArray();
    return sorted.length == 0
        ? Double.NaN
        : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  /**
   * The weights of products of Legendre polynomials, by their degrees in y and x. These are nearly
   * orthonormal over the cells, so projecting what is left again and again converges on the fit.
   */
  private static double[][] fit(double[] light) {
    double[][] basis = basis(CELLS);
    double[][] weights = new double[DEGREE + 1][DEGREE + 1];
    for (int round = 0; round < ROUNDS; round++) {
      double[][] next = Arrays.stream(weights).map(double[]::clone).toArray(double[][]::new);
      for (int cell = 0; cell < light.length; cell++) {
        double[] y = basis[cell / CELLS];
        double[] x = basis[cell % CELLS];
        double miss = Double.isNaN(light[cell]) ? 0 : light[cell] - dot(alongRow(weights, y), x);
        double pull = round == 0 ? miss : Math.clamp(miss, -MOST_PULL, MOST_PULL);
        for (int i = 0; i <= DEGREE; i++) {
          for (int j = 0; i + j <= DEGREE; j++) {
            next[i][j] += pull * y[i] * x[j] / light.length;
          }
        }
      }
      weights = next;
    }
    return weights;
  }

  private static float[] planeOf(double[][] weights, int height, int width) {
    float[] plane = new float[height * width];
    double[][] rows = basis(height);
    double[][] columns = basis(width);
    for (int y = 0; y < height; y++) {
      double[] row = alongRow(weights, rows[y]);
      for (int x = 0; x < width; x++) {
        plane[y * width + x] = (float) StrictMath.exp(dot(row, columns[x]));
      }
    }
    return plane;
  }

  /** The polynomials at the centre of each of some equal parts of the frame. */
  private static double[][] basis(int parts) {
    double[][] basis = new double[parts][DEGREE + 1];
    for (int part = 0; part < parts; part++) {
      double at = (2.0 * part + 1) / parts - 1;
      double before = 0;
      double now = 1;
      for (int n = 0; n <= DEGREE; n++) {
        basis[part][n] = now * Math.sqrt(2 * n + 1);
        double next = ((2 * n + 1) * at * now - n * before) / (n + 1);
        before = now;
        now = next;
      }
    }
    return basis;
  }

  /** The weights of the polynomials in x, at one y. */
  private static double[] alongRow(double[][] weights, double[] y) {
    double[] row = new double[DEGREE + 1];
    for (int i = 0; i <= DEGREE; i++) {
      for (int j = 0; j <= DEGREE; j++) {
        row[j] += weights[i][j] * y[i];
      }
    }
    return row;
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
