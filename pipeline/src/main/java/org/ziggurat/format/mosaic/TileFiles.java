package org.ziggurat.format.mosaic;

import static java.util.Objects.requireNonNull;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.FolderEntries;
import org.ziggurat.format.kit.NamedFiles;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Series;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** Opens the files that a list of tiles names, each once. */
final class TileFiles implements AutoCloseable {
  private final Path list;
  private final Function<StoragePath, Dataset> opener;
  private final Map<Path, Dataset> opened = new ConcurrentHashMap<>();

  TileFiles(Path list, Function<StoragePath, Dataset> opener) {
    this.list = list;
    this.opener = opener;
  }

  /** Where a tile's file should be. A list that was written on Windows may hold backslashes. */
  Path pathOf(TileList.Entry entry) {
    try {
      Path literal = beside(entry.name());
      return entry.name().contains("\\") && !FolderEntries.exists(literal)
          ? beside(entry.name().replace('\\', '/'))
          : literal;
    } catch (InvalidPathException e) {
      throw ZigguratException.damaged(list, "it lists a name that no file can have", e);
    }
  }

  private Path beside(String name) {
    return NamedFiles.beside(StoragePath.of(list), name).onDisk();
  }

  /** The failure that is reported is the earliest file's. */
  void openAll(List<Path> files) {
    // Any member of a set of OME-TIFFs opens them all.
    Dataset first = opener.apply(StoragePath.of(files.getFirst()));
    opened.put(files.getFirst(), first);
    first.files().forEach(file -> file.localPath().ifPresent(path -> opened.put(path, first)));
    List<ZigguratException> failures =
        files.stream().distinct().parallel().flatMap(file -> open(file).stream()).toList();
    if (!failures.isEmpty()) {
      throw failures.getFirst();
    }
  }

  private Optional<ZigguratException> open(Path file) {
    try {
      if (!opened.containsKey(file)) {
        opened.put(file, opener.apply(StoragePath.of(file)));
      }
      return Optional.empty();
    } catch (ZigguratException e) {
      return Optional.of(e);
    }
  }

  Dataset datasetOf(TileList.Entry entry) {
    return requireNonNull(opened.get(pathOf(entry)));
  }

  /** The image that a line means: the one that it numbers, the only one, or the file's namesake. */
  Series imageOf(TileList.Entry entry) {
    Dataset dataset = datasetOf(entry);
    List<Series> all = dataset.series();
    if (entry.series().isPresent() && entry.series().getAsInt() < all.size()) {
      return all.get(entry.series().getAsInt());
    }
    if (entry.series().isEmpty() && all.size() == 1) {
      return all.getFirst();
    }
    String stem = FileNames.stem(pathOf(entry));
    List<Series> named =
        all.stream().filter(one -> one.image().info().name().equals(stem)).toList();
    if (entry.series().isEmpty() && named.size() == 1) {
      return named.getFirst();
    }
    throw new ZigguratException(
        "%s has the images 0 to %d; give the tile's number between the semicolons in %s."
            .formatted(pathOf(entry), all.size() - 1, list));
  }

  @Override
  public void close() {
    Set<Dataset> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
    distinct.addAll(opened.values());
    distinct.forEach(Dataset::close);
  }
}
