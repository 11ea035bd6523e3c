package org.ziggurat.format.n5.read;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.util.FileNames;
import org.ziggurat.util.json.JsonValue;

/** An N5 container, or any group or dataset in one. */
public final class N5Format implements InputFormat {
  private static final List<String> MARKERS = List.of(N5Node.ATTRIBUTES);

  /** A group may have no attributes, so it is also recognised by the datasets below it. */
  private static final List<String> GROUP_MARKERS =
      Stream.of("s0/", "c0/s0/", "timepoint0/s0/")
          .map(folder -> folder + N5Node.ATTRIBUTES)
          .toList();

  @Override
  public Optional<Dataset> open(Probe input, Settings settings) {
    Path given = input.path().toAbsolutePath().normalize();
    Optional<Path> found =
        MetadataFolders.nodeAt(input, MARKERS)
            .or(() -> MetadataFolders.nodeIn(given, GROUP_MARKERS))
            .or(
                () ->
                    MetadataFolders.nodeAbove(given, MARKERS)
                        .filter(path -> node(path).isDataset()))
            .or(() -> Optional.of(given).filter(path -> input.isFolder() && isInContainer(path)));
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Path path = found.get();
    N5Node node = node(path);
    DatasetBuilder builder = new DatasetBuilder(path, "N5").addFile(path);
    List<JsonValue> above = List.of();
    Path parent = path.getParent();
    if (parent != null && node.isDataset() && node.store().name().matches("s\\d+")) {
      above = List.of(node(parent).attributes());
    }
    new N5ImageFinder(builder).search(node, above, FileNames.stem(node.store().name()), "", 0);
    return builder.series().isEmpty() && !node.attributes().get("n5").isPresent()
        ? Optional.empty()
        : Optional.of(builder.build());
  }

  private static boolean isInContainer(Path path) {
    for (Path part : path) {
      if (part.toString().toLowerCase(Locale.ROOT).endsWith(".n5")) {
        return true;
      }
    }
    return false;
  }

  private static N5Node node(Path path) {
    return N5Node.open(ReadStore.at(path));
  }
}
