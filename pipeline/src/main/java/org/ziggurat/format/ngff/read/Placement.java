package org.ziggurat.format.ngff.read;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Transform;
import org.ziggurat.util.json.JsonValue;

/**
 * Where the voxels of an array lie.
 *
 * @param own the array's own scale and translation
 * @param systems the maps into each coordinate system by its name, the preferred one first
 * @param isOwnPhysical whether {@code own} already gives the voxel size, as it does from NGFF 0.6
 *     on. In SpatialData it only relates the levels to one another.
 */
record Placement(
    String file, AxesMap own, SequencedMap<String, AxesMap> systems, boolean isOwnPhysical) {
  private static final String GLOBAL = "global";

  /** An array with no transform but its own. */
  static Placement of(String file, AxesMap map) {
    return new Placement(file, map, new LinkedHashMap<>(Map.of("", map)), false);
  }

  /**
   * Parses a multiscale's own {@code coordinateTransformations}. Up to NGFF 0.5 they apply one
   * after another. In SpatialData and NGFF 0.6 each leads to a coordinate system of its own.
   *
   * @param start the name of the system that {@code own} leads to; empty before NGFF 0.6
   */
  static Placement parse(
      JsonValue list, AxesMap own, String start, TransformParser parser, Consumer<String> notes) {
    List<JsonValue> steps = own.dimensions().isEmpty() ? List.of() : list.items();
    if (steps.stream()
        .allMatch(
            step ->
                TransformParser.systemAt(step.get("output")).isEmpty()
                    && !step.get("output").get("axes").isPresent())) {
      Optional<AxesMap> all = parser.applyAll(steps, own);
      if (all.isEmpty()) {
        notes.accept(leftOut(list.file()));
      }
      return new Placement(
          list.file(), own, new LinkedHashMap<>(Map.of("", all.orElse(own))), false);
    }
    SequencedMap<String, AxesMap> systems = new LinkedHashMap<>();
    for (JsonValue step : steps) {
      String from = TransformParser.systemAt(step.get("input"));
      String to = TransformParser.systemAt(step.get("output"));
      AxesMap before =
          start.isEmpty() || from.isEmpty() || from.equals(start) ? own : systems.get(from);
      // An end with a path lies in another image, such as a mask.
      Optional<AxesMap> map =
          before == null || step.get("output").get("path").isPresent()
              ? Optional.empty()
              : parser.apply(step, before);
      map.ifPresentOrElse(
          found -> systems.putIfAbsent(to, found), () -> notes.accept(leftOut(list.file())));
    }
    if (systems.containsKey(GLOBAL)) {
      systems.putFirst(GLOBAL, requireNonNull(systems.get(GLOBAL)));
    }
    if (systems.isEmpty()) {
      return of(list.file(), own);
    }
    if (!start.isEmpty()) {
      systems.putIfAbsent(start, own);
    }
    return new Placement(list.file(), own, systems, !start.isEmpty());
  }

  static String leftOut(String file) {
    return file
        + " has a transform that is not an affine map of the image's own axes; it is left out.";
  }

  /** An image with its calibration, and with the transforms that a calibration cannot express. */
  ImageInfo applyTo(ImageInfo image, AxisOrder order, Consumer<String> notes) {
    AxesMap first = systems.firstEntry().getValue();
    if (first.movesBeyondSpace(order)) {
      notes.accept(
          file
              + " has time running backwards, or positions that depend on time or channel; that is"
              + " left out.");
    }
    Optional<Transform.Split> split =
        split(isOwnPhysical && !first.toSpace(order).isDiagonal() ? own : first, order);
    if (split.isEmpty()) {
      notes.accept(file + " has a transform that flattens the image; it is left out.");
      return split(own, order)
          .map(parts -> image.withCalibration(parts.calibration()))
          .orElse(image);
    }
    Calibration calibration = split.get().calibration();
    List<Transform> transforms = new ArrayList<>();
    systems.forEach(
        (name, map) -> {
          boolean isSplit =
              transforms.isEmpty() && (!isOwnPhysical || first.toSpace(order).isDiagonal());
          Affine rest = isSplit ? split.get().rest() : between(calibration, map.toSpace(order));
          if (rest.toList().stream().allMatch(Double::isFinite) && !rest.isSingular()) {
            transforms.add(new Transform(name, rest));
          } else {
            notes.accept(file + " has a transform that flattens the image; it is left out.");
          }
        });
    if (transforms.size() == 1 && transforms.getFirst().system().equals(GLOBAL)) {
      transforms.set(0, new Transform("", transforms.getFirst().map()));
    }
    if (transforms.equals(List.of(new Transform("", Affine.IDENTITY)))) {
      transforms.clear();
    }
    ImageInfo calibrated = image.withCalibration(calibration);
    return transforms.isEmpty()
        ? calibrated
        : calibrated.withMetadata(metadata -> metadata.transforms(transforms));
  }

  /** The map from calibrated positions into a space. It divides, so that equal steps give 1. */
  private static Affine between(Calibration calibration, Affine toSpace) {
    List<Spacing> spacings = Axis.SPATIAL.stream().map(calibration::get).toList();
    Affine linear =
        new Affine(
            (row, at) ->
                at == Affine.SHIFT
                    ? toSpace.get(row, at)
                    : toSpace.get(row, at) / spacings.get(at).step());
    return Affine.translation(spacings.stream().mapToDouble(each -> -each.origin()).toArray())
        .then(linear);
  }

  /** A scale of zero is how some writers say that they know of none. */
  private static Optional<Transform.Split> split(AxesMap map, AxisOrder order) {
    Affine space = map.toSpace(order);
    Calibration units = map.units(order);
    boolean isDiagonal = space.isDiagonal();
    for (int row = 0; isDiagonal && row < 3; row++) {
      if (space.get(row, row) == 0 || !Double.isFinite(space.get(row, row))) {
        space = space.with(row, row, 1).with(row, Affine.SHIFT, 0);
        units = units.with(Axis.SPATIAL.get(row), Spacing.UNKNOWN);
      } else if (!Double.isFinite(space.get(row, Affine.SHIFT))) {
        space = space.with(row, Affine.SHIFT, 0);
      }
    }
    return Transform.split(space, units);
  }

  /** The calibration of another level of the image that has this calibration here. */
  Calibration ofLevel(AxesMap level, Calibration here, AxisOrder order) {
    Calibration calibration = here;
    for (Axis axis : Axis.ALL) {
      int d = own.dimensionOf(order, axis);
      if (d >= 0) {
        Spacing base = here.get(axis);
        double step = base.step() * (level.scale(d) / own.scale(d));
        double origin =
            base.origin() + base.step() * ((level.shift(d) - own.shift(d)) / own.scale(d));
        boolean isSound = step > 0 && Double.isFinite(step) && Double.isFinite(origin);
        calibration =
            calibration.with(
                axis, isSound ? new Spacing(step, origin, base.physical()) : Spacing.UNKNOWN);
      }
    }
    return calibration;
  }
}
