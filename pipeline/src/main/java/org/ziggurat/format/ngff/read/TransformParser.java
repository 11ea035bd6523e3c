package org.ziggurat.format.ngff.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.ziggurat.util.json.JsonValue;

/**
 * Parses the entries of {@code coordinateTransformations}. In SpatialData an entry spells out the
 * axes at its two ends, and from NGFF 0.6 on it names coordinate systems that are listed apart.
 *
 * @param systems the axes of those, by their names
 */
record TransformParser(Map<String, List<NgffAxis>> systems) {
  /** The name of the coordinate system at one end. Drafts of NGFF 0.6 give it bare. */
  static String systemAt(JsonValue end) {
    return end.asText(end.get("name").asText(""));
  }

  /**
   * A map, followed by some steps; nothing if one of them is not affine, or is kept in an array.
   */
  Optional<AxesMap> applyAll(List<JsonValue> steps, AxesMap map) {
    Optional<AxesMap> result = Optional.of(map);
    for (JsonValue step : steps) {
      result = result.flatMap(before -> apply(step, before));
    }
    return result;
  }

  Optional<AxesMap> apply(JsonValue step, AxesMap map) {
    List<NgffAxis> input = NgffAxis.parse(step.get("input").get("axes"));
    List<NgffAxis> spelled = NgffAxis.parse(step.get("output").get("axes"));
    List<NgffAxis> from = input.isEmpty() ? map.outputs() : input;
    List<NgffAxis> to =
        spelled.isEmpty() ? systems.getOrDefault(systemAt(step.get("output")), List.of()) : spelled;
    // SpatialData pairs the axes of a step that does not mix them by name, and NGFF by position.
    List<NgffAxis> paired = spelled.isEmpty() ? sameCount(to, from) : byName(from, spelled);
    int count = from.size();
    String type = step.get("type").asText();
    JsonValue values = step.get(type);
    return switch (type) {
      case "identity" -> Optional.of(map.then(from, paired, diagonal(count, _ -> 1, _ -> 0)));
      case "scale" ->
          numbers(values, count)
              .map(n -> map.then(from, paired, diagonal(count, d -> n[d], _ -> 0)));
      case "translation" ->
          numbers(values, count)
              .map(n -> map.then(from, paired, diagonal(count, _ -> 1, d -> n[d])));
      case "affine", "rotation" ->
          matrix(values, count, type.equals("affine"), to.size())
              .map(rows -> map.then(from, to.isEmpty() ? unnamed(rows.size(), from) : to, rows));
      case "mapAxis" ->
          values.optional().map(_ -> permuted(values, from, to.isEmpty() ? from : to, map));
      case "bijection" ->
          applyAll(List.of(step.get("forward")), map).map(end -> endingAt(to, spelled, end));
      case "sequence" ->
          applyAll(step.get("transformations").items(), map).map(end -> endingAt(to, spelled, end));
      default -> Optional.empty();
    };
  }

  /** The steps inside a sequence need not say where it ends. */
  private static AxesMap endingAt(List<NgffAxis> to, List<NgffAxis> spelled, AxesMap map) {
    List<NgffAxis> now = map.outputs();
    return map.then(
        now,
        spelled.isEmpty() ? sameCount(to, now) : byName(now, spelled),
        diagonal(now.size(), _ -> 1, _ -> 0));
  }

  private static List<NgffAxis> sameCount(List<NgffAxis> wanted, List<NgffAxis> otherwise) {
    return wanted.size() == otherwise.size() ? wanted : otherwise;
  }

  private static List<NgffAxis> byName(List<NgffAxis> from, List<NgffAxis> to) {
    List<NgffAxis> paired = new ArrayList<>();
    for (NgffAxis axis : from) {
      int index = NgffAxis.indexOf(axis.name(), to);
      paired.add(index < 0 ? new NgffAxis(axis.name(), "") : to.get(index));
    }
    return paired;
  }

  private static List<NgffAxis> unnamed(int count, List<NgffAxis> from) {
    return count == from.size()
        ? from
        : IntStream.range(0, count).mapToObj(d -> new NgffAxis("" + d, "")).toList();
  }

  /** NGFF lists the input's index for each output, and SpatialData maps names to names. */
  private static AxesMap permuted(
      JsonValue values, List<NgffAxis> from, List<NgffAxis> to, AxesMap map) {
    List<double[]> rows = new ArrayList<>();
    for (NgffAxis axis : to) {
      long source =
          values.raw() instanceof Map
              ? NgffAxis.indexOf(values.get(axis.name()).asText(axis.name()), from)
              : values.get(rows.size()).asLong();
      if (source < 0 || source >= from.size()) {
        throw values.isNot("a map of the image's axes");
      }
      rows.add(new double[from.size() + 1]);
      rows.getLast()[(int) source] = 1;
    }
    return map.then(from, to, rows);
  }

  static List<double[]> diagonal(int count, IntToDoubleFunction scale, IntToDoubleFunction shift) {
    List<double[]> rows = new ArrayList<>();
    for (int d = 0; d < count; d++) {
      rows.add(new double[count + 1]);
      rows.getLast()[d] = scale.applyAsDouble(d);
      rows.getLast()[count] = shift.applyAsDouble(d);
    }
    return rows;
  }

  /**
   * Rows that end in a shift. Drafts of NGFF 0.6 give them all in one list.
   *
   * @param outputs how many rows there must be; 0 if that is not known
   */
  private static Optional<List<double[]>> matrix(
      JsonValue values, int count, boolean hasShift, int outputs) {
    if (!values.isPresent()) {
      return Optional.empty();
    }
    int width = hasShift ? count + 1 : count;
    List<JsonValue> items = values.items();
    boolean isFlat = values.get(0).raw() instanceof Number;
    int height = isFlat ? items.size() / width : items.size();
    if (height < Math.max(1, outputs)
        || height > Math.max(count + 3, outputs + 1)
        || (isFlat && items.size() % width != 0)) {
      throw values.isNot("a matrix with a row for each axis");
    }
    List<double[]> rows = new ArrayList<>();
    for (int r = 0; r < height; r++) {
      JsonValue row =
          isFlat
              ? new JsonValue(
                  values.values().subList(r * width, (r + 1) * width), values.file(), values.path())
              : items.get(r);
      rows.add(Arrays.copyOf(numbers(row, width).orElseThrow(() -> row.isNot("a row")), count + 1));
    }
    // Some writers keep the last row of a homogeneous matrix.
    double[] last = new double[count + 1];
    last[count] = 1;
    if (height == (outputs == 0 ? count : outputs) + 1 && Arrays.equals(rows.getLast(), last)) {
      rows.removeLast();
    }
    if (outputs > 0 && rows.size() != outputs) {
      throw values.isNot("a matrix with a row for each axis");
    }
    return Optional.of(rows);
  }

  /** Nothing if the numbers are kept in an array instead, which the specification allows. */
  private static Optional<double[]> numbers(JsonValue list, int count) {
    if (list.isPresent() && list.items().size() != count) {
      throw list.isNot("a list of " + count + " numbers");
    }
    return list.optional()
        .map(values -> values.items().stream().mapToDouble(JsonValue::asDouble).toArray());
  }
}
