package org.ziggurat.format.n5.read;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.StatedGrid;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.util.json.JsonValue;

/**
 * A dataset's axes and the place of its voxels, by the conventions of COSEM, n5-viewer,
 * Neuroglancer and ImageJ. Programs bring the same attributes to HDF5.
 *
 * @param layers the dataset's attributes, and then those of the groups above it
 */
public record N5Metadata(List<JsonValue> layers) {
  /** The axes, if any convention states them. */
  public Optional<AxisOrder> axes(Object file, Dims shape) {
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
                shape.rank() == 3 && sizes().size() > 2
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

  /** An image with the voxel size, position and mirror or rotation that the attributes state. */
  public ImageInfo place(ImageInfo image, AxisOrder axes, Consumer<String> notes) {
    StatedGrid grid = StatedGrid.NONE;
    for (Axis axis : Axis.ALL) {
      // A single plane may still state its thickness.
      if (axes.dimension(axis) >= 0 || (axis == Axis.Z && elementSizes().size() > 2)) {
        grid = with(grid, axis, axes);
      }
    }
    if (transformList("scale").isEmpty() && !own("resolution").isPresent()) {
      // The other conventions give every level the voxel size of the first.
      grid =
          new StatedGrid(
              Spacings.reduced(grid.calibration(), axis -> factor(axis, axes).orElse(1)),
              grid.rest());
    }
    if (find("affineTransform").isPresent()) {
      Optional<StatedGrid> moved = viewerAffine().flatMap(grid::then);
      if (moved.isEmpty()) {
        notes.accept("The affineTransform of " + image.name() + " is malformed, and is left out.");
      }
      grid = moved.orElse(grid);
    }
    return grid.applyTo(image);
  }

  /** How many voxels of level 0 make one of this dataset's along an axis, if that is stated. */
  OptionalDouble factor(Axis axis, AxisOrder axes) {
    double factor = number(item(list(own("downsamplingFactors")), fromX(axis, axes)), 0);
    return factor > 0 ? OptionalDouble.of(factor) : OptionalDouble.empty();
  }

  private StatedGrid with(StatedGrid grid, Axis axis, AxisOrder axes) {
    int rank = axes.letters().length();
    int named =
        transformList("axes").stream().map(name -> name.asText("")).toList().indexOf(axis.letter());
    int d = transformList("scale").size() == rank ? axes.dimension(axis) : named;
    if (item(transformList("scale"), d).isPresent()) {
      return grid.with(
          axis,
          number(item(transformList("scale"), d), 0),
          number(item(transformList("translate"), d), 0),
          item(transformList("units"), d).asText(""));
    }
    double offset = number(along(axis, axes, list(find("offset"))), 0);
    if (viewerSizes().isEmpty() && elementSizes().size() > 1) {
      JsonValue size = item(elementSizes(), "xyz".indexOf(axis.letter()));
      return grid.with(axis, number(size, 0), offset, "um");
    }
    List<JsonValue> sizes = sizes();
    if (!sizes.isEmpty()) {
      String common = find("pixelResolution").get("unit").asText(commonUnit());
      String unit = along(axis, axes, list(find("units"))).asText(common);
      return grid.with(axis, number(along(axis, axes, sizes), 0), offset, unit);
    }
    return offset != 0 ? grid.with(axis, 1, offset, "") : withImageJ(grid, axis);
  }

  /** ImageJ's origin is the pixel that lies at zero. */
  private StatedGrid withImageJ(StatedGrid grid, Axis axis) {
    String key =
        switch (axis) {
          case X -> "pixelWidth";
          case Y -> "pixelHeight";
          case Z -> "pixelDepth";
          case T -> "frameInterval";
          case C -> "";
        };
    double step = number(find(key), 0);
    return grid.with(
        axis,
        step,
        0 - step * number(find(axis.letter() + "Origin"), 0),
        axis == Axis.T ? find("timeUnit").asText("") : commonUnit());
  }

  private String commonUnit() {
    return find("units").asText(find("unit").asText(find("pixelUnit").asText("")));
  }

  private List<JsonValue> sizes() {
    return viewerSizes().isEmpty() ? list(find("resolution")) : viewerSizes();
  }

  private List<JsonValue> viewerSizes() {
    JsonValue viewer = find("pixelResolution");
    return list(viewer.get("dimensions").optional().orElse(viewer));
  }

  /** From x on. The attribute itself runs z, y, x, whatever the dataset's axes. */
  private List<JsonValue> elementSizes() {
    return list(find("element_size_um")).reversed();
  }

  /** Three rows of four numbers, which act on positions in the unit of {@code pixelResolution}. */
  private Optional<Affine> viewerAffine() {
    List<Double> numbers =
        list(find("affineTransform")).stream()
            .flatMap(row -> row.raw() instanceof List ? list(row).stream() : Stream.of(row))
            .map(value -> number(value, Double.NaN))
            .toList();
    double stated = Units.micrometres(1, find("pixelResolution").get("unit").asText(commonUnit()));
    double unit = Double.isNaN(stated) ? 1 : stated;
    return StatedGrid.affineWithXFirst(numbers)
        .map(map -> new Affine((row, at) -> map.get(row, at) * (at == Affine.SHIFT ? unit : 1)));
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

  /** A list that has no value for each dimension has those of x, y and z. */
  private static JsonValue along(Axis axis, AxisOrder axes, List<JsonValue> values) {
    return item(
        values,
        values.size() == axes.letters().length()
            ? fromX(axis, axes)
            : "xyz".indexOf(axis.letter()));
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
