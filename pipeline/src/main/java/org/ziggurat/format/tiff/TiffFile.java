package org.ziggurat.format.tiff;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** A TIFF or BigTIFF file, held open while its structure is read. */
final class TiffFile implements AutoCloseable {
  private static final int MOST_SUB_IFDS = 64;
  private static final int PAGES_AHEAD = 32;

  private final TiffInput input;
  private final boolean big;
  private final Ifd first;
  private final PageScanner scanner;
  private @Nullable List<Page> pages;

  private TiffFile(TiffInput input) {
    this.input = input;
    if (!isTiff(new String(input.bytes(0, 4).array(), StandardCharsets.ISO_8859_1))) {
      throw input.damaged("it does not start as a TIFF file does");
    }
    input.setOrder(input.number(0, 1) == 'I' ? LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    big = input.number(2, 2) == 43;
    long offset = big ? input.number(8, 8) : input.number(4, 4);
    if (offset == 0) {
      throw input.damaged("it has no pages");
    }
    first = ifd(offset);
    scanner = new PageScanner(input);
  }

  /** Whether a file that starts with these bytes, one in each {@code char}, is a TIFF. */
  static boolean isTiff(String head) {
    return head.startsWith("II*\0")
        || head.startsWith("MM\0*")
        || head.startsWith("II+\0")
        || head.startsWith("MM\0+");
  }

  static TiffFile open(StoragePath path) {
    TiffInput input = new TiffInput(path, LITTLE_ENDIAN);
    try {
      return new TiffFile(input);
    } catch (RuntimeException e) {
      input.close();
      throw e;
    }
  }

  StoragePath path() {
    return input.path();
  }

  TiffInput input() {
    return input;
  }

  Ifd first() {
    return first;
  }

  Ifd ifd(long offset) {
    if (offset == 0 || !input.holds(offset, 2)) {
      throw input.damaged("its list of pages leads past its end");
    }
    return new Ifd(input, offset, big);
  }

  /** The main chain of pages; at least one. */
  List<Page> pages() {
    if (pages == null) {
      pages = walk();
    }
    return pages;
  }

  /** Detects a loop with Brent's algorithm: a checkpoint that moves at each power of two. */
  private List<Page> walk() {
    List<Page> found = new ArrayList<>();
    long checkpoint = 0;
    for (Ifd ifd = first; ; ifd = ifd(ifd.next())) {
      if (ifd.offset() == checkpoint) {
        throw input.damaged("its list of pages runs in a loop");
      }
      if (found.size() == Page.MOST) {
        throw Page.tooMany(path());
      }
      found.add(scanner.scan(ifd));
      if (Integer.bitCount(found.size()) == 1) {
        checkpoint = ifd.offset();
      }
      if (ifd.next() == 0) {
        return found;
      }
      long step = ifd.next() - ifd.offset();
      if (found.size() % PAGES_AHEAD == 3
          && input.hasHighLatency()
          && step == ifd.offset() - found.get(found.size() - 2).ifd()) {
        input.expectPages(ifd.next(), step, PAGES_AHEAD);
      }
    }
  }

  /** A page's SubIFDs, which in a pyramid are its smaller copies. */
  List<Page> subPages(Page page) {
    Ifd ifd = ifd(page.ifd());
    TagValues field = ifd.field(Tag.SUB_IFDS);
    List<Page> found = new ArrayList<>();
    for (int i = 0; field != null && i < Math.min(field.count(), MOST_SUB_IFDS); i++) {
      found.add(scanner.scan(ifd(ifd.number(field, i))));
    }
    return found;
  }

  /** An empty dataset that is read from this file. */
  DatasetBuilder newDataset(String format) {
    return new DatasetBuilder(path(), format).addFile(path());
  }

  /** The file's name without its endings, as a name for its image. */
  String name() {
    return FileNames.stem(path().name());
  }

  @Override
  public void close() {
    input.close();
  }
}
