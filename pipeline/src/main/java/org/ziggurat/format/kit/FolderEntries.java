package org.ziggurat.format.kit;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.ziggurat.error.ZigguratException;

/**
 * Tests for the entries of a local input folder. Those of {@link Files} answer false on an error,
 * which would silently leave out part of the image; these throw.
 */
public final class FolderEntries {
  /** Folders that systems and file servers create, which the user often may not read. */
  private static final Set<String> SYSTEM_FOLDERS =
      Set.of(
          "lost+found",
          "system volume information",
          "$recycle.bin",
          "__macosx",
          "@eadir",
          "@recycle",
          "@recently-snapshot",
          "#recycle",
          "#snapshot",
          "~snapshot");

  private FolderEntries() {}

  /**
   * Whether a name is hidden, that of a system folder or that of an Olympus OIF's own folder, and
   * so is never part of the image that the folder around it holds.
   */
  public static boolean isIgnored(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return name.startsWith(".") || SYSTEM_FOLDERS.contains(lower) || lower.endsWith(".oif.files");
  }

  /**
   * Whether there is an entry at a path. A broken link counts.
   *
   * @throws ZigguratException if its folder may not be searched
   */
  public static boolean exists(Path path) {
    try {
      Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      return true;
    } catch (AccessDeniedException e) {
      throw ZigguratException.unreadable(Objects.requireNonNullElse(path.getParent(), path), e);
    } catch (IOException _) {
      return false;
    }
  }

  /**
   * Whether a path is a folder, or a link to one.
   *
   * @throws ZigguratException if it is there, but cannot be looked at
   */
  public static boolean isFolder(Path path) {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class).isDirectory();
    } catch (IOException e) {
      if (Files.isSymbolicLink(path) && !(e instanceof AccessDeniedException)) {
        throw new ZigguratException(
            path + " is a link to something that is not there; restore that, or remove the link.",
            e);
      }
      if (e instanceof NoSuchFileException || (!exists(path) && isBelowFile(path))) {
        return false;
      }
      throw ZigguratException.unreadable(path, e);
    }
  }

  private static boolean isBelowFile(Path path) {
    Path parent = path.getParent();
    return parent != null && !Files.isDirectory(parent);
  }

  /** Whether a name is valid in the system's character set, so that its text opens the entry. */
  public static boolean hasValidName(Path entry) {
    try {
      return entry.equals(entry.resolveSibling(String.valueOf(entry.getFileName())));
    } catch (InvalidPathException _) {
      return false;
    }
  }

  public static ZigguratException invalidName(Object entry) {
    return new ZigguratException(
        "The name of %s is not valid %s; rename it."
            .formatted(entry, System.getProperty("sun.jnu.encoding", "UTF-8")));
  }
}
