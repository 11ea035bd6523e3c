package org.ziggurat.format.slices.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.kit.MetadataAttribute;
import org.ziggurat.format.kit.MetadataJson;
import org.ziggurat.format.kit.SliceFormat;
import org.ziggurat.format.slices.SliceStack;
import org.ziggurat.format.tiff.TiffSlices;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.json.JsonValue;

/**
 * A folder of slices that Ziggurat wrote. Once its files no longer fit its manifest, it is declined
 * here, and is read like any other folder.
 */
public final class WrittenSlices implements InputFormat {
  @Override
  public Optional<Dataset> open(Probe input, Settings settings) throws IOException {
    if (!input.isLocal() || !input.isFolder() || settings.has(Options.PATTERN)) {
      return Optional.empty();
    }
    Path folder = input.path();
    List<SliceSet> sets = setsIn(folder);
    if (sets.isEmpty()) {
      return Optional.empty();
    }
    List<Series> series = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (SliceSet listed : sets) {
      SliceSet set = withMetadata(listed, input.file(), notes::add);
      List<@Nullable String> names = new ArrayList<>();
      List<Path> files = new ArrayList<>();
      for (Coords index : Box.of(set.grid()).positions()) {
        names.add(set.key(index));
        files.add(folder.resolve(set.key(index)));
      }
      if (files.stream().allMatch(Files::isRegularFile)) {
        TiffSlices.like(Probe.of(files.getFirst()))
            .flatMap(format -> join(format, set, files))
            .map(image -> Series.of(new SliceStack(image, folder, set.grid(), names)))
            .ifPresent(series::add);
      }
    }
    return series.size() == sets.size()
        ? Optional.of(
            Dataset.of("Folder of slices", series, List.of(input.file())).plusNotes(notes))
        : Optional.empty();
  }

  private static SliceSet withMetadata(SliceSet set, StoragePath root, Consumer<String> notes) {
    ImageInfo info =
        MetadataAttribute.apply(
            () ->
                MetadataFolders.json(root, set.folder() + SliceSet.METADATA).get(MetadataJson.KEY),
            set.info(),
            notes);
    return new SliceSet(set.folder(), info, set.samples());
  }

  /** None unless there is a sound manifest, and there are as many slices as it lists. */
  private static List<SliceSet> setsIn(Path folder) throws IOException {
    try {
      JsonValue manifest = StoragePath.of(folder).resolve(SliceSet.MANIFEST).readJson();
      if (!Objects.equals(manifest.get("manifestVersion").raw(), SliceSet.MANIFEST_VERSION)) {
        return List.of();
      }
      List<SliceSet> sets =
          manifest.get("images").items().stream().map(SliceSet::fromJson).toList();
      long listed = sets.stream().mapToLong(set -> set.grid().volume()).reduce(0, Math::addExact);
      return listed == countSlices(folder) ? sets : List.of();
    } catch (ZigguratException | IllegalArgumentException | ArithmeticException _) {
      return List.of();
    }
  }

  private static long countSlices(Path folder) throws IOException {
    return filesIn(folder).stream().filter(WrittenSlices::isSlice).count();
  }

  /** A folder's entries, with those of each image's folder in its place. */
  private static List<Path> filesIn(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path entry : Folders.list(folder)) {
      boolean isImage =
          SliceSet.FOLDER_NAME.matcher(String.valueOf(entry.getFileName())).matches()
              && Files.isDirectory(entry);
      files.addAll(isImage ? Folders.list(entry) : List.of(entry));
    }
    return files;
  }

  private static boolean isSlice(Path file) {
    return SliceSet.FILE_NAME.matcher(String.valueOf(file.getFileName())).matches();
  }

  private static <P> Optional<Source> join(SliceFormat<P> format, SliceSet set, List<Path> files) {
    Coords plane = set.info().shape().floorDiv(set.grid());
    String kind = SliceFormat.describe(plane, set.info().type());
    List<@Nullable P> parts = new ArrayList<>();
    for (Path file : files) {
      P part = format.open(file);
      if (!format.kindOf(part).equals(kind)) {
        return Optional.empty();
      }
      parts.add(part);
    }
    return Optional.of(format.join(set.info(), set.grid(), parts));
  }
}
