package org.ziggurat.format.ngff.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.kit.MetadataJson;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.image.Axis;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Source;
import org.ziggurat.image.UserData;
import org.ziggurat.util.json.JsonValue;

/** An OME-NGFF {@code multiscales} entry and its {@code omero} channels, from Zarr or N5. */
public final class Multiscale {
  private static final int MOST_LEVELS = 256;

  private record Level(String path, AxesMap transform) {}

  private final String file;
  private final List<NgffAxis> axes;
  private final List<Level> levels = new ArrayList<>();

  /** That of the level which is listed first. */
  private final Placement placement;

  private final List<OmeroChannel> channels;
  private final JsonValue ownAttribute;
  private final boolean isSpatialData;
  private final Consumer<String> notes;
  private boolean reversed;

  /**
   * Parses the first entry.
   *
   * @param ome the object that holds {@code multiscales}
   * @param attributes all of the group's
   * @param notes is told of what is left out
   */
  Multiscale(JsonValue ome, JsonValue attributes, Consumer<String> notes) {
    this.notes = notes;
    file = ome.file();
    JsonValue entry = ome.get("multiscales").get(0);
    if (ome.get("multiscales").items().size() > 1) {
      notes.accept(file + " describes several pyramids; only the first is read.");
    }
    List<JsonValue> datasets = entry.get("datasets").items();
    if (datasets.isEmpty() || datasets.size() > MOST_LEVELS) {
      throw entry.get("datasets").isNot("a list of 1 to " + MOST_LEVELS + " levels");
    }
    Map<String, List<NgffAxis>> systems = new LinkedHashMap<>();
    for (JsonValue system : entry.get("coordinateSystems").items()) {
      systems.put(system.get("name").asText(), NgffAxis.parse(system.get("axes")));
    }
    JsonValue end = datasets.getFirst().get("coordinateTransformations").get(0).get("output");
    String start =
        systems.size() == 1 ? systems.keySet().iterator().next() : TransformParser.systemAt(end);
    if (!systems.isEmpty() && !systems.containsKey(start) && !entry.get("axes").isPresent()) {
      throw end.isNot("one of the coordinateSystems");
    }
    axes = systems.getOrDefault(start, NgffAxis.parse(entry.get("axes")));
    TransformParser parser = new TransformParser(systems);
    AxesMap identity = AxesMap.identity(axes);
    for (JsonValue dataset : datasets) {
      List<JsonValue> steps =
          axes.isEmpty() ? List.of() : dataset.get("coordinateTransformations").items();
      Optional<AxesMap> own = parser.applyAll(steps, identity);
      if (own.isEmpty()) {
        notes.accept(Placement.leftOut(file));
      }
      levels.add(new Level(dataset.get("path").asText(), own.orElse(identity)));
    }
    JsonValue shared = entry.get("coordinateTransformations");
    placement =
        Placement.parse(
            shared,
            levels.getFirst().transform,
            systems.containsKey(start) ? start : "",
            parser,
            notes);
    isSpatialData = shared.get(0).get("output").get("axes").isPresent();
    JsonValue omero = ome.get("omero").optional().orElse(entry.get("metadata").get("omero"));
    channels = OmeroChannel.parse(omero, entry.get("metadata").get(NgffNames.AUTOMATIC_WINDOWS));
    ownAttribute = attributes.get(MetadataJson.KEY);
  }

  /** Parses the attributes of a group that does not gather OME's under one key. */
  public static Multiscale parse(JsonValue attributes, Consumer<String> notes) {
    return new Multiscale(attributes, attributes, notes);
  }

  /** For N5, where some writers list the axes as the dimensions are listed, with x first. */
  public Multiscale withXLast() {
    reversed = axes.size() > 1 && axes.getFirst().name().equals("x");
    return this;
  }

  /** The path of the level that is listed first. */
  String firstPath() {
    return levels.getFirst().path;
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
  Optional<ArraySource> level(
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
    ArraySource source = ArraySource.of(file, name, array, stored);
    if (level.path.equals(firstPath())) {
      return source
          .withInfo(info -> describe(info, order, label))
          .withAutomaticRanges(OmeroChannel.automaticRanges(channels));
    }
    // Ziggurat's own attribute counts only for the shape that it was written for.
    ImageInfo bare = source.info();
    ImageInfo first =
        ownAttribute.isPresent()
            ? open(levels.getFirst(), name, arrays, label).info()
            : describe(bare, order, label);
    return source.withInfo(
        _ ->
            first
                .withShape(bare.shape())
                .withType(bare.type())
                .withCalibration(placement.ofLevel(level.transform, first.calibration(), order))
                .withMetadata(metadata -> metadata.planes(PlaneTable.NONE).modulos(List.of())));
  }

  private ImageInfo describe(ImageInfo bare, AxisOrder order, boolean label) {
    ImageInfo placed = withAxes(placement.applyTo(bare, order, notes), order);
    ImageInfo shown = label ? placed : OmeroChannel.apply(channels, placed);
    if (!ownAttribute.isPresent()) {
      return label ? shown.withKind(ImageInfo.Kind.LABELS) : shown;
    }
    ImageInfo all =
        OwnAttribute.apply(ownAttribute, shown, isSpatialData, order.dimension(Axis.Z) >= 0, notes);
    UserData user = shown.metadata().user().plus(all.metadata().user());
    all = all.withMetadata(metadata -> metadata.user(user));
    return label
        ? all.withKind(ImageInfo.Kind.LABELS)
        : all.withChannels(
            (c, channel) -> channel.withAttributes(shown.channels().get(c).attributes()));
  }

  /** An image with its axes' anatomical directions, and with whatever else was added to them. */
  private ImageInfo withAxes(ImageInfo image, AxisOrder order) {
    Map<Axis, String> directions = new EnumMap<>(Axis.class);
    UserData user = UserData.NONE;
    for (int d = 0; d < axes.size(); d++) {
      Axis axis = order.axis(d).orElse(null);
      Map<String, @Nullable Object> others = new LinkedHashMap<>(axes.get(d).others());
      if (axis != null && Axis.SPATIAL.contains(axis) && axes.get(d).direction().isPresent()) {
        directions.put(axis, axes.get(d).direction().orElseThrow());
        others.remove("orientation");
      }
      user = axis == null ? user : user.plus(NgffNames.axisEntry(axis), others);
    }
    UserData added = user;
    return image.withMetadata(metadata -> metadata.orientation(directions).user(added));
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
