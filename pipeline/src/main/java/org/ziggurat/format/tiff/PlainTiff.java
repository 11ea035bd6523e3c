package org.ziggurat.format.tiff;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.ome.OmeXml;
import org.ziggurat.image.Axis;
import org.ziggurat.image.ImageInfo;

/** A TIFF of no known dialect. Its pages of one size and type are the z planes of one image. */
final class PlainTiff {
  private static final int MOST_KINDS = 10_000;

  private PlainTiff() {}

  /** Reads the pages, with a note if the description is of a dialect but could not be used. */
  static DatasetBuilder read(TiffFile file) {
    DatasetBuilder builder = readPages(file);
    String description = file.first().head(Tag.DESCRIPTION);
    if (description.startsWith("ImageJ=")
        || description.contains("\"shape\"")
        || ((ScanImageHeader.isIn(file) || NdTiff.isMember(file)) && file.pages().size() > 1)
        || OmeXml.isOme(description)) {
      builder.note("The file's description does not tell its pages' order; they are read as z.");
    }
    if (MetaSeries.isIn(file.first())) {
      builder.note("The file's XML is malformed or does not fit its pages; it is read as plain.");
    }
    return builder;
  }

  static DatasetBuilder readPages(TiffFile file) {
    DatasetBuilder builder = file.newDataset("TIFF");
    Deque<List<Page>> groups = new ArrayDeque<>(group(file.pages()));
    boolean anyFull = groups.stream().anyMatch(group -> !group.getFirst().reduced());
    List<Page> others = new ArrayList<>();
    boolean isFirstTiled = false;
    while (!groups.isEmpty()) {
      List<Page> group = groups.removeFirst();
      if ((anyFull && group.getFirst().reduced())
          || (isFirstTiled && isPhotograph(group.getFirst(), file))) {
        others.addAll(group);
        continue;
      }
      PageStack stack = PageStack.along(Axis.Z, group);
      int number = builder.series().size() + 1;
      String name = number == 1 ? file.name() : file.name() + " #" + number;
      ImageInfo info = DisplayTags.describe(name, stack, file);
      if (file.first().has(Tag.MICRO_MANAGER)) {
        info = MicroManagerPlanes.apply(info, stack, file);
      }
      List<PageStack> levels = takeLevels(stack, groups);
      boolean isTiled = stack.first().encoding().tiled;
      isFirstTiled |= number == 1 && isTiled;
      // Tiles and levels make a slide, unless the file is a map.
      boolean isSlide =
          isTiled
              && (!levels.isEmpty() || file.first().has(Tag.SUB_IFDS))
              && !file.first().has(Tag.GEOTIFF_KEYS);
      builder.add(new TiffSource(info, isSlide ? WholeSlides.onGlass(stack) : stack, levels));
    }
    if (builder.series().size() > 1) {
      builder.note("The pages differ in size or type, so each kind is a series of its own.");
    }
    SlidePhotographs.addOrNote(others, file, builder);
    return builder;
  }

  /** Groups pages by size, type and whether they are marked as reduced, in order of appearance. */
  static Collection<List<Page>> group(List<Page> pages) {
    Map<String, List<Page>> groups = new LinkedHashMap<>();
    List<Page> group = null;
    for (Page page : pages) {
      if (group == null
          || !group.getFirst().encoding().matches(page.encoding())
          || group.getFirst().reduced() != page.reduced()) {
        String key = page.encoding().toString().concat(page.reduced() ? " reduced" : "");
        group = groups.computeIfAbsent(key, _ -> new ArrayList<>());
        if (groups.size() > MOST_KINDS) {
          throw ZigguratException.unsupported(page.file(), "over " + MOST_KINDS + " page sizes");
        }
      }
      group.add(page);
    }
    return groups.values();
  }

  /**
   * Removes the groups that are smaller copies of a stack. Besides being in proportion, they must
   * be marked as reduced, or be tiled and shrink as a slide's levels do.
   */
  static List<PageStack> takeLevels(PageStack stack, Collection<List<Page>> groups) {
    List<PageStack> levels = new ArrayList<>();
    PageEncoding full = stack.first().encoding();
    int width = full.width;
    for (Iterator<List<Page>> each = groups.iterator(); each.hasNext(); ) {
      List<Page> group = each.next();
      PageEncoding small = group.getFirst().encoding();
      boolean slideLevel = full.tiled && small.tiled && small.width <= 0.75 * width;
      if ((slideLevel || (group.getFirst().reduced() && small.width < width))
          && group.size() == stack.size()
          && StoredLevels.isReductionOf(small, full)) {
        levels.add(new PageStack(stack.grid(), group.toArray(new Page[0])));
        width = small.width;
        each.remove();
      }
    }
    return levels;
  }

  /** Whether this is a slide's thumbnail, label or macro, by its own description. */
  private static boolean isPhotograph(Page page, TiffFile file) {
    return DisplayTags.isRgb(page.encoding())
        && WholeSlides.namesPhotograph(file.ifd(page.ifd()).head(Tag.DESCRIPTION));
  }
}
