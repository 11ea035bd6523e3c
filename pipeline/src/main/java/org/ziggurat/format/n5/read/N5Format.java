package org.ziggurat.format.n5.read;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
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
    StoragePath given = input.file().absolute();
    Optional<StoragePath> found =
        MetadataFolders.nodeAt(input, MARKERS)
            .or(() -> MetadataFolders.nodeIn(given, GROUP_MARKERS))
            .or(
                () ->
                    MetadataFolders.nodeAbove(given, MARKERS)
                        .filter(path -> N5Node.open(path).isDataset()))
            .or(() -> Optional.of(given).filter(path -> input.isFolder() && isInContainer(path)));
    if (found.isEmpty()) {
      return Optional.empty();
    }
    StoragePath path = found.get();
    N5Node node = N5Node.open(path);
    DatasetBuilder builder = new DatasetBuilder(path, "N5").addFile(path);
    List<JsonValue> above = List.of();
    StoragePath parent = path.parent();
    if (parent != null && node.isDataset() && node.store().name().matches("s\\d+")) {
      above = List.of(N5Node.open(parent).attributes());
    }
    new N5ImageFinder(builder).search(node, above, FileNames.stem(node.store().name()), "", 0);
    return builder.series().isEmpty() && !node.attributes().get("n5").isPresent()
        ? Optional.empty()
        : Optional.of(builder.build());
  }

  private static boolean isInContainer(StoragePath path) {
    return Stream.iterate(path, Objects::nonNull, StoragePath::parent)
        .anyMatch(each -> each.fileName().toLowerCase(Locale.ROOT).endsWith(".n5"));
  }
}
