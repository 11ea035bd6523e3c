package org.ziggurat.format.zarr.copy;

import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.zarr.read.ZarrNode;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.json.Json;

/**
 * Gives the files below a Zarr group, as they are in one version of Zarr. A node that cannot be put
 * in that version, or whose metadata cannot be read, stays as it is, so that nothing is lost.
 *
 * @param files is given each file's key below the group, and its bytes until it returns
 */
record TranslatedTree(ZarrVersion zarr, BiConsumer<String, StoredBytes> files) {
  private static final String CONSOLIDATED = "consolidated_metadata";

  /** All but the group's own metadata. */
  void walk(ReadStore group) {
    walk(group, "", true, true, 0);
  }

  private void node(ReadStore folder, String prefix, int depth) {
    ZarrNode node = readable(() -> ZarrNode.open(folder)).orElse(null);
    if (node == null) {
      walk(folder, prefix, false, true, depth);
      return;
    }
    boolean isSameVersion = (node.version() == 3) == (zarr == ZarrVersion.V3);
    Map<String, @Nullable Object> attributes =
        node.attributes().raw() instanceof Map ? node.attributes().members() : Json.object();
    if (!node.isArray()) {
      boolean isRewritten = !isSameVersion || node.metadata().get(CONSOLIDATED).isPresent();
      if (isRewritten) {
        zarr.groupDocuments("", attributes).forEach((name, json) -> document(prefix + name, json));
      }
      walk(folder, prefix, isRewritten, true, depth);
    } else if (isSameVersion) {
      walk(folder, prefix, false, false, depth);
    } else if (zarr == ZarrVersion.V3) {
      Optional<Object> metadata = readable(() -> ArrayToV3.of(node.metadata(), attributes));
      metadata.ifPresent(json -> document(prefix + "zarr.json", json));
      walk(folder, prefix, metadata.isPresent(), false, depth);
    } else {
      arrayToV2(node, prefix, attributes, depth);
    }
  }

  private void arrayToV2(
      ZarrNode node, String prefix, Map<String, @Nullable Object> attributes, int depth) {
    Optional<Object> metadata = readable(() -> new ArrayToV2(node.metadata()).metadata());
    if (metadata.isEmpty()) {
      walk(node.store(), prefix, false, false, depth);
      return;
    }
    node.metadata()
        .get("dimension_names")
        .optional()
        .ifPresent(names -> attributes.putIfAbsent("_ARRAY_DIMENSIONS", names.raw()));
    document(prefix + ".zarray", metadata.get());
    document(prefix + ".zattrs", attributes);
    ArrayToV2 array = new ArrayToV2(node.metadata());
    new TranslatedTree(
            zarr,
            (key, bytes) ->
                array.translate(key, bytes, (name, chunk) -> files.accept(prefix + name, chunk)))
        .walk(node.store(), "", true, false, depth);
  }

  /**
   * Gives a folder's files, and goes into its folders.
   *
   * @param isRewritten whether its metadata files have been given in another form
   * @param holdsNodes whether its folders may be groups and arrays
   */
  private void walk(
      ReadStore folder, String prefix, boolean isRewritten, boolean holdsNodes, int depth) {
    if (depth > Limits.DEPTH) {
      throw ZigguratException.unsupported(
          folder, "folders that form a loop or nest more than " + Limits.DEPTH + " deep");
    }
    try (Stream<String> names = folder.list()) {
      for (Iterator<String> each = names.iterator(); each.hasNext(); ) {
        String name = each.next();
        // Consolidated metadata only repeats the nodes' own, and readers do without it.
        if (Folders.isDesktopFile(name)
            || name.equals(".zmetadata")
            || (isRewritten && ZarrNode.MARKERS.contains(name))) {
          continue;
        }
        if (!MetadataFolders.isFolder(folder, name)) {
          try (StoredBytes file =
              folder.open(name).orElseThrow(() -> AttachmentCopy.changed(folder))) {
            files.accept(prefix + name, file);
          }
        } else if (holdsNodes) {
          node(folder.folder(name), prefix + name + "/", depth + 1);
        } else {
          walk(folder.folder(name), prefix + name + "/", false, false, depth + 1);
        }
      }
    } catch (UncheckedIOException e) {
      throw ZigguratException.unreadable(folder, Objects.requireNonNull(e.getCause()));
    }
  }

  private void document(String key, Object json) {
    files.accept(key, StoredBytes.of(MemorySegment.ofArray(Json.write(json))));
  }

  /** A file that cannot be reached fails once more when it is copied. */
  static <T> Optional<T> readable(Supplier<Optional<T>> parse) {
    try {
      return parse.get();
    } catch (CancelledException e) {
      throw e;
    } catch (ZigguratException _) {
      return Optional.empty();
    }
  }
}
