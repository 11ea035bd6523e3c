package org.ziggurat.format.n5.read;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Spacing;
import org.ziggurat.util.json.JsonValue;

/**
 * A dataset's axes and voxel size, by the conventions of COSEM, n5-viewer, Neuroglancer and ImageJ.
 *
 * @param layers the dataset's attributes, and then those of the groups above it
 */
record N5Metadata(List<JsonValue> layers) {
  /** The axes, if any convention states them. */
  Optional<AxisOrder> axes(Object file, Dims shape) {
    return AxisOrder.named(
            file, shape, transformList("axes").stream().map(name -> name.asText("")).toList())
        .or(
            () ->
                AxisOrder.named(
                    file,
                    shape,
                    list(find("axes")).reversed().stream().map(name -> name.asText("")).toList()))
        .or(() -> imageJAxes(shape))
        .or(
            () ->
                shape.rank() == 3 && !resolution().isEmpty()
                    ? Optional.of(new AxisOrder("zyx"))
                    : Optional.empty());
  }

  /** ImageJ writes x, y, c, z, t, and leaves out those of size 1. */
  private Optional<AxisOrder> imageJAxes(Dims shape) {
    if (!find("numChannels").isPresent()) {
      return Optional.empty();
    }
    String letters =
        (number(find("numFrames"), 1) > 1 ? "t" : "")
            + (number(find("numSlices"), 1) > 1 ? "z" : "")
            + (number(find("numChannels"), 1) > 1 ? "c" : "")
            + "yx";
    return shape.rank() == 5 || shape.rank() == letters.length()
        ? Optional.of(new AxisOrder(shape.rank() == 5 ? "tzcyx" : letters))
        : Optional.empty();
  }

  Calibration calibration(AxisOrder axes) {
    Calibration calibration = Calibration.NONE;
    for (Axis axis : Axis.ALL) {
      if (axes.dimension(axis) >= 0) {
        calibration = calibration.with(axis, spacing(axis, axes));
      }
    }
    boolean ofLevelZero = transformList("scale").isEmpty() && !own("resolution").isPresent();
    return ofLevelZero
        ? Spacings.reduced(calibration, axis -> factor(axis, axes).orElse(1))
        : calibration;
  }

  /** How many voxels of level 0 make one of this dataset's along an axis, if that is stated. */
  OptionalDouble factor(Axis axis, AxisOrder axes) {
    double factor = number(item(list(own("downsamplingFactors")), fromX(axis, axes)), 0);
    return factor > 0 ? OptionalDouble.of(factor) : OptionalDouble.empty();
  }

  private Spacing spacing(Axis axis, AxisOrder axes) {
    int d = axes.dimension(axis);
    if (transformList("scale").size() == axes.letters().length()) {
      return Spacings.of(
          axis,
          number(item(transformList("scale"), d), 0),
          number(item(transformList("translate"), d), 0),
          item(transformList("units"), d).asText(""));
    }
    List<JsonValue> resolution = resolution();
    if (!resolution.isEmpty()) {
      // Beside more than three dimensions, three sizes are those of x, y and z.
      int index =
          resolution.size() == axes.letters().length()
              ? fromX(axis, axes)
              : "xyz".indexOf(axis.letter());
      String unit = find("pixelResolution").get("unit").asText(find("unit").asText(""));
      return Spacings.of(
          axis,
          number(item(resolution, index), 0),
          number(item(list(find("offset")), index), 0),
          item(list(find("units")), index).asText(unit));
    }
    String key =
        switch (axis) {
          case X -> "pixelWidth";
          case Y -> "pixelHeight";
          case Z -> "pixelDepth";
          case T, C -> "";
        };
    return Spacings.of(
        axis, number(find(key), 0), 0, find("unit").asText(find("pixelUnit").asText("")));
  }

  private List<JsonValue> resolution() {
    JsonValue viewer = find("pixelResolution");
    return list(
        viewer.get("dimensions").optional().or(viewer::optional).orElse(find("resolution")));
  }

  /** COSEM's lists run with x last, unless they say otherwise. */
  private List<JsonValue> transformList(String key) {
    JsonValue transform = own("transform");
    List<JsonValue> values = list(transform.get(key));
    return transform.get("ordering").asText("C").equals("F") ? values.reversed() : values;
  }

  private JsonValue own(String key) {
    return layers.getFirst().get(key);
  }

  private JsonValue find(String key) {
    return layers.stream()
        .map(layer -> layer.get(key))
        .filter(JsonValue::isPresent)
        .findFirst()
        .orElse(own(key));
  }

  private static int fromX(Axis axis, AxisOrder axes) {
    return axes.dimension(axis) < 0 ? -1 : axes.letters().length() - 1 - axes.dimension(axis);
  }

  // Attributes are free-form, so one of an unexpected type belongs to some other convention.

  private static List<JsonValue> list(JsonValue value) {
    return value.raw() instanceof List ? value.items() : List.of();
  }

  private static JsonValue item(List<JsonValue> list, int index) {
    return index >= 0 && index < list.size() ? list.get(index) : new JsonValue(null, "", "");
  }

  private static double number(JsonValue value, double otherwise) {
    return value.raw() instanceof Number number ? number.doubleValue() : otherwise;
  }
}
