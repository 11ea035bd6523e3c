package org.ziggurat.format.tiff;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;

/** Finds the pyramid levels that a TIFF file stores. */
final class StoredLevels {
  private StoredLevels() {}

  /** Whether one page has the proportions of another at a smaller size, to within rounding. */
  static boolean isReductionOf(PageEncoding small, PageEncoding large) {
    if (small.unsupportedFeature != null
        || small.samples != large.samples
        || small.type() != large.type()
        || small.width > large.width
        || small.height > large.height
        || small.matches(large)) {
      return false;
    }
    // Each side allows a range of factors, given that it may be off by two pixels.
    double least = Math.max(large.width / (small.width + 2.0), large.height / (small.height + 2.0));
    return least * (small.width - 2.0) <= large.width
        && least * (small.height - 2.0) <= large.height;
  }

  /** Whether the first page has SubIFDs that are unreadable, or are images in their own right. */
  static boolean hasOtherSubPages(TiffFile file) {
    Page first = file.pages().getFirst();
    try {
      return file.subPages(first).stream()
          .anyMatch(sub -> !sub.reduced() && !isReductionOf(sub.encoding(), first.encoding()));
    } catch (ZigguratException _) {
      return true;
    }
  }

  /** The levels in every page's SubIFDs. Only previews use them, so damage is ignored. */
  static List<PageStack> inSubIfds(PageStack stack) {
    List<@Nullable Page[]> levels = new ArrayList<>();
    int count = Integer.MAX_VALUE;
    try {
      for (int i = 0; i < stack.size() && count > 0; ) {
        Page opener = stack.page(i);
        if (opener == null) {
          i++;
          continue;
        }
        try (TiffFile file = TiffFile.open(opener.file())) {
          for (Page page = opener; page != null && page.file().equals(file.path()) && count > 0; ) {
            count = Math.min(count, place(file, page, i, stack.size(), levels));
            page = ++i < stack.size() ? stack.page(i) : null;
          }
        }
      }
      List<PageStack> stacks = new ArrayList<>();
      for (@Nullable Page[] level : levels.subList(0, count)) {
        stacks.add(new PageStack(stack.grid(), level));
      }
      return stacks;
    } catch (ZigguratException _) {
      return List.of();
    }
  }

  /** Stores a page's smaller copies at an index of the levels, and returns how many it has. */
  private static int place(
      TiffFile file, Page page, int index, int size, List<@Nullable Page[]> levels) {
    int count = 0;
    int width = page.encoding().width;
    for (Page sub : file.subPages(page)) {
      if (isReductionOf(sub.encoding(), page.encoding()) && sub.encoding().width <= width) {
        if (count == levels.size()) {
          levels.add(new Page[size]);
        }
        levels.get(count++)[index] = sub;
        width = sub.encoding().width;
      }
    }
    return count;
  }
}
