package org.ziggurat.format;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ziggurat.util.FileNames;

/** Turns users' names into folder names that are distinct, and harmless on every system. */
public final class FolderNames {
  private static final int LONGEST = 60;
  private static final String METADATA = "(?i)zarr\\.json|attributes\\.json";

  private FolderNames() {}

  /** Keeps letters and digits of any script, and inner spaces, dots, dashes and underscores. */
  public static List<String> forFolders(List<String> names) {
    return distinct(
        names,
        name -> name.replaceAll("[^\\p{L}\\p{M}\\p{N} ._-]", "_").replaceAll("^[ ._]+|[ .]+$", ""),
        "_");
  }

  /** Keeps only ASCII letters and digits, as OME-Zarr demands of a plate's rows and columns. */
  public static List<String> alphanumeric(List<String> names) {
    return distinct(names, name -> name.replaceAll("[^A-Za-z0-9]", ""), "n");
  }

  /** Keeps what SpatialData allows in a name: letters, digits, dots, dashes and underscores. */
  public static List<String> identifiers(List<String> names) {
    return distinct(
        names,
        name -> name.replaceAll("[^\\p{L}\\p{N}._-]", "_").replaceAll("^[._]+|\\.+$", ""),
        "_");
  }

  /** Names that sort in the list's order, such as {@code 07_embryo}. */
  public static List<String> numbered(List<String> names) {
    String pattern = "%0" + Integer.toString(names.size() - 1).length() + "d_%s";
    return IntStream.range(0, names.size())
        .mapToObj(
            i ->
                String.format(
                    Locale.ROOT, pattern, i, forFolders(List.of(names.get(i))).getFirst()))
        .toList();
  }

  private static List<String> distinct(
      List<String> names, UnaryOperator<String> clean, String joint) {
    List<String> folders = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (String name : names) {
      int[] start = name.codePoints().limit(LONGEST).toArray();
      String base = clean.apply(new String(start, 0, start.length));
      base =
          base.isEmpty()
              ? Integer.toString(folders.size())
              : FileNames.isWindowsDevice(base) || base.matches(METADATA) ? "x" + base : base;
      String folder = base;
      for (int copy = 2; !taken.add(FileNames.folded(folder)); copy++) {
        folder = base + joint + copy;
      }
      folders.add(folder);
    }
    return folders;
  }
}
