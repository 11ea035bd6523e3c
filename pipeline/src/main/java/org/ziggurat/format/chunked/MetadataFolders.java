package org.ziggurat.format.chunked;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.FolderEntries;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/** Helpers for Zarr and N5, whose nodes (groups and arrays) are folders with JSON files. */
public final class MetadataFolders {
  /** The order of names that puts {@code s9} before {@code s10}. */
  public static final Comparator<String> NUMBERS_AS_NUMBERS =
      Comparator.comparing(MetadataFolders::padNumbers);

  private static final Pattern NUMBER = Pattern.compile("\\d{1,19}");
  private static final Pattern CHUNK_NAME = Pattern.compile("c|(c\\.)?\\d[\\d.]*");
  private static final int DOCUMENT_BYTES = 32 << 20;

  private MetadataFolders() {}

  /**
   * The node at a path, which may be its folder or one of its metadata files.
   *
   * @param markers the names of the files that make a folder a node
   * @throws ZigguratException if the path is in an unfinished output
   */
  public static Optional<StoragePath> nodeAt(Probe input, List<String> markers) {
    StoragePath path = input.file().absolute();
    if (!input.isFolder() && !markers.contains(path.fileName())) {
      return Optional.empty();
    }
    StoragePath folder = input.isFolder() ? path : requireNonNull(path.parent());
    if (folder.hasHighLatency()) {
      folder.expect(
          markers.stream().map(folder::resolve).toList(),
          enclosing(folder).stream().map(each -> each.resolve(Folders.WORK)).toList());
    }
    refuseUnfinished(folder);
    return nodeIn(folder, markers);
  }

  /** The nearest node above an absolute path that is named like a chunk or a folder of chunks. */
  public static Optional<StoragePath> nodeAbove(StoragePath chunk, List<String> markers) {
    for (StoragePath at = chunk; CHUNK_NAME.matcher(at.fileName()).matches(); ) {
      at = requireNonNull(at.parent());
      if (nodeIn(at, markers).isPresent()) {
        return Optional.of(at);
      }
    }
    return Optional.empty();
  }

  /**
   * This folder, if it is a node.
   *
   * @throws ZigguratException if it is part of an unfinished output, whose missing chunks would
   *     read as background
   */
  public static Optional<StoragePath> nodeIn(StoragePath folder, List<String> markers) {
    if (markers.stream().noneMatch(marker -> exists(folder.resolve(marker)))) {
      return Optional.empty();
    }
    for (StoragePath each : enclosing(folder)) {
      refuseUnfinished(each);
    }
    return Optional.of(folder);
  }

  private static boolean exists(StoragePath marker) {
    return marker.localPath().isPresent() ? FolderEntries.exists(marker.onDisk()) : marker.exists();
  }

  /** A folder and those above it that could be outputs. */
  private static List<StoragePath> enclosing(StoragePath folder) {
    // The home folder is never an output, and may hold settings under the work folder's name.
    StoragePath home = StoragePath.of(Path.of(System.getProperty("user.home")));
    List<StoragePath> folders = new ArrayList<>();
    for (StoragePath at = folder; at != null && !home.startsWith(at); at = at.parent()) {
      folders.add(at);
    }
    return folders;
  }

  /** Refuses a folder that a conversion is still writing, or stopped writing. */
  public static void refuseUnfinished(StoragePath folder) {
    if (folder.resolve(Folders.WORK).isDirectory()) {
      throw new ZigguratException(
          folder + " is an unfinished conversion; let it finish, resume it, or convert it again.");
    }
  }

  /** A metadata file; an absent value if there is none. */
  public static JsonValue json(ReadStore store, String key) {
    String file = store.locate(key);
    try (StoredBytes stored = store.openWhole(key).orElse(null)) {
      if (stored == null) {
        return new JsonValue(null, file, "");
      }
      if (stored.size() > DOCUMENT_BYTES) {
        throw ZigguratException.unsupported(file, "more than 32 MiB of metadata");
      }
      JsonValue document = Json.read(stored.readStart(DOCUMENT_BYTES), file);
      if (!(document.raw() instanceof Map)) {
        throw ZigguratException.damaged(file, "it is not a JSON object");
      }
      return document;
    }
  }

  /**
   * The names of the folders in a store, without hidden ones, with numbers in their order.
   *
   * @throws ZigguratException if an entry may be a folder, but cannot be opened as one
   */
  public static List<String> folders(ReadStore store) {
    try (Stream<String> names =
        store.localPath().isPresent() ? names(store.localPath().get()) : store.list()) {
      List<String> visible =
          names.filter(name -> !FolderEntries.isIgnored(name)).limit(Limits.NODES + 1L).toList();
      Limits.checkCount(store, visible.size());
      return visible.stream()
          .filter(key -> isFolder(store, key))
          .sorted(NUMBERS_AS_NUMBERS)
          .toList();
    } catch (UncheckedIOException e) {
      throw ZigguratException.unreadable(store, requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw ZigguratException.unreadable(store, e);
    }
  }

  /**
   * Whether a key is that of a folder.
   *
   * @throws ZigguratException if it is a link to nothing, or cannot be looked at
   */
  public static boolean isFolder(ReadStore store, String key) {
    return store.localPath().isPresent()
        ? FolderEntries.isFolder(store.folder(key).onDisk())
        : store.isFolder(key);
  }

  @SuppressWarnings("StreamResourceLeak") // The caller closes it.
  private static Stream<String> names(Path folder) throws IOException {
    return FolderEntries.isFolder(folder)
        ? Files.list(folder).filter(MetadataFolders::canBeKey).map(MetadataFolders::nameOf)
        : Stream.empty();
  }

  /** Skips a file with an invalid name. Throws for such a folder, which may hold voxels. */
  private static boolean canBeKey(Path entry) {
    boolean valid = FolderEntries.hasValidName(entry);
    if (!valid && !FolderEntries.isIgnored(nameOf(entry)) && FolderEntries.isFolder(entry)) {
      throw FolderEntries.invalidName(entry);
    }
    return valid;
  }

  /** The last part of a path; empty for a root. */
  private static String nameOf(Path path) {
    return Objects.toString(path.getFileName(), "");
  }

  private static String padNumbers(String name) {
    return NUMBER
        .matcher(name)
        .replaceAll(digits -> "0".repeat(19 - digits.group().length()) + digits.group());
  }
}
