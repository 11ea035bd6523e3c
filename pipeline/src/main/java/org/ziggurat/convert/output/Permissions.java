package org.ziggurat.convert.output;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.Folders;

/** Gives a replacement the permissions, the group and the owner of the output that it replaces. */
final class Permissions {
  private static final int WRITE_BITS = 0222;
  private static final int GROUP_BITS = 0070;
  private static final int STICKY = 01000;
  private static final String OWNERSHIP = "unix:mode,uid,gid";

  private Permissions() {}

  /** Whether a file or a folder may not be changed. The bits count for an administrator too. */
  static boolean isProtected(Path path) throws IOException {
    return !Files.isWritable(path) || (isUnix(path) && (of(path).mode & WRITE_BITS) == 0);
  }

  /**
   * Throws unless this user may rename the output that a staged one replaces, or add to its store.
   */
  static void requireChangeable(Destination destination) throws IOException {
    Path path = destination.path().onDisk();
    for (Path shared : destination.addition().isEmpty() ? List.<Path>of() : sharedPartsOf(path)) {
      if (isProtected(shared)) {
        throw new ZigguratException(
            shared + " is write-protected; allow writing to it, or choose another output.");
      }
    }
    Path parent = requireNonNull(path.getParent());
    if (destination.isStaged()
        && destination.addition().isEmpty()
        && Files.exists(path)
        && isUnix(path)
        && (of(parent).mode & STICKY) != 0) {
      String user = System.getProperty("user.name");
      if (!List.of("root", Files.getOwner(path).getName(), Files.getOwner(parent).getName(), "?")
          .contains(user)) {
        throw new ZigguratException(
            "Only its owner may replace " + path + " in that folder; choose another output.");
      }
    }
  }

  /** The folders and the metadata of a SpatialData store that adding an element changes. */
  private static List<Path> sharedPartsOf(Path store) {
    return Stream.of(store, store.resolve("images"), store.resolve("labels"))
        .flatMap(
            group ->
                Stream.of("", "zarr.json", ".zattrs", ".zgroup", ".zmetadata", "zmetadata")
                    .map(group::resolve))
        .filter(Files::exists)
        .toList();
  }

  /**
   * Runs a step that writes a store's shared metadata anew, and gives that its permissions back.
   */
  static void keepingShared(Path store, OutputSwap.Step step) throws IOException {
    Map<Path, Ownership> before = new HashMap<>();
    for (Path shared : isUnix(store) ? sharedPartsOf(store) : List.<Path>of()) {
      before.put(shared, of(shared));
    }
    step.run();
    for (Map.Entry<Path, Ownership> shared : before.entrySet()) {
      if (Files.exists(shared.getKey())) {
        shared.getValue().giveTo(shared.getKey());
      }
    }
  }

  /** Makes the folder in which a replacement is written, no more open than what it will replace. */
  static void createFolder(Path staged, Path earlier) throws IOException {
    if (Files.isDirectory(earlier)) {
      // Of a folder this copies no content, but does copy its access control lists on Linux.
      Files.copy(earlier, staged, StandardCopyOption.COPY_ATTRIBUTES);
      apply(earlier, staged);
    } else if (isUnix(earlier)) {
      Files.createDirectory(
          staged,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectory(staged);
    }
  }

  /**
   * Gives a finished file or folder the permissions of another. Inside a folder, one of the earlier
   * files stands for all files, and one of its folders for all folders.
   */
  static void carryOver(Path earlier, Path fresh) throws IOException {
    if (Files.isDirectory(earlier) && Files.isDirectory(fresh)) {
      carryOverBelow(earlier, fresh, Files::isRegularFile);
      carryOverBelow(earlier, fresh, Files::isDirectory);
    }
    apply(earlier, fresh);
  }

  private static void carryOverBelow(Path earlier, Path fresh, Predicate<Path> kind)
      throws IOException {
    Optional<Path> model = firstIn(earlier, kind);
    Optional<Path> usual = firstIn(fresh, kind);
    if (isUnix(fresh)
        && model.isPresent()
        && usual.isPresent()
        && !of(model.get()).equals(of(usual.get()))) {
      Ownership wanted = of(model.get());
      try (Stream<Path> entries = Files.walk(fresh)) {
        for (Iterator<Path> each = entries.skip(1).filter(kind).iterator(); each.hasNext(); ) {
          wanted.giveTo(each.next());
        }
      }
    }
  }

  private static Optional<Path> firstIn(Path folder, Predicate<Path> kind) throws IOException {
    return Folders.list(folder).stream()
        .filter(entry -> !Folders.isDesktopFile(entry) && !entry.endsWith(Folders.WORK))
        .filter(kind)
        .min(Comparator.naturalOrder());
  }

  private static void apply(Path earlier, Path fresh) throws IOException {
    if (isUnix(fresh)) {
      Ownership wanted = of(earlier);
      int mode = wanted.mode;
      if (Files.isDirectory(earlier) != Files.isDirectory(fresh)) {
        // Whoever could read the one may enter the other.
        mode = Files.isDirectory(fresh) ? mode | (mode & 0444) >> 2 : mode & 0666;
      }
      new Ownership(mode, wanted.uid, wanted.gid).giveTo(fresh);
      return;
    }
    AclFileAttributeView list = Files.getFileAttributeView(earlier, AclFileAttributeView.class);
    if (list != null) {
      Files.getFileAttributeView(fresh, AclFileAttributeView.class).setAcl(list.getAcl());
    }
  }

  private static boolean isUnix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  private static Ownership of(Path path) throws IOException {
    Map<String, Object> found = Files.readAttributes(path, OWNERSHIP);
    return new Ownership(
        (Integer) requireNonNull(found.get("mode")) & 07777,
        (Integer) requireNonNull(found.get("uid")),
        (Integer) requireNonNull(found.get("gid")));
  }

  private record Ownership(int mode, int uid, int gid) {
    /** Changes only what differs, since some shares allow no change at all. */
    void giveTo(Path path) throws IOException {
      Ownership now = of(path);
      // What one group was allowed must not pass to another.
      int allowed = now.gid == gid || trySet(path, "unix:gid", gid) ? mode : mode & ~GROUP_BITS;
      if (now.mode != allowed) {
        Files.setAttribute(path, "unix:mode", allowed);
      }
      if (now.uid != uid) {
        trySet(path, "unix:uid", uid);
      }
    }

    /** Only an administrator may give a file away, and only a member to a group. */
    private static boolean trySet(Path path, String attribute, int value) throws IOException {
      try {
        Files.setAttribute(path, attribute, value);
        return true;
      } catch (FileSystemException _) {
        return false;
      }
    }
  }
}
