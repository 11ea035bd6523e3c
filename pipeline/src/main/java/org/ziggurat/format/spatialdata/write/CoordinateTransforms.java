package org.ziggurat.format.spatialdata.write;

import static org.ziggurat.util.json.Json.object;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Transform;

/**
 * The transforms from an element's voxels to each of its coordinate systems.
 *
 * @param axes the element's, which may lack c and z
 */
record CoordinateTransforms(ImageInfo info, List<Axis> axes) {
  private static final String USUAL_SYSTEM = "global";

  /** The element's {@code coordinateTransformations}. */
  List<Object> toJson() {
    List<Transform> transforms = info.metadata().transforms();
    if (transforms.isEmpty()) {
      return List.of(toSystem(USUAL_SYSTEM, info.calibration().toAffine()));
    }
    List<Object> all = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (Transform transform : transforms) {
      String wanted = transform.system().isEmpty() ? USUAL_SYSTEM : transform.system();
      String name = wanted;
      for (int copy = 2; !taken.add(name); copy++) {
        name = wanted + "_" + copy;
      }
      all.add(toSystem(name, info.calibration().toAffine().then(transform.map())));
    }
    return all;
  }

  private Object toSystem(String system, Affine map) {
    // A plane that is tilted out of y and x needs z to say where it lies.
    boolean isTilted = map.get(0, 1) != 0 || map.get(0, 2) != 0;
    List<Axis> output =
        Axis.ALL.stream()
            .filter(axis -> axes.contains(axis) || (axis == Axis.Z && isTilted))
            .toList();
    String letters = String.join("", axes.stream().map(Axis::letter).toList());
    Map<String, @Nullable Object> ends =
        object(
            "input",
            system(letters, axes, Calibration.NONE),
            "output",
            system(system, output, info.calibration()));
    if (!map.isDiagonal()) {
      return step("affine", "affine", output.stream().map(axis -> row(map, axis)).toList(), ends);
    }
    Object scale =
        step("scale", "scale", axes.stream().map(axis -> entry(map, axis, axis)).toList(), ends);
    List<Double> shifts = axes.stream().map(axis -> shift(map, axis)).toList();
    return shifts.stream().allMatch(shift -> shift == 0)
        ? scale
        : step(
            "sequence",
            "transformations",
            List.of(scale, step("translation", "translation", shifts, ends)),
            ends);
  }

  private List<Double> row(Affine map, Axis to) {
    return Stream.concat(axes.stream().map(from -> entry(map, to, from)), Stream.of(shift(map, to)))
        .toList();
  }

  private static double entry(Affine map, Axis to, Axis from) {
    if (to == Axis.C || from == Axis.C) {
      return to == from ? 1 : 0;
    }
    return map.get(Axis.SPATIAL.indexOf(to), Axis.SPATIAL.indexOf(from));
  }

  private static double shift(Affine map, Axis axis) {
    return axis == Axis.C ? 0 : map.get(Axis.SPATIAL.indexOf(axis), Affine.SHIFT);
  }

  private static Object step(
      String type, String member, List<?> values, Map<String, @Nullable Object> ends) {
    Map<String, @Nullable Object> step = object("type", type, member, values);
    step.putAll(ends);
    return step;
  }

  private static Object system(String name, List<Axis> its, Calibration units) {
    List<Object> entries = new ArrayList<>();
    for (Axis axis : its) {
      String unit = units.get(axis).physical() ? "micrometer" : "unit";
      entries.add(
          axis == Axis.C
              ? object("name", "c", "type", "channel")
              : object("name", axis.letter(), "type", "space", "unit", unit));
    }
    return object("name", name, "axes", entries);
  }
}
