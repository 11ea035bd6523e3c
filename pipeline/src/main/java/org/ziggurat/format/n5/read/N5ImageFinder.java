package org.ziggurat.format.n5.read;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.chunked.StackedArray;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataAttribute;
import org.ziggurat.format.kit.MetadataJson;
import org.ziggurat.format.ngff.read.Multiscale;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.util.json.JsonValue;

/** Finds the images in an N5 node: datasets, pyramids of {@code s0, s1, …}, and their channels. */
record N5ImageFinder(DatasetBuilder builder) {

  /**
   * Adds the images in a node to the dataset.
   *
   * @param above the attributes of the groups above the node, nearest first
   */
  void search(N5Node node, List<JsonValue> above, String name, String prefix, int depth) {
    builder.visit(depth);
    List<JsonValue> layers = layered(node, above);
    if (node.isDataset()) {
      if (depth == 0 || node.couldBeImage()) {
        builder.add(image(node.store(), name, node.array(), new N5Metadata(layers)));
      } else {
        builder.note("The dataset " + name + " is not an image, and is left out.");
      }
    } else if (node.attributes().get("multiscales").get(0).get("axes").isPresent()) {
      Multiscale multiscale = Multiscale.parse(node.attributes(), builder::note).withXLast();
      builder.add(multiscale.open(name, path -> node.dataset(path).array(), false));
    } else if (hasLevel(node, 0)) {
      builder.add(pyramid(node, layers, name));
    } else {
      List<String> keys = MetadataFolders.folders(node.store());
      List<N5Node> children = keys.stream().flatMap(key -> node.child(key).stream()).toList();
      if (areChannels(children)) {
        builder.add(channels(node, children, layers, node.attributes().get("name").asText(name)));
        return;
      }
      for (N5Node child : children) {
        String path = prefix + child.store().name();
        search(child, layers, path, path + "/", depth + 1);
      }
    }
  }

  private ArraySource image(Object file, String name, ChunkedArray array, N5Metadata metadata) {
    ArraySource image =
        ArraySource.of(file, name, array, metadata.axes(file, array.shape()), builder::note);
    return image.withInfo(info -> metadata.place(info, image.axes(), builder::note));
  }

  private Source pyramid(N5Node group, List<JsonValue> layers, String name) {
    N5Node first = group.dataset("s0");
    ArraySource base =
        image(group.store(), name, first.array(), new N5Metadata(layered(first, layers)));
    return withLevels(base, group, base.axes(), level -> group.dataset("s" + level).array());
  }

  /** Whether these are n5-viewer's channel groups c0, c1 and so on, all of one shape and type. */
  private static boolean areChannels(List<N5Node> groups) {
    Set<String> kinds = new HashSet<>();
    for (int c = 0; c < groups.size(); c++) {
      N5Node group = groups.get(c);
      if (!group.store().name().equals("c" + c) || !hasLevel(group, 0)) {
        return false;
      }
      ChunkedArray array = group.dataset("s0").array();
      if (array.shape().rank() > 3 && !hasTime(group, array)) {
        return false;
      }
      kinds.add(array.shape() + " " + array.type());
    }
    return kinds.size() == 1;
  }

  private static boolean hasTime(N5Node group, ChunkedArray array) {
    return new N5Metadata(List.of(group.attributes()))
        .axes(group.store(), array.shape())
        .equals(Optional.of(new AxisOrder("tzyx")));
  }

  private Source channels(N5Node root, List<N5Node> groups, List<JsonValue> layers, String name) {
    IntFunction<ChunkedArray> stack =
        level ->
            new StackedArray(
                root.store(),
                1,
                groups.size(),
                groups.getFirst().dataset("s" + level).array(),
                (_, channel) -> Optional.of(groups.get(channel).dataset("s" + level).array()));
    N5Node first = groups.getFirst().dataset("s0");
    N5Metadata metadata = new N5Metadata(layered(first, layered(groups.getFirst(), layers)));
    Dims shape = first.array().shape();
    AxisOrder each =
        metadata
            .axes(root.store(), shape)
            .filter(axes -> axes.letters().matches("[zyx]+|tzyx"))
            .orElseGet(() -> AxisOrder.trailing(root.store(), shape));
    ArraySource base =
        ArraySource.of(root.store(), name, stack.apply(0), new AxisOrder("-c" + each.letters()))
            .withInfo(info -> metadata.place(info, each, builder::note));
    List<Channel> channels = new ArrayList<>();
    for (Channel unnamed : base.info().channels()) {
      JsonValue attributes = groups.get(channels.size()).attributes();
      String colour = attributes.get("color").asText("");
      channels.add(
          unnamed
              .withName(attributes.get("name").asText(unnamed.name()))
              .withRgb(
                  colour.matches("\\p{XDigit}{6}")
                      ? HexFormat.fromHexDigits(colour)
                      : unnamed.rgb()));
    }
    ImageInfo info =
        MetadataAttribute.apply(
            () -> root.attributes().get(MetadataJson.KEY),
            base.info().withChannels(channels),
            builder::note);
    return withLevels(base.withInfo(_ -> info), groups.getFirst(), each, stack);
  }

  /** Adds the coarser levels. Factors that are not stated are computed from the sizes. */
  private static Source withLevels(
      ArraySource base, N5Node group, AxisOrder axes, IntFunction<ChunkedArray> arrays) {
    return base.withReductions(
        () -> {
          List<Source> levels = new ArrayList<>();
          for (int level = 1; hasLevel(group, level); level++) {
            N5Metadata metadata = new N5Metadata(List.of(group.dataset("s" + level).attributes()));
            levels.add(
                base.reduction(
                    group.store(), arrays.apply(level), axis -> metadata.factor(axis, axes)));
          }
          return levels;
        });
  }

  private static boolean hasLevel(N5Node group, int level) {
    return group.child("s" + level).filter(N5Node::isDataset).isPresent();
  }

  private static List<JsonValue> layered(N5Node node, List<JsonValue> above) {
    return Stream.concat(Stream.of(node.attributes()), above.stream()).toList();
  }
}
