package org.ziggurat.storage.remote;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/**
 * The folders of a web server, which cannot list them. A folder is recognised by its metadata, and
 * its members by consolidated metadata above it, or else by their being numbered from zero.
 */
final class WebTree implements RemoteFiles.Tree {
  /** A group of N5 need have no attributes, but its first level does. */
  private static final List<String> MARKERS =
      List.of(
          "zarr.json",
          ".zarray",
          ".zgroup",
          ".zattrs",
          "attributes.json",
          "s0/attributes.json",
          "c0/s0/attributes.json",
          "timepoint0/s0/attributes.json");

  /** What a work folder holds on a disk, and in a bucket. */
  private static final List<String> WORK_MARKERS = List.of("lock", "journal/0");

  private static final List<String> CONSOLIDATED = List.of("zarr.json", ".zmetadata", "zmetadata");
  private static final List<String> NUMBERED = List.of("", "c", "s", "setup", "timepoint");
  private static final int MOST_NUMBERED = 10_000;
  private static final int LARGEST_DOCUMENT = 32 << 20;

  private final RemoteFiles files;

  /** The marker last found, which is the likeliest for the next folder. */
  private volatile String likeliest = MARKERS.getFirst();

  WebTree(RemoteFiles files) {
    this.files = files;
  }

  @Override
  public boolean isFolder(String key) {
    if (("/" + key).endsWith("/" + Folders.WORK)) {
      return WORK_MARKERS.stream().anyMatch(marker -> has(key, marker));
    }
    if (MARKERS.stream().anyMatch(marker -> ("/" + key).endsWith("/" + marker))) {
      return false;
    }
    if (has(key, likeliest)) {
      return true;
    }
    RemoteFiles.expect(MARKERS.stream().map(marker -> () -> has(key, marker)));
    Optional<String> found = MARKERS.stream().filter(marker -> has(key, marker)).findFirst();
    found.ifPresent(marker -> likeliest = marker);
    return found.isPresent();
  }

  @Override
  public boolean canList(String folder) {
    return false;
  }

  private boolean has(String folder, String name) {
    return files.version(Server.child(folder, name)).isPresent();
  }

  @Override
  public Stream<String> names(String folder) {
    if (!isFolder(folder)) {
      return Stream.empty();
    }
    return consolidated(folder)
        .or(() -> numbered(folder))
        .orElseThrow(
            () ->
                new ZigguratException(
                    files.server() instanceof Bucket
                        ? "Cannot list "
                            + files.server().locate(folder)
                            + ": access is denied; allow listing, or give the address of one image"
                            + " in it."
                        : "A web server cannot list what is in "
                            + files.server().locate(folder)
                            + "; give the address of one image in it, or its s3:// address."))
        .stream();
  }

  private Optional<List<String>> consolidated(String folder) {
    for (String root = folder;
        isFolder(root);
        root = root.substring(0, Math.max(0, root.lastIndexOf('/')))) {
      for (String name : CONSOLIDATED) {
        JsonValue document = json(Server.child(root, name));
        JsonValue nodes =
            document.get("consolidated_metadata").optional().orElse(document).get("metadata");
        if (nodes.raw() instanceof Map) {
          String above = root;
          String prefix = folder.isEmpty() ? "" : folder + "/";
          return Optional.of(
              nodes.keys().stream()
                  .map(node -> Server.child(above, node))
                  .filter(key -> key.startsWith(prefix))
                  .map(key -> key.substring(prefix.length()).replaceFirst("(?s)/.*", ""))
                  .distinct()
                  .toList());
        }
      }
      if (root.isEmpty()) {
        break;
      }
    }
    return Optional.empty();
  }

  private JsonValue json(String key) {
    String file = files.server().locate(key);
    try (StoredBytes stored = files.openWhole(key).orElse(null)) {
      if (stored == null || stored.size() > LARGEST_DOCUMENT) {
        return new JsonValue(null, file, "");
      }
      return Json.read(stored.readStart(LARGEST_DOCUMENT), file);
    }
  }

  private Optional<List<String>> numbered(String folder) {
    for (String stem : NUMBERED) {
      List<String> names = new ArrayList<>();
      while (isFolder(Server.child(folder, stem + names.size()))) {
        names.add(stem + names.size());
        if (names.size() > MOST_NUMBERED) {
          return Optional.empty();
        }
      }
      if (!names.isEmpty()) {
        return Optional.of(names);
      }
    }
    return Optional.empty();
  }

  @Override
  public void stamp(String folder, Predicate<String> counts, Consumer<String> into) {
    Map<String, FileVersion> found = new ConcurrentHashMap<>();
    Parallel.forEach(
        MARKERS.stream(),
        marker -> {
          if (has(folder, marker)) {
            found.put(marker, files.ask(Server.child(folder, marker)).orElseThrow());
          }
        });
    MARKERS.stream()
        .filter(found::containsKey)
        .forEach(marker -> into.accept(marker + " " + found.get(marker)));
  }
}
