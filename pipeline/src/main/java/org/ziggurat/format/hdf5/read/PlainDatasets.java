package org.ziggurat.format.hdf5.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.n5.read.N5Metadata;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/** Finds the datasets that could be images, and what their attributes say of them. */
final class PlainDatasets {
  private final Path file;
  private final DatasetBuilder builder;
  private final Set<Object> seen = new HashSet<>();

  PlainDatasets(Path file, DatasetBuilder builder) {
    this.file = file;
    this.builder = builder;
  }

  /**
   * An object with several names is added once. MATLAB's internal groups, such as {@code #refs#},
   * are skipped.
   *
   * @param above the groups above the node, nearest first
   */
  void search(Hdf5Node node, List<Supplier<JsonValue>> above, String path, int depth) {
    builder.visit(depth);
    if (!seen.add(node.identity())) {
      return;
    }
    List<Supplier<JsonValue>> layers = new ArrayList<>(above);
    layers.addFirst(
        new Lazy<>(
            () -> GridAttributes.of(node.attributes(), "/" + path + " in " + file, builder::note)));
    if (node.isDataset()) {
      if (node.couldBeImage()) {
        builder.add(image(node, path, new N5Metadata(layers.stream().map(Supplier::get).toList())));
      }
      return;
    }
    for (String name : node.names()) {
      String below = path.isEmpty() ? name : path + "/" + name;
      if (!name.matches("#.*#")) {
        node.child(name)
            .ifPresentOrElse(
                child -> search(child, layers, below, depth + 1),
                () -> builder.note("The link " + below + " leads nowhere, and is left out."));
      }
    }
  }

  private Source image(Hdf5Node dataset, String name, N5Metadata grid) {
    ChunkedArray array = dataset.array();
    Attributes attributes = dataset.attributes();
    String place = "The dataset /" + name + " in " + file;
    Optional<AxisOrder> stated =
        Stream.of(
                axisTags(attributes, place),
                attributes.texts("DIMENSION_LABELS"),
                axisLetters(attributes))
            .flatMap(names -> AxisOrder.named(place, array.shape(), names).stream())
            .findFirst()
            .or(() -> grid.axes(place, array.shape()));
    ArraySource plain = ArraySource.of(place, name, array, stated, builder::note);
    ArraySource image = plain.withInfo(info -> grid.place(info, plain.axes(), builder::note));
    ImageInfo alone =
        new N5Metadata(grid.layers().subList(0, 1)).place(plain.info(), plain.axes(), _ -> {});
    if (!alone.calibration().equals(image.info().calibration())) {
      // The group may hold datasets of several resolutions.
      builder.note(
          "The voxel size or position of "
              + name
              + " comes from a group above it; check that it applies.");
    }
    boolean rgb = isTrueColour(attributes) && image.info().shape().c() == 3;
    return rgb
        ? image.withInfo(info -> info.withChannels(Channel.RGB).withKind(ImageInfo.Kind.RGB))
        : image;
  }

  /** The axes as ilastik and VIGRA state them. */
  private static List<String> axisTags(Attributes attributes, String place) {
    String tags = attributes.text("axistags");
    return tags.startsWith("{")
        ? Json.read(tags.getBytes(UTF_8), place).get("axes").items().stream()
            .map(axis -> axis.get("key").asText(""))
            .toList()
        : List.of();
  }

  /** A word such as {@code zyx}, or what HDF5's own convention for pictures implies. */
  private static List<String> axisLetters(Attributes attributes) {
    String letters = attributes.text("axes");
    if (isTrueColour(attributes)) {
      letters = attributes.text("INTERLACE_MODE").equals("INTERLACE_PLANE") ? "cyx" : "yxc";
    }
    return attributes.texts("axes").size() > 1
        ? attributes.texts("axes")
        : List.of(letters.split(""));
  }

  private static boolean isTrueColour(Attributes attributes) {
    return attributes.text("IMAGE_SUBCLASS").equals("IMAGE_TRUECOLOR");
  }
}
