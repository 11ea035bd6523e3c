package org.ziggurat.format.ngff.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.util.json.JsonValue;

/** An OME-NGFF {@code multiscales} entry and its {@code omero} channels, from Zarr or N5. */
public record Multiscale(
    String file,
    List<NgffAxis> axes,
    List<Level> levels,
    List<StatedChannel> channels,
    boolean reversed) {
  private static final int MOST_LEVELS = 256;

  record Level(String path, ScaleAndTranslation transform) {}

  /**
   * Parses the first entry.
   *
   * @param ome the object that holds {@code multiscales}
   * @param notes is told of what is left out
   */
  public static Multiscale parse(JsonValue ome, Consumer<String> notes) {
    JsonValue entry = ome.get("multiscales").get(0);
    if (ome.get("multiscales").items().size() > 1) {
      notes.accept(ome.file() + " describes several pyramids; only the first is read.");
    }
    List<JsonValue> datasets = entry.get("datasets").items();
    if (datasets.isEmpty() || datasets.size() > MOST_LEVELS) {
      throw entry.get("datasets").isNot("a list of 1 to " + MOST_LEVELS + " levels");
    }
    List<NgffAxis> axes = NgffAxis.parse(entry.get("axes"));
    ScaleAndTranslation shared =
        ScaleAndTranslation.parse(entry.get("coordinateTransformations"), axes, notes);
    List<Level> levels = new ArrayList<>();
    for (JsonValue dataset : datasets) {
      ScaleAndTranslation own =
          ScaleAndTranslation.parse(dataset.get("coordinateTransformations"), axes, notes);
      levels.add(new Level(dataset.get("path").asText(), own.then(shared)));
    }
    JsonValue omero = ome.get("omero").optional().orElse(entry.get("metadata").get("omero"));
    return new Multiscale(ome.file(), axes, levels, OmeroChannel.parse(omero), false);
  }

  /** For N5, where some writers list the axes as the dimensions are listed, with x first. */
  public Multiscale withXLast() {
    boolean xFirst = axes.size() > 1 && axes.getFirst().name().equals("x");
    return new Multiscale(file, axes, levels, channels, xFirst);
  }

  /**
   * Opens the full resolution, and the other levels when they are asked for.
   *
   * @param arrays opens the array at a level's path
   */
  public ArraySource open(String name, Function<String, ChunkedArray> arrays, boolean label) {
    List<Level> ordered = largestFirst(arrays);
    return open(ordered.getFirst(), name, arrays, label)
        .withReductions(
            () ->
                ordered.stream()
                    .skip(1)
                    .<Source>map(level -> open(level, name, arrays, label))
                    .toList());
  }

  /** The level at a path alone, if there is one. */
  Optional<Source> level(
      String path, String name, Function<String, ChunkedArray> arrays, boolean label) {
    return levels.stream()
        .filter(level -> level.path.equals(path))
        .findFirst()
        .map(level -> open(level, name, arrays, label));
  }

  /** Keeps the listed order, unless the scales show that the first level is not the largest. */
  private List<Level> largestFirst(Function<String, ChunkedArray> arrays) {
    double first = levels.getFirst().transform.voxelVolume();
    if (levels.stream().noneMatch(level -> level.transform.voxelVolume() < first)) {
      return levels;
    }
    Map<String, Long> sizes = new HashMap<>();
    levels.forEach(level -> sizes.put(level.path, arrays.apply(level.path).shape().volume()));
    return levels.stream()
        .sorted(Comparator.comparingLong(level -> -sizes.getOrDefault(level.path, 0L)))
        .toList();
  }

  private ArraySource open(
      Level level, String name, Function<String, ChunkedArray> arrays, boolean label) {
    ChunkedArray array = arrays.apply(level.path);
    AxisOrder order = orderOf(reversed ? array.shape().reversed() : array.shape(), level.path);
    AxisOrder stored =
        reversed ? new AxisOrder(new StringBuilder(order.letters()).reverse().toString()) : order;
    return ArraySource.of(file, name, array, stored)
        .calibrated(level.transform.toCalibration(order))
        .withInfo(
            image ->
                label
                    ? image.withKind(ImageInfo.Kind.LABELS)
                    : OmeroChannel.apply(channels, image));
  }

  private AxisOrder orderOf(Dims shape, String path) {
    if (axes.isEmpty()) {
      return AxisOrder.trailing(file, shape);
    }
    if (axes.size() != shape.rank()) {
      throw ZigguratException.damaged(
          file,
          "it names " + axes.size() + " axes, but the level \"" + path + "\" has " + shape.rank());
    }
    return AxisOrder.of(
        file,
        shape,
        axes.stream().map(NgffAxis::name).toList(),
        axes.stream().map(NgffAxis::type).toList());
  }
}
