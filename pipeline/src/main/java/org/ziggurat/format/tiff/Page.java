package org.ziggurat.format.tiff;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.storage.StoragePath;

/**
 * The position of one TIFF page's pixels. A file may have a million pages, so their lists of strips
 * or tiles are not kept in memory.
 *
 * @param ifd the offset of its tags
 * @param reduced whether it is marked as a smaller copy of another page, or as a mask
 * @param start where its rows begin, if they are uncompressed and all in one run
 * @param blocks where its strips or tiles are listed, if they are not
 */
record Page(
    StoragePath file,
    long ifd,
    PageEncoding encoding,
    boolean reduced,
    long storedBytes,
    long start,
    @Nullable Blocks blocks) {

  /** The most pages that a file, or planes that an image, may have. */
  static final int MOST = 1 << 20;

  /**
   * A page's lists of strips or tiles.
   *
   * @param byteCounts some writers leave them out of uncompressed pages
   * @param largest the most bytes that one block takes in the file
   * @param empty how many blocks were never written
   */
  record Blocks(
      TagValues offsets,
      @Nullable TagValues byteCounts,
      @Nullable TagValues jpegTables,
      long largest,
      long empty) {}

  /** Whether the pixels are uncompressed and in one run from {@link #start}. */
  boolean isContiguous() {
    return blocks == null && encoding.unsupportedFeature == null;
  }

  /** This contiguous page, and the equal-sized planes that follow it without their own IFDs. */
  List<Page> repeated(long count, BinaryInput input) {
    if (count > input.size() / storedBytes || !input.holds(start, count * storedBytes)) {
      throw input.damaged("it is too short for the " + count + " planes that it announces");
    }
    if (count > MOST) {
      throw tooMany(file);
    }
    List<Page> pages = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      pages.add(new Page(file, ifd, encoding, false, storedBytes, start + i * storedBytes, null));
    }
    return pages;
  }

  /** "1 page", "2 pages". */
  static String count(long pages) {
    return pages + (pages == 1 ? " page" : " pages");
  }

  static ZigguratException tooMany(StoragePath file) {
    return new ZigguratException(
        file + " claims more than " + MOST + " planes; if it has them, split it first.");
  }
}
