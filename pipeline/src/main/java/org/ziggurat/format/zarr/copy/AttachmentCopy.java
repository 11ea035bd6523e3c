package org.ziggurat.format.zarr.copy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.zarr.read.ZarrNode;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Attachment;
import org.ziggurat.image.UserData;
import org.ziggurat.receipt.CopiedFiles;
import org.ziggurat.receipt.FolderFiles;
import org.ziggurat.receipt.KeyPattern;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.json.Json;

/**
 * The copy of one attachment. Each folder in it, such as one table, has a checksum of its own, and
 * the group's own attributes count as metadata, since programs add their tables to them.
 *
 * @param path its key in the output
 * @param added the measured tables that join those of the source, and its group's list of them
 */
public record AttachmentCopy(Attachment source, String path, ZarrVersion zarr, List<String> added) {
  public AttachmentCopy(Attachment source, String path, ZarrVersion zarr) {
    this(source, path, zarr, List.of());
  }

  public AttachmentCopy listing(List<String> tables) {
    return new AttachmentCopy(source, path, zarr, tables);
  }

  /** A web server does not tell which files a folder holds. */
  public static boolean isPossible(Attachment attachment) {
    return StoragePath.of(attachment.folder()).canList();
  }

  /** The copies of those attachments that are possible, below a group of the output. */
  public static List<AttachmentCopy> allOf(UserData user, String group, ZarrVersion zarr) {
    return user.attachments().stream()
        .filter(AttachmentCopy::isPossible)
        .map(
            each ->
                new AttachmentCopy(each, (group.isEmpty() ? "" : group + "/") + each.name(), zarr))
        .toList();
  }

  /** The files that {@link #write} writes. */
  public List<FolderFiles> files() {
    Map<String, KeyPatterns> byFolder = new TreeMap<>();
    walk(
        (key, _) -> {
          if (!KeyPattern.isLiteral(key)) {
            throw new ZigguratException(
                source.folder()
                    + " holds "
                    + key
                    + ", whose name a receipt cannot list; rename it.");
          }
          byFolder
              .computeIfAbsent(folderOf(key), _ -> new KeyPatterns())
              .add(key.substring(key.indexOf('/') + 1));
        });
    List<FolderFiles> folders =
        new ArrayList<>(List.of(zarr.groupFiles(path, source.name() + byFolder.keySet() + added)));
    byFolder.forEach(
        (name, keys) -> {
          FolderFiles files = new FolderFiles(name.isEmpty() ? path : path + "/" + name, "copy");
          keys.patterns().forEach(files::copies);
          folders.add(files);
        });
    return folders;
  }

  /** Copies the files, through one small buffer. */
  public void write(Store store, ReceiptDraft receipt) {
    walk(
        (name, file) -> {
          String key = path + "/" + name;
          if (!receipt.expectsCopy(key)) {
            throw changed(source.folder());
          }
          if (file.size() <= CopiedFiles.PIECE_BYTES) {
            receipt.addCopy(key, CopiedFiles.read(file, whole -> store.put(key, whole)));
          } else {
            Store.Appender appender = store.append(key);
            receipt.addCopy(key, CopiedFiles.read(file, appender::append));
            appender.finish();
          }
        });
    Optional<ZarrNode> group = ZarrNode.open(StoragePath.of(source.folder()));
    Map<String, @Nullable Object> attributes = Json.object();
    group.ifPresent(found -> attributes.putAll(found.attributes().members()));
    if (!added.isEmpty()) {
      List<?> listed = attributes.get("tables") instanceof List<?> names ? names : List.of();
      attributes.put("tables", Stream.concat(listed.stream(), added.stream()).toList());
    }
    zarr.writeGroup(store, path, attributes);
  }

  /** The checksum that each of the copy's folders would have, by its name. */
  public Map<String, Long> checksums(Runnable checkpoint) {
    Map<String, Long> sums = new TreeMap<>();
    walk(
        (key, file) ->
            sums.merge(
                folderOf(key),
                CopiedFiles.term(key, CopiedFiles.read(file, _ -> checkpoint.run())),
                Long::sum));
    return sums;
  }

  private void walk(BiConsumer<String, StoredBytes> files) {
    new TranslatedTree(zarr, files).walk(StoragePath.of(source.folder()));
  }

  private static String folderOf(String key) {
    return key.substring(0, Math.max(0, key.indexOf('/')));
  }

  static ZigguratException changed(Object folder) {
    return new ZigguratException(
        folder
            + " changed while it was being read; convert it again once nothing is writing to it.");
  }
}
