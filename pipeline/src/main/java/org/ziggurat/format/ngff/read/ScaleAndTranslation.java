package org.ziggurat.format.ngff.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.util.json.JsonValue;

/** A scale and then a translation for each of an image's axes, in the order of its {@code axes}. */
record ScaleAndTranslation(List<AxisMap> maps) {
  /** Takes an index along one axis to {@code index * scale + offset}. */
  record AxisMap(double scale, double offset, String unit) {
    AxisMap then(AxisMap next) {
      return new AxisMap(scale * next.scale, offset * next.scale + next.offset, next.unit);
    }
  }

  /**
   * Parses {@code coordinateTransformations}. In OME-NGFF they apply one after another. In
   * SpatialData each leads to a coordinate system of its own, and {@code global} is preferred.
   */
  static ScaleAndTranslation parse(JsonValue list, List<NgffAxis> axes, Consumer<String> notes) {
    List<JsonValue> steps = list.items();
    if (steps.stream().anyMatch(step -> step.get("output").get("axes").isPresent())) {
      JsonValue chosen =
          steps.stream()
              .filter(step -> step.get("output").get("name").asText("").equals("global"))
              .findFirst()
              .orElse(steps.getFirst());
      steps = List.of(chosen);
    }
    Optional<ScaleAndTranslation> composed = sequence(steps, axes);
    if (composed.isEmpty()) {
      notes.accept(
          list.file() + " has a transform that is more than a scale and a shift; it is left out.");
    }
    return composed.orElse(identity(axes));
  }

  ScaleAndTranslation then(ScaleAndTranslation next) {
    return new ScaleAndTranslation(
        IntStream.range(0, maps.size()).mapToObj(d -> maps.get(d).then(next.maps.get(d))).toList());
  }

  double voxelVolume() {
    return maps.stream().mapToDouble(map -> Math.abs(map.scale)).reduce(1, (a, b) -> a * b);
  }

  Calibration toCalibration(AxisOrder order) {
    Calibration calibration = Calibration.NONE;
    for (Axis axis : Axis.ALL) {
      int d = order.dimension(axis);
      if (d >= 0 && d < maps.size()) {
        AxisMap map = maps.get(d);
        calibration = calibration.with(axis, Spacings.of(axis, map.scale, map.offset, map.unit));
      }
    }
    return calibration;
  }

  private static ScaleAndTranslation identity(List<NgffAxis> axes) {
    return new ScaleAndTranslation(
        axes.stream().map(axis -> new AxisMap(1, 0, axis.unit())).toList());
  }

  private static Optional<ScaleAndTranslation> sequence(
      List<JsonValue> steps, List<NgffAxis> axes) {
    Optional<ScaleAndTranslation> composed = Optional.of(identity(axes));
    for (JsonValue step : steps) {
      composed = composed.flatMap(before -> step(step, axes).map(before::then));
    }
    return composed;
  }

  /** Nothing if the transform mixes or mirrors axes. */
  private static Optional<ScaleAndTranslation> step(JsonValue transform, List<NgffAxis> axes) {
    List<NgffAxis> input = NgffAxis.parse(transform.get("input").get("axes"));
    List<NgffAxis> output = NgffAxis.parse(transform.get("output").get("axes"));
    String type = transform.get("type").asText();
    Optional<ScaleAndTranslation> inner =
        type.equals("sequence")
            ? sequence(transform.get("transformations").items(), axes)
            : Optional.empty();
    List<AxisMap> maps = new ArrayList<>();
    for (int d = 0; d < axes.size(); d++) {
      NgffAxis axis = axes.get(d);
      int from = input.isEmpty() ? d : indexOf(axis, input);
      int to = output.isEmpty() ? d : indexOf(axis, output);
      int count = input.isEmpty() ? axes.size() : input.size();
      int dimension = d;
      Optional<AxisMap> map =
          switch (from < 0 || to < 0 ? "identity" : type) {
            case "identity" -> Optional.of(new AxisMap(1, 0, ""));
            case "scale" ->
                numbers(transform.get(type), count).map(n -> new AxisMap(n.get(from), 0, ""));
            case "translation" ->
                numbers(transform.get(type), count).map(n -> new AxisMap(1, n.get(from), ""));
            case "affine" ->
                numbers(transform.get(type).get(to), count + 1).flatMap(row -> diagonal(row, from));
            default -> inner.map(composed -> composed.maps.get(dimension));
          };
      if (map.isEmpty() || map.get().scale < 0) {
        return Optional.empty();
      }
      String unit = to < 0 || output.isEmpty() ? "" : output.get(to).unit();
      boolean stated = !unit.isEmpty() && !unit.equals("unit");
      maps.add(new AxisMap(map.get().scale, map.get().offset, stated ? unit : axis.unit()));
    }
    return Optional.of(new ScaleAndTranslation(maps));
  }

  private static Optional<AxisMap> diagonal(List<Double> row, int column) {
    boolean pure = IntStream.range(0, row.size() - 1).allMatch(i -> i == column || row.get(i) == 0);
    return pure ? Optional.of(new AxisMap(row.get(column), row.getLast(), "")) : Optional.empty();
  }

  /** Nothing if the numbers are kept in an array instead, which the specification allows. */
  private static Optional<List<Double>> numbers(JsonValue list, int count) {
    if (list.isPresent() && list.items().size() != count) {
      throw list.isNot("a list of " + count + " numbers");
    }
    return list.optional().map(values -> values.items().stream().map(JsonValue::asDouble).toList());
  }

  private static int indexOf(NgffAxis axis, List<NgffAxis> axes) {
    return axes.stream().map(NgffAxis::name).toList().indexOf(axis.name());
  }
}
