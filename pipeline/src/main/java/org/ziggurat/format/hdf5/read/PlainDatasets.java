package org.ziggurat.format.hdf5.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.util.json.Json;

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
   */
  void search(Hdf5Node node, String path, int depth) {
    builder.visit(depth);
    if (!seen.add(node.identity())) {
      return;
    }
    if (node.isDataset()) {
      if (node.couldBeImage()) {
        builder.add(image(node, path));
      }
      return;
    }
    for (String name : node.names()) {
      String below = path.isEmpty() ? name : path + "/" + name;
      if (!name.matches("#.*#")) {
        node.child(name)
            .ifPresentOrElse(
                child -> search(child, below, depth + 1),
                () -> builder.note("The link " + below + " leads nowhere, and is left out."));
      }
    }
  }

  private Source image(Hdf5Node dataset, String name) {
    ChunkedArray array = dataset.array();
    Attributes attributes = dataset.attributes();
    String place = "The dataset /" + name + " in " + file;
    Optional<AxisOrder> stated =
        Stream.of(
                axisTags(attributes, place),
                attributes.texts("DIMENSION_LABELS"),
                axisLetters(attributes))
            .flatMap(names -> AxisOrder.named(place, array.shape(), names).stream())
            .findFirst();
    ArraySource image =
        ArraySource.of(place, name, array, stated, builder::note)
            .calibrated(calibration(attributes));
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

  /** The sizes are those of z, y and x, or of the last two. */
  private static Calibration calibration(Attributes attributes) {
    List<Double> sizes = attributes.numbers("element_size_um").reversed();
    return sizes.size() < 2
        ? Calibration.NONE
        : Calibration.micrometres(
            sizes.size() > 2 ? sizes.get(2) : Double.NaN, sizes.get(1), sizes.get(0));
  }
}
