package org.ziggurat.convert.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ziggurat.receipt.OwnedKeys;
import org.ziggurat.storage.FileRules;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.remote.Bucket;
import org.ziggurat.storage.remote.Server;
import org.ziggurat.storage.remote.ServerPath;

/**
 * A folder, on a disk or in a bucket, sorted into Ziggurat's files and everyone else's. A link is
 * never Ziggurat's. Desktop files such as .DS_Store are deleted with their folder.
 *
 * @param part the key of the folder below the root, or empty for all of it
 * @param ours knows keys from the root
 */
public record OwnedFiles(StoragePath root, String part, OwnedKeys ours) {
  private static final int MOST_NAMED = 5;

  interface Visitor {
    default void file(String key, long size) throws IOException {}

    default void foreign(String entry) {}

    /** Called after all of a folder's entries. A bucket has no folders. */
    default void folder(Path folder, boolean holdsForeign, List<Path> desktopFiles)
        throws IOException {}
  }

  public OwnedFiles(StoragePath root, OwnedKeys ours) {
    this(root, "", ours);
  }

  /** The first few of the files and folders that are not Ziggurat's, the outermost of each. */
  List<String> foreign() throws IOException {
    SortedSet<String> found = new TreeSet<>();
    visit(
        new Visitor() {
          @Override
          public void foreign(String entry) {
            if (found.add(entry) && found.size() > MOST_NAMED) {
              found.removeLast();
            }
          }
        },
        NOFOLLOW_LINKS);
    return List.copyOf(found);
  }

  /** Gives the key and the size of each of Ziggurat's files, wherever links lead. */
  void forEachFile(ObjLongConsumer<String> action) throws IOException {
    visit(
        new Visitor() {
          @Override
          public void file(String key, long size) {
            action.accept(key, size);
          }
        });
  }

  /** One of Ziggurat's files or folders on a disk that is protected against writing. */
  Optional<Path> firstProtected() throws IOException {
    List<Path> found = new ArrayList<>();
    visit(
        new Visitor() {
          @Override
          public void file(String key, long size) throws IOException {
            Path file = root.onDisk().resolve(key);
            if (found.isEmpty() && Permissions.isProtected(file)) {
              found.add(file);
            }
          }

          @Override
          public void folder(Path folder, boolean holdsForeign, List<Path> desktopFiles)
              throws IOException {
            if (Permissions.isProtected(folder)) {
              found.clear();
              found.add(folder);
            }
          }
        },
        NOFOLLOW_LINKS);
    return found.stream().findFirst();
  }

  /**
   * Deletes Ziggurat's files on a disk, and the folders below the root that this empties. The files
   * at the top go first, since they may be metadata that makes the rest look finished.
   */
  void delete(Predicate<String> which) throws IOException {
    visit(
        new Visitor() {
          @Override
          public void file(String key, long size) throws IOException {
            if (which.test(key)) {
              FileRules.HERE.delete(root.onDisk().resolve(key));
            }
          }

          @Override
          public void folder(Path folder, boolean holdsForeign, List<Path> desktopFiles)
              throws IOException {
            if (!holdsForeign) {
              for (Path file : desktopFiles) {
                FileRules.HERE.delete(file);
              }
              if (!folder.equals(root.onDisk())) {
                Folders.deleteIfEmpty(folder);
              }
            }
          }
        },
        NOFOLLOW_LINKS);
  }

  private void visit(Visitor visitor, LinkOption... links) throws IOException {
    if (root instanceof ServerPath inBucket) {
      list(inBucket, visitor);
    } else if (root.isInArchive()) {
      walkArchive(root, "", visitor);
    } else if (root.resolve(part).isDirectory()) {
      walk(root.resolve(part).onDisk(), part.isEmpty() ? "" : part + "/", visitor, links);
    }
  }

  /** Returns whether it met anything foreign. It does not enter foreign folders. */
  private boolean walk(Path folder, String prefix, Visitor visitor, LinkOption[] links)
      throws IOException {
    boolean holdsForeign = false;
    List<Path> folders = new ArrayList<>();
    List<Path> desktopFiles = new ArrayList<>();
    for (Path entry : Folders.list(folder)) {
      String key = prefix.concat(entry.getFileName().toString());
      BasicFileAttributes attributes;
      try {
        attributes = Files.readAttributes(entry, BasicFileAttributes.class, links);
      } catch (NoSuchFileException _) {
        continue;
      }
      if (attributes.isDirectory() && ours.hasFolder(key)) {
        folders.add(entry);
      } else if (attributes.isRegularFile() && ours.hasFile(key)) {
        visitor.file(key, attributes.size());
      } else if (attributes.isRegularFile() && Folders.isDesktopFile(entry)) {
        desktopFiles.add(entry);
      } else {
        visitor.foreign(entry.toString());
        holdsForeign = true;
      }
    }
    for (Path inner : folders) {
      holdsForeign |= walk(inner, prefix + inner.getFileName() + "/", visitor, links);
    }
    visitor.folder(folder, holdsForeign, desktopFiles);
    return holdsForeign;
  }

  private void walkArchive(StoragePath folder, String prefix, Visitor visitor) throws IOException {
    for (StoragePath entry : folder.entries()) {
      String key = prefix + entry.fileName();
      if (entry.isDirectory() && ours.hasFolder(key)) {
        walkArchive(entry, key + "/", visitor);
      } else if (!entry.isDirectory() && ours.hasFile(key)) {
        visitor.file(key, entry.size());
      } else {
        visitor.foreign(entry.toString());
      }
    }
  }

  private void list(ServerPath top, Visitor visitor) throws IOException {
    Stream<Bucket.Entry> objects = top.bucket().orElseThrow().below(Server.child(top.key(), part));
    for (Iterator<Bucket.Entry> each = objects.iterator(); each.hasNext(); ) {
      Bucket.Entry object = each.next();
      String key = object.key().substring(top.key().length() + 1);
      if (ours.hasFile(key)) {
        visitor.file(key, object.size());
      } else if (!Folders.isDesktopFile(key.substring(key.lastIndexOf('/') + 1))) {
        int end = key.indexOf('/', part.length() + 1);
        while (end >= 0 && ours.hasFolder(key.substring(0, end))) {
          end = key.indexOf('/', end + 1);
        }
        visitor.foreign(top.locate(end < 0 ? key : key.substring(0, end)));
      }
    }
  }
}
