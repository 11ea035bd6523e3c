package org.ziggurat.format.slices;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ziggurat.error.ZigguratException;

/**
 * The files of a folder that may be slices, or of its subfolders if it has none itself.
 *
 * @param names relative to the folder, with a slash after a subfolder, in natural order
 * @param others how many images of other formats were passed over
 */
record Listing(Path folder, List<String> names, int others) {
  static final int MOST_FILES = 500_000;

  private static final List<Set<String>> ENDINGS =
      List.of(Set.of("tif", "tiff", "btf", "tf8", "stk"), Set.of("png"), Set.of("jpg", "jpeg"));

  private static final Set<String> LITTER =
      Set.of("thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "@eadir");

  /** The images of the most common format; failing any with a known ending, numbered files. */
  static Listing of(Path folder) throws IOException {
    List<String> top = entries(folder, "");
    Listing listing = byEnding(folder, top);
    if (!listing.names.isEmpty()) {
      return listing;
    }
    listing = byEnding(folder, nested(folder, top));
    return listing.names.isEmpty() ? sorted(folder, numbered(folder, top), 0) : listing;
  }

  /** The files that a pattern matches. Where it has no ending, any image's will do. */
  static Listing matching(Path folder, NamePattern pattern) throws IOException {
    List<String> top = entries(folder, "");
    List<String> names = new ArrayList<>(pattern.hasSubfolder() ? nested(folder, top) : top);
    names.removeIf(name -> pattern.match(name) == null);
    Listing images = byEnding(folder, names);
    return images.names.isEmpty() ? sorted(folder, names, 0) : images;
  }

  /** A name without its ending, if that is an image's. */
  static String stem(String name) {
    return family(name) < 0 ? name : name.substring(0, name.lastIndexOf('.'));
  }

  private static int family(String name) {
    int dot = name.lastIndexOf('.');
    String ending = dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    for (int family = 0; family < ENDINGS.size(); family++) {
      if (ENDINGS.get(family).contains(ending)) {
        return family;
      }
    }
    return -1;
  }

  private static Listing byEnding(Path folder, List<String> names) {
    Map<Integer, List<String>> families =
        names.stream()
            .collect(Collectors.groupingBy(Listing::family, TreeMap::new, Collectors.toList()));
    families.remove(-1);
    List<String> largest = List.of();
    int images = 0;
    for (List<String> family : families.values()) {
      largest = family.size() > largest.size() ? family : largest;
      images += family.size();
    }
    return sorted(folder, largest, images - largest.size());
  }

  /** Files such as {@code scan.001} and {@code IMG0001}, whose content must then tell. */
  private static List<String> numbered(Path folder, List<String> names) {
    return names.stream()
        .filter(name -> Character.isDigit(name.charAt(name.length() - 1)))
        .filter(name -> Files.isRegularFile(folder.resolve(name)))
        .toList();
  }

  private static Listing sorted(Path folder, List<String> names, int others) {
    return new Listing(folder, names.stream().sorted(NaturalOrder.INSTANCE).toList(), others);
  }

  private static List<String> nested(Path folder, List<String> top) throws IOException {
    List<String> names = new ArrayList<>();
    for (String name : top) {
      Path inner = folder.resolve(name);
      if (Files.isDirectory(inner) && Files.isReadable(inner)) {
        names.addAll(entries(inner, name + "/"));
        requireFew(folder, names);
      }
    }
    return names;
  }

  private static List<String> entries(Path folder, String prefix) throws IOException {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        String name = String.valueOf(entry.getFileName());
        if (!name.startsWith(".") && !LITTER.contains(name.toLowerCase(Locale.ROOT))) {
          names.add(prefix.concat(name));
          requireFew(folder, names);
        }
      }
    } catch (DirectoryIteratorException e) {
      throw ZigguratException.unreadable(folder, requireNonNull(e.getCause()));
    }
    return names;
  }

  private static void requireFew(Path folder, List<String> names) {
    if (names.size() > MOST_FILES) {
      throw new ZigguratException(
          folder + " holds more than " + MOST_FILES + " files; split it into smaller folders.");
    }
  }
}
