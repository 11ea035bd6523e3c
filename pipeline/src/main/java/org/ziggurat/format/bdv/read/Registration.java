package org.ziggurat.format.bdv.read;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.StatedGrid;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Transform;
import org.ziggurat.util.xml.XmlElement;

/**
 * The transforms of one setup, which lead from its voxels to the space that all setups share.
 *
 * <p>The unit of that space is not stated. It is that of {@code voxelSize} in some datasets, and
 * the smallest side of a voxel in BigStitcher's, so it is worked out from the transforms that scale
 * a voxel to its stated proportions.
 */
final class Registration {
  private static final double ROUNDING = 1e-4;

  /** How far a fitted transform may be from keeping the voxel's size. */
  private static final double FITTING = 0.1;

  private final NavigableMap<Integer, Affine> byTime = new TreeMap<>();

  /** The products of the first view's transforms, as far as each that may be its calibration. */
  private final List<Affine> calibrations = new ArrayList<>();

  private boolean isMalformed;

  /** Takes in a {@code ViewRegistration}, whose last transform acts first. */
  void add(int time, XmlElement view) {
    Affine whole = Affine.IDENTITY;
    List<Affine> products = new ArrayList<>();
    List<Affine> named = new ArrayList<>();
    for (XmlElement transform : view.all("ViewTransform").reversed()) {
      Optional<Affine> map =
          StatedGrid.affineWithXFirst(MetadataText.numbers(transform.child("affine").text()));
      isMalformed |= map.isEmpty();
      whole = whole.then(map.orElse(Affine.IDENTITY));
      products.add(whole);
      if (transform.child("Name").text().equalsIgnoreCase("calibration")) {
        named.add(whole);
      }
    }
    if (byTime.isEmpty()) {
      calibrations.addAll(named.isEmpty() ? products : named);
    }
    // Most time points repeat the one before, and then share its memory.
    boolean repeats = !byTime.isEmpty() && byTime.lastEntry().getValue().equals(whole);
    byTime.put(time, repeats ? byTime.lastEntry().getValue() : whole);
  }

  /** The product of a time point's transforms, or else that of the first one that has any. */
  Affine at(int time) {
    return byTime.isEmpty()
        ? Affine.IDENTITY
        : byTime.getOrDefault(time, byTime.firstEntry().getValue());
  }

  /** Where the voxels lie at a time point; nothing if its transforms are malformed or singular. */
  Optional<StatedGrid> grid(int time, XmlElement voxelSize) {
    Affine map = at(time);
    // A single plane is sometimes given no depth.
    Affine solid = side(map, 0) == 0 ? map.with(0, 0, 1) : map;
    return isMalformed
        ? Optional.empty()
        : Transform.split(solid, Calibration.NONE).map(split -> inStatedUnit(split, voxelSize));
  }

  private StatedGrid inStatedUnit(Transform.Split split, XmlElement voxelSize) {
    List<Double> sizes = sizesOf(voxelSize);
    if (sizes.isEmpty()) {
      return new StatedGrid(split.calibration(), split.rest());
    }
    String unit = voxelSize.child("unit").text();
    Affine sides = split.calibration().toAffine();
    OptionalDouble length = unitLength(sizes, sides, !Double.isNaN(Units.micrometres(1, unit)));
    Calibration calibration = Calibration.NONE;
    for (int row = 0; row < 3; row++) {
      Axis axis = Axis.SPATIAL.get(row);
      Spacing own = split.calibration().get(axis);
      double size = sizes.get(row);
      double scale = length.orElse(size / own.step());
      double step = Math.abs(own.step() * scale / size - 1) < 1e-9 ? size : own.step() * scale;
      calibration =
          calibration.with(
              axis, size > 0 ? Spacings.of(axis, step, own.origin() * scale, unit) : own);
    }
    return new StatedGrid(calibration, split.rest());
  }

  /**
   * The length of the shared space's unit, in that of the sizes. There is none if the transforms
   * only move voxels as cubes, and so leave their proportions to the sizes.
   */
  private OptionalDouble unitLength(List<Double> sizes, Affine sides, boolean isPhysical) {
    double[] fitting =
        calibrations.stream()
            .filter(map -> hasProportions(map, sizes))
            .mapToDouble(map -> sizes.get(2) / side(map, 2))
            .toArray();
    if (DoubleStream.of(fitting).anyMatch(length -> Math.abs(length - 1) < ROUNDING)) {
      return OptionalDouble.of(1);
    }
    if (fitting.length > 0) {
      return OptionalDouble.of(isPhysical ? fitting[0] : 1);
    }
    if (hasProportions(sides, List.of(1.0, 1.0, 1.0))) {
      return OptionalDouble.empty();
    }
    double guess = sizes.get(2) / side(calibrations.getLast(), 2);
    double smallest = sizes.stream().filter(size -> size > 0).reduce(Math::min).orElseThrow();
    double usual = Math.abs(guess - 1) < Math.abs(guess / smallest - 1) ? 1 : smallest;
    return OptionalDouble.of(
        !isPhysical ? 1 : Math.abs(guess / usual - 1) < FITTING ? usual : guess);
  }

  private static boolean hasProportions(Affine map, List<Double> sizes) {
    double scale = side(map, 2) / sizes.get(2);
    return IntStream.range(0, 2)
        .filter(row -> sizes.get(row) > 0)
        .allMatch(row -> Math.abs(side(map, row) / sizes.get(row) / scale - 1) < ROUNDING);
  }

  /** The length that a map gives to a voxel's side. */
  private static double side(Affine map, int axis) {
    return Math.hypot(map.get(0, axis), Math.hypot(map.get(1, axis), map.get(2, axis)));
  }

  /** Along z, y and x; none unless those of y and x are usable. */
  private static List<Double> sizesOf(XmlElement voxelSize) {
    List<Double> sizes =
        MetadataText.numbers(voxelSize.child("size").text()).reversed().stream()
            .map(size -> Double.isFinite(size) ? Math.abs(size) : 0)
            .toList();
    return sizes.size() == 3 && sizes.get(1) > 0 && sizes.get(2) > 0 ? sizes : List.of();
  }
}
