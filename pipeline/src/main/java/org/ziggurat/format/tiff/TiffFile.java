package org.ziggurat.format.tiff;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** A TIFF or BigTIFF file, held open while its structure is read. */
final class TiffFile implements AutoCloseable {
  private static final int MOST_SUB_IFDS = 64;
  private static final int PAGES_AHEAD = 32;
  private static final int LONGEST_OPTIONAL_TAG = 32 << 20;

  private final BinaryInput input;
  private final Ifd.Offsets offsets;
  private final Ifd first;
  private final PageScanner scanner;
  private final boolean keepsPrivate;
  private final Set<String> notes = new LinkedHashSet<>();
  private @Nullable List<Page> pages;
  private double startTime = Double.NaN;

  private TiffFile(BinaryInput input, boolean keepsPrivate) {
    this.input = input;
    this.keepsPrivate = keepsPrivate;
    if (!isTiff(new String(input.bytes(0, 4).array(), StandardCharsets.ISO_8859_1))) {
      throw input.damaged("it does not start as a TIFF file does");
    }
    input.setOrder(input.number(0, 1) == 'I' ? LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    offsets =
        input.number(2, 2) == 43
            ? Ifd.Offsets.BIG
            : isLargeNdpi(input) ? Ifd.Offsets.NDPI : Ifd.Offsets.CLASSIC;
    long offset =
        switch (offsets) {
          case CLASSIC -> input.number(4, 4);
          case NDPI -> input.number(4, 8);
          case BIG -> input.number(8, 8);
        };
    if (offset == 0) {
      throw input.damaged("it has no pages");
    }
    first = ifd(offset);
    scanner = new PageScanner(input);
  }

  /** A smaller NDPI has no high bits to read, and so is classic TIFF. */
  private static boolean isLargeNdpi(BinaryInput input) {
    return input.size() > 1L << 32
        && input.order().equals(LITTLE_ENDIAN)
        && input
            .unlessDamaged(
                () -> new Ifd(input, input.number(4, 8), Ifd.Offsets.NDPI).has(Tag.NDPI_FORMAT))
            .orElse(false);
  }

  /** Whether a file that starts with these bytes, one in each {@code char}, is a TIFF. */
  static boolean isTiff(String head) {
    return head.startsWith("II*\0")
        || head.startsWith("MM\0*")
        || head.startsWith("II+\0")
        || head.startsWith("MM\0+");
  }

  static TiffFile open(StoragePath path) {
    return open(path, false);
  }

  static TiffFile open(StoragePath path, boolean keepsPrivate) {
    BinaryInput input = new BinaryInput(path, LITTLE_ENDIAN);
    try {
      return new TiffFile(input, keepsPrivate);
    } catch (RuntimeException e) {
      input.close();
      throw e;
    }
  }

  StoragePath path() {
    return input.path();
  }

  BinaryInput input() {
    return input;
  }

  Ifd first() {
    return first;
  }

  Ifd ifd(long offset) {
    if (offset == 0 || !input.holds(offset, 2)) {
      throw input.damaged("its list of pages leads past its end");
    }
    return new Ifd(input, offset, offsets);
  }

  /** The main chain of pages; at least one. */
  List<Page> pages() {
    if (pages == null) {
      List<Page> found = new ArrayList<>();
      forEachIfd(ifd -> found.add(scanner.scan(ifd)));
      pages = found;
    }
    return pages;
  }

  /**
   * Visits the main chain. It detects a loop with Brent's algorithm: a checkpoint that moves at
   * each power of two.
   */
  void forEachIfd(Consumer<Ifd> action) {
    long checkpoint = 0;
    long previous = 0;
    int count = 0;
    for (Ifd ifd = first; ; ifd = ifd(ifd.next())) {
      if (ifd.offset() == checkpoint) {
        throw input.damaged("its list of pages runs in a loop");
      }
      if (count++ == Page.MOST) {
        throw Page.tooMany(path());
      }
      action.accept(ifd);
      if (Integer.bitCount(count) == 1) {
        checkpoint = ifd.offset();
      }
      long next = ifd.next();
      if (next == 0) {
        return;
      }
      // Planes of one size have their IFDs at even steps.
      long step = next - ifd.offset();
      if (count % PAGES_AHEAD == 3 && input.hasHighLatency() && step == ifd.offset() - previous) {
        input.expectHeaders(LongStream.range(0, PAGES_AHEAD).map(i -> next + i * step));
      }
      previous = ifd.offset();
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

  /** Whether the user has asked for the vendor's text and a slide's photographs. */
  boolean keepsPrivate() {
    return keepsPrivate;
  }

  /** The bytes of a tag that the pixels do not depend on; none if it is absent or damaged. */
  byte[] optionalBytes(Ifd ifd, int tag) {
    TagValues field = ifd.field(tag);
    if (field == null) {
      return new byte[0];
    }
    if (field.count() > LONGEST_OPTIONAL_TAG / field.width()
        || !input.holds(field.position(), field.count() * field.width())) {
      noteDamaged(tag == Tag.ICC_PROFILE ? "ICC profile" : "tag " + tag);
      return new byte[0];
    }
    return input.bytes(field.position(), (int) field.count() * field.width()).array();
  }

  /** As {@link #optionalBytes}, as UTF-8 up to the first NUL. */
  String optionalText(Ifd ifd, int tag) {
    return ifd.has(tag) ? MetadataText.decode(optionalBytes(ifd, tag), StandardCharsets.UTF_8) : "";
  }

  void noteDamaged(String part) {
    note("The file's " + part + " is damaged or too large, and is left out.");
  }

  /** Tells the user something, whichever dialect turns out to describe the file. */
  void note(String sentence) {
    notes.add(sentence);
  }

  Set<String> notes() {
    return notes;
  }

  /**
   * The clock time from which the planes' times count, in seconds; NaN if the file has no clock. It
   * relates the times of several files.
   */
  double startTime() {
    return startTime;
  }

  void setStartTime(double seconds) {
    startTime = seconds;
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
