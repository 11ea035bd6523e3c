package org.ziggurat.format.ngff.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.zarr.read.ZarrNode;
import org.ziggurat.image.UserData;
import org.ziggurat.util.json.JsonValue;

/**
 * The axes, voxel size and offset that some programs give a plain array. Zarr has no standard for
 * them; these are the keys of funlib and daisy, CellMap, n5-ij, ilastik and TensorStore.
 */
record ArrayAttributes(ZarrNode node) {
  private static final List<String> STEPS =
      List.of("voxel_size", "resolution", "element_size_um", "spacing", "scale");
  private static final List<String> OFFSETS =
      List.of("offset", "translate", "translation", "origin");
  private static final Pattern QUANTITY =
      Pattern.compile("\\s*([-+]?[\\d.]+(?:[eE][-+]?\\d+)?)?\\s*(.*)");

  /** The values of some of an array's dimensions, the fastest last. */
  private record Grid(List<Double> steps, List<Double> offsets, List<String> units) {}

  /** The array as an image. */
  ArraySource open(String name, Consumer<String> notes) {
    ChunkedArray array = node.array();
    Optional<AxisOrder> stated =
        AxisOrder.named(node.store(), array.shape(), node.dimensionNames())
            .or(() -> AxisOrder.named(node.store(), array.shape(), names()));
    ArraySource image = ArraySource.of(node.store(), name, array, stated, notes);
    Optional<AxesMap> map = grid().flatMap(grid -> map(grid, image.axes(), notes));
    UserData user = map.isPresent() ? userData() : UserAttributes.of(node);
    return image.withInfo(
        info ->
            map.map(
                    found ->
                        Placement.of(node.attributes().file(), found)
                            .applyTo(info, image.axes(), notes))
                .orElse(info)
                .withMetadata(metadata -> metadata.user(user)));
  }

  /**
   * The attributes but those that give the grid, which would be false of a copy that is cropped.
   */
  UserData userData() {
    Stream<String> others =
        Stream.of(
            "axes",
            "axis_names",
            "types",
            "units",
            "unit",
            "transform",
            "pixelResolution",
            "dimension_units",
            "coordinateTransformations",
            "downsamplingFactors");
    return UserAttributes.of(
        node,
        Stream.concat(Stream.concat(STEPS.stream(), OFFSETS.stream()), others)
            .toArray(String[]::new));
  }

  private List<String> names() {
    JsonValue attributes = node.attributes();
    List<String> names = texts(attributes.get("axis_names"), "name");
    if (names.isEmpty()) {
      names = inOrder(texts(attributes.get("transform").get("axes"), "name"));
    }
    // N5's writers list "axes" from x to z whatever the array's order, so only the usual one
    // counts.
    List<String> axes = texts(attributes.get("axes"), "name");
    return names.isEmpty() && !axes.isEmpty() && axes.getLast().equals("x") ? axes : names;
  }

  private Optional<Grid> grid() {
    JsonValue attributes = node.attributes();
    JsonValue transform = attributes.get("transform");
    if (!numbers(transform.get("scale")).isEmpty()) {
      return Optional.of(
          new Grid(
              inOrder(numbers(transform.get("scale"))),
              inOrder(numbers(transform.get("translate"))),
              inOrder(texts(transform.get("units"), ""))));
    }
    JsonValue steps = attributes.get("coordinateTransformations");
    if (!numbers(steps.get(0).get("scale")).isEmpty()) {
      return Optional.of(
          new Grid(
              numbers(steps.get(0).get("scale")),
              numbers(steps.get(1).get("translation")),
              texts(attributes.get("axes"), "unit")));
    }
    List<Double> offsets =
        OFFSETS.stream()
            .map(key -> numbers(attributes.get(key)))
            .filter(list -> !list.isEmpty())
            .findFirst()
            .orElse(List.of());
    List<String> units =
        texts(attributes.get("units").optional().orElse(attributes.get("unit")), "");
    for (String key : STEPS) {
      List<Double> sizes = numbers(attributes.get(key));
      // Without a unit, "scale" may as well be that of the values.
      if (sizes.size() > 1 && !(key.equals("scale") && units.isEmpty())) {
        boolean isXFirst = texts(attributes.get("axes"), "name").indexOf("x") == 0 && !isNamed();
        Grid grid = new Grid(sizes, offsets, key.equals("element_size_um") ? List.of("um") : units);
        return Optional.of(
            isXFirst
                ? new Grid(sizes.reversed(), offsets.reversed(), grid.units.reversed())
                : grid);
      }
    }
    JsonValue viewer = attributes.get("pixelResolution");
    if (!numbers(viewer.get("dimensions")).isEmpty()) {
      return Optional.of(
          new Grid(
              numbers(viewer.get("dimensions")).reversed(),
              List.of(),
              texts(viewer.get("unit"), "")));
    }
    return quantities(texts(attributes.get("dimension_units"), ""));
  }

  private boolean isNamed() {
    return !node.dimensionNames().isEmpty() || !names().isEmpty();
  }

  /** From texts such as {@code 4 nm}. */
  private static Optional<Grid> quantities(List<String> texts) {
    Grid grid = new Grid(new ArrayList<>(), List.of(), new ArrayList<>());
    for (String text : texts) {
      Matcher parts = QUANTITY.matcher(text);
      boolean isQuantity = parts.matches();
      grid.steps.add(
          isQuantity && parts.group(1) != null ? MetadataText.number(parts.group(1)) : 1);
      grid.units.add(isQuantity ? parts.group(2) : "");
    }
    return texts.isEmpty() ? Optional.empty() : Optional.of(grid);
  }

  /** A list has a value for each dimension, for each but the channels, or for those of space. */
  private Optional<AxesMap> map(Grid grid, AxisOrder order, Consumer<String> notes) {
    int rank = order.letters().length();
    if (dimensions(grid.steps.size(), order).isEmpty()) {
      notes.accept(
          node.attributes().file()
              + " has a voxel size that does not fit the array's axes; it is left out.");
      return Optional.empty();
    }
    List<NgffAxis> axes = new ArrayList<>();
    for (int d = 0; d < rank; d++) {
      boolean hasStep = dimensions(grid.steps.size(), order).contains(d);
      String unit =
          grid.units.size() == 1 ? grid.units.getFirst() : valueOf(grid.units, d, order, "");
      axes.add(new NgffAxis("" + d, hasStep ? unit : ""));
    }
    return Optional.of(
        new AxesMap(
            axes,
            axes,
            TransformParser.diagonal(
                rank,
                d -> valueOf(grid.steps, d, order, 1.0),
                d -> valueOf(grid.offsets, d, order, 0.0))));
  }

  private static <T> T valueOf(List<T> values, int dimension, AxisOrder order, T otherwise) {
    int index = dimensions(values.size(), order).indexOf(dimension);
    return index < 0 ? otherwise : values.get(index);
  }

  private static List<Integer> dimensions(int count, AxisOrder order) {
    String letters = order.letters();
    return Stream.of("tczyx-", "tzyx", "zyx", "yx")
        .map(
            kept ->
                IntStream.range(0, letters.length())
                    .filter(d -> kept.indexOf(letters.charAt(d)) >= 0)
                    .boxed()
                    .toList())
        .filter(list -> list.size() == count)
        .findFirst()
        .orElse(List.of());
  }

  /** CellMap's {@code transform} says so if it lists the fastest dimension first. */
  private <T> List<T> inOrder(List<T> values) {
    return node.attributes().get("transform").get("ordering").asText("C").equals("F")
        ? values.reversed()
        : values;
  }

  /** None unless the value is a list of numbers. */
  private static List<Double> numbers(JsonValue list) {
    return list.raw() instanceof List<?> items && items.stream().allMatch(Number.class::isInstance)
        ? list.items().stream().map(JsonValue::asDouble).toList()
        : List.of();
  }

  /** One text, or a list of texts or of objects that hold theirs under a key. */
  private static List<String> texts(JsonValue value, String key) {
    if (value.raw() instanceof String text) {
      return List.of(text);
    }
    return value.raw() instanceof List
        ? value.items().stream().map(item -> item.asText(item.get(key).asText(""))).toList()
        : List.of();
  }
}
