package org.ziggurat.format.slices;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ziggurat.error.UnknownFormatException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.util.FileNames;

/**
 * The files of a folder that may be slices, or of its subfolders if it has none itself.
 *
 * @param names relative to the folder, with a slash after a subfolder, in natural order
 * @param others how many images of other formats were passed over
 */
record SliceFiles(Path folder, List<String> names, int others) {
  /** Up to this many images beside subfolders may be only previews. */
  private static final int FEW_IMAGES = 3;

  private static final List<Set<String>> ENDINGS =
      List.of(Set.of("tif", "tiff", "btf", "tf8", "stk"), Set.of("png"), Set.of("jpg", "jpeg"));

  /**
   * The images of the most common format or, if no file has an image ending, the numbered files.
   *
   * @throws ZigguratException if a part of the image could be left out
   */
  static SliceFiles of(Path folder) throws IOException {
    FolderScan scan = new FolderScan(folder);
    SliceFiles top = byEnding(folder, scan.top());
    if (!top.names.isEmpty() && scan.top().contains("ZStep_1")) {
      throw new UnknownFormatException(
          new ZigguratException(
              "%s holds both projections, such as %s, and the planes in folders such as ZStep_1; choose with --pattern, such as 'ZStep_{z}/*_{well}_s{field}_w{c}'."
                  .formatted(folder, top.names.getFirst())));
    }
    if (top.names.size() > FEW_IMAGES) {
      return top.requireValidNames(scan);
    }
    SliceFiles nested = byEnding(folder, scan.nested(_ -> true));
    if (!top.names.isEmpty()) {
      requireMainImages(top, nested);
      return top.requireValidNames(scan);
    }
    if (!nested.names.isEmpty()) {
      return nested.requireReadable(scan);
    }
    SliceFiles numbered = sorted(folder, numbered(scan), 0);
    Optional<ZigguratException> unreadable = scan.unreadableSubfolder();
    if (numbered.names.isEmpty() && unreadable.isPresent()) {
      throw new UnknownFormatException(unreadable.get());
    }
    return numbered.requireReadable(scan);
  }

  /** The images of the most common format that lie in a folder itself. */
  static SliceFiles atTop(Path folder) throws IOException {
    FolderScan scan = new FolderScan(folder);
    return byEnding(folder, scan.top()).requireValidNames(scan);
  }

  /** The files that a pattern matches; of images, only those of the most common format. */
  static SliceFiles matching(Path folder, NamePattern pattern) throws IOException {
    FolderScan scan = new FolderScan(folder);
    List<String> names =
        new ArrayList<>(pattern.hasSubfolder() ? scan.nested(pattern::mayLieIn) : scan.top());
    names.removeIf(name -> pattern.match(name) == null);
    SliceFiles images = byEnding(folder, names);
    return (images.names.isEmpty() ? sorted(folder, names, 0) : images).requireReadable(scan);
  }

  /**
   * Without ImageXpress's thumbnails and projections and CellVoyager's corrections, unless there
   * are no others.
   */
  SliceFiles withoutDerived() {
    boolean isCellVoyager = names.stream().anyMatch(name -> name.contains("_T0001F"));
    List<String> kept =
        names.stream()
            .filter(name -> !name.startsWith("ZStep_0/") && !isThumbnail(name))
            .filter(name -> !isCellVoyager || name.contains("_T0") || !name.matches("(DC|SC)_.*"))
            .toList();
    return kept.isEmpty() ? this : new SliceFiles(folder, kept, others);
  }

  private static boolean isThumbnail(String name) {
    return name.contains("humb")
        && WellNames.withoutIdentifier(FileNames.stem(name))
            .matches(".*_[Tt]humb" + WellNames.IDENTIFIER + "?");
  }

  private static void requireMainImages(SliceFiles top, SliceFiles nested) {
    if (nested.names.size() > 4 * top.names.size()) {
      throw new UnknownFormatException(
          new ZigguratException(
              "%s holds both %s and folders of many more images, such as %s; name the file or the"
                      .formatted(top.folder, top.names.getFirst(), nested.names.getFirst())
                  + " folder that you mean, or choose with --pattern, such as '{c}/*{z}'."));
    }
  }

  /** Throws if a subfolder that was searched, or a name, cannot be read. */
  private SliceFiles requireReadable(FolderScan scan) {
    Optional<ZigguratException> unreadable = scan.unreadableSubfolder();
    if (unreadable.isPresent()) {
      throw unreadable.get();
    }
    return requireValidNames(scan);
  }

  private SliceFiles requireValidNames(FolderScan scan) {
    scan.requireValid(names);
    return this;
  }

  static boolean hasSliceEnding(String name) {
    return family(name) >= 0;
  }

  /** The index of a name's format in {@link #ENDINGS}, or -1. */
  private static int family(String name) {
    String ending = FileNames.ending(name);
    for (int family = 0; family < ENDINGS.size(); family++) {
      if (ENDINGS.get(family).contains(ending)) {
        return family;
      }
    }
    return -1;
  }

  private static SliceFiles byEnding(Path folder, List<String> names) {
    Map<Integer, List<String>> families =
        names.stream()
            .collect(Collectors.groupingBy(SliceFiles::family, TreeMap::new, Collectors.toList()));
    families.remove(-1);
    List<String> largest = List.of();
    int images = 0;
    for (List<String> family : families.values()) {
      largest = family.size() > largest.size() ? family : largest;
      images += family.size();
    }
    return sorted(folder, largest, images - largest.size());
  }

  /** Files such as {@code scan.001} and {@code IMG0001}, which may be images without an ending. */
  private static List<String> numbered(FolderScan scan) {
    return scan.top().stream()
        .filter(name -> Character.isDigit(name.charAt(name.length() - 1)))
        .filter(name -> Files.isRegularFile(scan.pathOf(name)))
        .toList();
  }

  private static SliceFiles sorted(Path folder, List<String> names, int others) {
    return new SliceFiles(folder, names.stream().sorted(NaturalOrder.INSTANCE).toList(), others);
  }
}
