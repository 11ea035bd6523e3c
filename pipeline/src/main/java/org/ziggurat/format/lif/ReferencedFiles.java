package org.ziggurat.format.lif;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoragePath;

/** Finds the files that Leica's XML names, by paths that were written on Windows. */
final class ReferencedFiles {
  /** The entries of each folder that has had to be listed, by their names in lower case. */
  private final Map<StoragePath, Map<String, StoragePath>> listings = new HashMap<>();

  /** A reference is quoted as in a URL, and has backslashes. */
  static String decode(String reference) {
    try {
      return URLDecoder.decode(reference.replace("+", "%2B"), UTF_8).replace('\\', '/');
    } catch (IllegalArgumentException _) {
      return reference.replace('\\', '/');
    }
  }

  /** A file, by its path from the folder of another. Its case need not be that of its name. */
  Optional<StoragePath> find(StoragePath from, String reference) {
    String relative = decode(reference);
    if (relative.startsWith("/") || relative.contains(":")) {
      throw ZigguratException.unsupported(from, "a file outside its project (" + relative + ")");
    }
    try {
      StoragePath exact = from.resolveSibling(relative).absolute();
      return Optional.ofNullable(exact.isRegularFile() ? exact : inAnyCase(exact))
          .filter(StoragePath::isRegularFile);
    } catch (InvalidPathException e) {
      throw ZigguratException.damaged(from, "it names a path that this system cannot open", e);
    }
  }

  private @Nullable StoragePath inAnyCase(StoragePath path) {
    StoragePath parent = path.parent();
    if (parent == null || !path.canList()) {
      return null;
    }
    StoragePath folder =
        listings.containsKey(parent) || parent.isDirectory() ? parent : inAnyCase(parent);
    return folder == null || !(listings.containsKey(folder) || folder.isDirectory())
        ? null
        : listings
            .computeIfAbsent(folder, ReferencedFiles::list)
            .get(path.fileName().toLowerCase(Locale.ROOT));
  }

  private static Map<String, StoragePath> list(StoragePath folder) {
    try {
      Map<String, StoragePath> entries = new HashMap<>();
      folder
          .entries()
          .forEach(entry -> entries.put(entry.fileName().toLowerCase(Locale.ROOT), entry));
      return entries;
    } catch (IOException e) {
      throw ZigguratException.unreadable(folder, e);
    }
  }
}
