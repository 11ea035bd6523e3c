package org.ziggurat.storage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** What {@link Files} lacks for folders. */
public final class Folders {
  /** The work folder inside an output, which marks it as unfinished. */
  public static final String WORK = ".ziggurat";

  /** The folder, in a scratch store, of what each task has measured. */
  public static final String MEASUREMENTS = "measurements";

  private Folders() {}

  /** Deletes a file, or a folder with all in it. A link is deleted, never followed. */
  public static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (Path entry : list(path)) {
        delete(entry);
      }
    }
    FileRules.HERE.delete(path);
  }

  /**
   * A path with its links resolved: the real path of the part that exists, and the rest as given.
   */
  public static Path realPath(Path path) throws IOException {

    Path absolute = path.toAbsolutePath();
    Path existing = absolute;
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    int known = existing.getNameCount();
    Path real = existing.toRealPath();
    if (known == absolute.getNameCount()) {
      return real;
    }
    Path whole = real.resolve(absolute.subpath(known, absolute.getNameCount()));
    // Stepping back out of a folder that is not there may lead to a link that is.
    return whole.equals(whole.normalize()) ? whole : realPath(whole.normalize());
  }

  /** Deletes a folder unless something is left in it. */
  public static void deleteIfEmpty(Path folder) throws IOException {
    try {
      Files.deleteIfExists(folder);
    } catch (DirectoryNotEmptyException _) {
      // What is in it is someone else's.
    }
  }

  /** Whether a name is that of a file which desktops drop into any folder that they show. */
  public static boolean isDesktopFile(String name) {
    return name.startsWith("._") || List.of(".DS_Store", "Thumbs.db", "desktop.ini").contains(name);
  }

  public static boolean isDesktopFile(Path file) {
    return isDesktopFile(String.valueOf(file.getFileName()));
  }

  public static List<Path> list(Path folder) throws IOException {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      stream.forEach(entries::add);
    } catch (DirectoryIteratorException e) {
      throw requireNonNull(e.getCause());
    }
    return entries;
  }

  /** Makes a folder's list of names durable, where the system has a way to. */
  public static void sync(Path folder) {
    try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
      channel.force(true);
    } catch (IOException _) {
      // Windows and many network shares cannot sync a folder; they log names with the files.
    }
  }

  /** The key, in a scratch store, of what one task of a pyramid has measured. */
  public static String measurements(int pyramid, long task) {
    return MEASUREMENTS + "/" + pyramid + "/" + task / 1024 + "/" + task;
  }
}
