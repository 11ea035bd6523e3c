package org.ziggurat.operation.affine;

import static org.ziggurat.operation.affine.kernel.Sampling.X;
import static org.ziggurat.operation.affine.kernel.Sampling.Y;
import static org.ziggurat.operation.affine.kernel.Sampling.Z;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.settings.StepMeaning;

/**
 * Composes the options into one matrix, in the order that help lists them, and tracks what each
 * does to the voxel's size. The image's centre keeps its place in space, except in a deskew, where
 * the first voxel does.
 */
final class AffineComposer {
  private static final double TOLERANCE = 1e-6;
  private static final double LONGEST_SIDE = Integer.MAX_VALUE;

  /** A volume may not exceed both this many voxels and {@link #MOST_GROWTH} times its source. */
  private static final double PLAUSIBLE_VOXELS = 1L << 36;

  private static final double MOST_GROWTH = 1000;
  private static final double MOST_VOXELS = 1L << 54;

  private final ImageInfo info;
  private final double[] size = new double[3];
  private final double[] middle = new double[3];
  private final double[] centre = new double[3];
  private double[] step = new double[3];
  private boolean[] physical = new boolean[3];
  private Affine map = Affine.IDENTITY;

  private AffineComposer(ImageInfo info) {
    this.info = info;
    for (int axis = Z; axis <= X; axis++) {
      size[axis] = (double) info.shape().get(Axis.SPATIAL.get(axis));
      middle[axis] = (size[axis] - 1) / 2;
      step[axis] = spacing(axis).step();
      physical[axis] = spacing(axis).physical();
      centre[axis] = spacing(axis).origin() + step[axis] * middle[axis];
    }
  }

  static OutputGeometry place(ImageInfo info, Settings settings) {
    AffineComposer composer = new AffineComposer(info);
    settings.get(Options.DESKEW).ifPresent(degrees -> composer.deskew(degrees, settings));
    settings.get(Options.ROTATE).ifPresent(composer::rotate);
    settings.get(Options.FLIP).ifPresent(composer::flip);
    settings.get(Options.SCALE).ifPresent(by -> composer.scale(by.get(Z), by.get(Y), by.get(X)));
    settings.get(Options.ISOTROPIC).ifPresent(_ -> composer.makeIsotropic());
    double[] sides = composer.enclose();
    Optional<Coords> given = settings.get(Options.OUTPUT_SHAPE);
    if (settings.has(Options.AFFINE)) {
      composer.applyMatrix(Affine.of(settings.get(Options.AFFINE).orElseThrow()));
      sides = given.isPresent() ? sides : composer.enclose();
    }
    return composer.finish(given.isPresent() ? sidesOf(given.get()) : sides);
  }

  private void deskew(double degrees, Settings settings) {
    Axis skew = settings.get(Options.SKEW_AXIS).orElse(Axis.X);
    int along = Axis.SPATIAL.indexOf(skew);
    if (size[Z] == 1) {
      throw error(
          "--deskew needs a stack, but %s has one plane; if its planes were read as time points or"
              + " channels, correct that with --axes.");
    }
    if (!physical[along]) {
      throw error("--deskew needs the pixel size, which %s does not give; add --voxel-size.");
    }
    if (!physical[Z] && !settings.has(Options.DESKEW_STEP)) {
      throw error(
          "--deskew needs the step between planes, which %s does not give; add --deskew-step.");
    }
    double sin = StrictMath.sin(Math.toRadians(Math.abs(degrees)));
    double cos = StrictMath.cos(Math.toRadians(degrees));
    boolean byStage = settings.get(Options.STEP_IS).orElse(StepMeaning.STAGE) == StepMeaning.STAGE;
    double travel = settings.get(Options.DESKEW_STEP).orElse(step[Z]) / (byStage ? 1 : sin);
    map = Affine.IDENTITY.with(along, Z, Math.signum(degrees) * travel * cos / step[along]);
    step[Z] = travel * sin;
    physical[Z] = true;
    if (settings.has(Options.COVERSLIP)) {
      turn(Affine.rotation(Z, along, degrees), Math.abs(degrees) == 90 ? step[Z] : step[along]);
    }
    for (int axis = Z; axis <= X; axis++) {
      centre[axis] =
          spacing(axis).origin()
              + step[axis] * (map.apply(axis, middle) - map.get(axis, Affine.SHIFT));
    }
  }

  private void rotate(List<Double> degrees) {
    turn(
        Affine.rotation(X, Y, degrees.get(Z))
            .then(Affine.rotation(Z, X, degrees.get(Y)))
            .then(Affine.rotation(Y, Z, degrees.get(X))),
        0);
  }

  /**
   * Rotates rigidly. An axis takes the finest step among those that it is made of.
   *
   * @param mixedStep if not 0, the step for each axis that is made of several
   */
  private void turn(Affine rotation, double mixedStep) {
    double[] old = step;
    boolean[] wasPhysical = physical;
    step = new double[3];
    physical = new boolean[3];
    for (int axis = Z; axis <= X; axis++) {
      int row = axis;
      int[] parts =
          IntStream.range(0, 3).filter(from -> Math.abs(rotation.get(row, from)) > 1e-12).toArray();
      if (Arrays.stream(parts).anyMatch(from -> wasPhysical[from] != wasPhysical[parts[0]])) {
        throw error(
            "--rotate needs the voxel's size along each axis that it turns, and %s lacks one; add"
                + " --voxel-size.");
      }
      physical[axis] = wasPhysical[parts[0]];
      step[axis] =
          parts.length > 1 && mixedStep > 0
              ? mixedStep
              : Arrays.stream(parts).mapToDouble(from -> old[from]).min().orElseThrow();
    }
    map =
        map.then(
            Affine.scaling(old).then(rotation).then(Affine.scaling(step).inverse()).aboutCorner());
  }

  private void flip(List<Axis> axes) {
    map =
        map.then(
            Affine.scaling(
                    Axis.SPATIAL.stream()
                        .mapToDouble(axis -> axes.contains(axis) ? -1 : 1)
                        .toArray())
                .aboutCorner());
  }

  private void scale(double... factors) {
    map = map.then(Affine.scaling(factors).aboutCorner());
    Arrays.setAll(step, axis -> step[axis] / factors[axis]);
  }

  /** A single plane is not scaled along z. */
  private void makeIsotropic() {
    boolean flat = size[Z] == 1 && map.get(Z, Y) == 0 && map.get(Z, X) == 0;
    if (!physical[X] || !physical[Y] || !(flat || physical[Z])) {
      throw error("--isotropic needs the voxel's size, which %s does not give; add --voxel-size.");
    }
    double finest = Math.min(Math.min(step[Y], step[X]), flat ? step[X] : step[Z]);
    scale(flat ? 1 : step[Z] / finest, step[Y] / finest, step[X] / finest);
  }

  /**
   * A new step is the distance in the source between neighbours: along x, then between rows, then
   * between planes. That is exact for scaling and rigid turns, and a shear leaves it alone.
   */
  private void applyMatrix(Affine matrix) {
    if (matrix.isSingular()) {
      throw new SettingsException(
          "The --affine matrix is singular: it flattens the image, and cannot be undone. Give 12"
              + " numbers, row by row, whose first three columns are independent.");
    }
    Affine toSpace = matrix.inverse().then(Affine.scaling(step));
    boolean[] wasPhysical = physical.clone();
    List<double[]> directions = new ArrayList<>();
    for (int axis = X; axis >= Z; axis--) {
      double[] stride = {toSpace.get(Z, axis), toSpace.get(Y, axis), toSpace.get(X, axis)};
      for (double[] earlier : directions) {
        double share = dot(stride, earlier) / dot(earlier, earlier);
        Arrays.setAll(stride, part -> stride[part] - share * earlier[part]);
      }
      directions.add(stride);
      double length = Math.sqrt(dot(stride, stride));
      step[axis] = length;
      physical[axis] =
          IntStream.range(0, 3)
              .allMatch(part -> wasPhysical[part] || Math.abs(stride[part]) < length * TOLERANCE);
    }
    map = map.then(matrix);
  }

  /** Moves the image by whole voxels into its bounding box, and gives that box's sides. */
  private double[] enclose() {
    double[] shift = new double[3];
    double[] sides = new double[3];
    for (int axis = Z; axis <= X; axis++) {
      double half = halfExtent(axis);
      shift[axis] = -Math.ceil(map.apply(axis, middle) - half - TOLERANCE);
      sides[axis] = Math.ceil(map.apply(axis, middle) + half - TOLERANCE) + shift[axis];
      if (sides[axis] < 1) {
        shift[axis] = -map.apply(axis, middle);
        sides[axis] = 1;
      }
    }
    map = map.then(Affine.translation(shift));
    return sides;
  }

  private double halfExtent(int axis) {
    return IntStream.range(0, 3)
            .mapToDouble(from -> Math.abs(map.get(axis, from)) * size[from])
            .sum()
        / 2;
  }

  private OutputGeometry finish(double[] sides) {
    double voxels = sides[Z] * sides[Y] * sides[X];
    double allowed = Math.max(PLAUSIBLE_VOXELS, MOST_GROWTH * size[Z] * size[Y] * size[X]);
    double volumes = (double) info.shape().t() * (double) info.shape().c();
    if (!(voxels <= allowed)
        || voxels * volumes > MOST_VOXELS
        || Arrays.stream(sides).anyMatch(side -> side > LONGEST_SIDE)) {
      throw error(
          String.format(
              Locale.ROOT,
              "The transform would make %%s %,.0f × %,.0f × %,.0f voxels, which cannot be meant;"
                  + " check its numbers and the voxel size.",
              sides[Z],
              sides[Y],
              sides[X]));
    }
    Coords shape = Coords.zyx((long) sides[Z], (long) sides[Y], (long) sides[X]);
    Calibration calibration = Calibration.NONE;
    for (int axis = Z; axis <= X; axis++) {
      double at = map.apply(axis, middle);
      if (at + halfExtent(axis) < 0 || at - halfExtent(axis) > sides[axis] - 1) {
        throw error(
            "The transform puts all of %s outside --output-shape; leave that out to get the whole"
                + " image.");
      }
      double origin = centre[axis] - step[axis] * at;
      if (!(step[axis] > 0) || !Double.isFinite(origin)) {
        throw AffineSource.tooExtreme(info);
      }
      calibration =
          calibration.with(Axis.SPATIAL.get(axis), new Spacing(step[axis], origin, physical[axis]));
    }
    return new OutputGeometry(map, shape, calibration);
  }

  private Spacing spacing(int axis) {
    return info.calibration().get(Axis.SPATIAL.get(axis));
  }

  private SettingsException error(String sentence) {
    return new SettingsException(sentence.replace("%s", info.name()));
  }

  private static double[] sidesOf(Coords shape) {
    return Axis.SPATIAL.stream().mapToDouble(shape::get).toArray();
  }

  private static double dot(double[] a, double[] b) {
    return a[Z] * b[Z] + a[Y] * b[Y] + a[X] * b[X];
  }
}
