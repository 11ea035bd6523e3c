package org.ziggurat.format.tiff;

import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.BinaryInput;

/** Turns IFDs into pages, checking that every strip or tile lies in the file. */
final class PageScanner {
  private static final int REDUCED_OR_MASK = 0b101;

  /** Bounds the decoded size of an empty block, which takes no space in the file. */
  private static final long LARGEST_EMPTY_BLOCK = 256 << 20;

  private final BinaryInput input;
  private @Nullable PageEncoding previous;

  /** Bounds the scan of a damaged file, whose pages could all share one long list of blocks. */
  private long entriesLeft;

  PageScanner(BinaryInput input) {
    this.input = input;
    entriesLeft = input.size() + Page.MOST;
  }

  Page scan(Ifd ifd) {
    PageEncoding encoding = new PageEncoding(ifd);
    if (previous != null && previous.sameAs(encoding)) {
      encoding = previous;
    }
    previous = encoding;
    boolean reduced = (ifd.number(Tag.SUBFILE_TYPE, 0) & REDUCED_OR_MASK) != 0;
    return encoding.unsupportedFeature == null
        ? scanBlocks(ifd, encoding, reduced)
        : new Page(input.path(), ifd.offset(), encoding, reduced, 0, 0, null);
  }

  private Page scanBlocks(Ifd ifd, PageEncoding encoding, boolean reduced) {
    // Some writers list tiles under the tags for strips.
    boolean tileTags = ifd.has(Tag.TILE_OFFSETS);
    TagValues offsets = ifd.field(tileTags ? Tag.TILE_OFFSETS : Tag.STRIP_OFFSETS);
    TagValues byteCounts = ifd.field(tileTags ? Tag.TILE_BYTE_COUNTS : Tag.STRIP_BYTE_COUNTS);
    double needed =
        (double) encoding.blocksAcross()
            * encoding.blocksDown()
            * (encoding.planar ? encoding.samples : 1);
    if (offsets == null
        || !lists(offsets, needed, encoding)
        || (byteCounts == null
            ? encoding.codec != TiffCompression.NONE
            : !lists(byteCounts, needed, encoding))) {
      throw input.damaged(
          "a page of " + encoding + " does not list the " + encoding.blockName() + "s it needs");
    }
    long count = (long) needed;
    entriesLeft -= count;
    if (entriesLeft < 0) {
      throw input.damaged("it lists more strips or tiles than it could hold");
    }
    BlockTable table = new BlockTable(input, encoding, offsets, byteCounts);
    long start = table.offset(0);
    boolean contiguous = encoding.isRaw();
    long stored = 0;
    long largest = 0;
    long empty = 0;
    for (long block = 0; block < count; block++) {
      long length = checkedLength(table, block, encoding);
      contiguous &= length > 0 && table.offset(block) == start + stored;
      stored += length;
      largest = Math.max(largest, length);
      empty += length == 0 ? 1 : 0;
    }
    Page.Blocks blocks =
        contiguous
            ? null
            : new Page.Blocks(offsets, byteCounts, ifd.field(Tag.JPEG_TABLES), largest, empty);
    return new Page(input.path(), ifd.offset(), encoding, reduced, stored, start, blocks);
  }

  /** Extra strips are harmless, but a wrong number of tiles means that they would be misplaced. */
  private static boolean lists(TagValues field, double needed, PageEncoding encoding) {
    return encoding.tiled ? (double) field.count() == needed : (double) field.count() >= needed;
  }

  /** The bytes that reading a block takes from the file; 0 if it is empty. */
  private long checkedLength(BlockTable table, long block, PageEncoding encoding) {
    long offset = table.offset(block);
    long stated = table.statedLength(block);
    long decoded = encoding.bytesOf(table.rows(block));
    // A length without an offset means that part of the list was overwritten with zeros.
    boolean hasNoLength = stated == 0 || (encoding.tiled && stated < 0);
    if (offset == 0 && hasNoLength && decoded <= LARGEST_EMPTY_BLOCK) {
      return 0;
    }
    long length = table.length(block);
    String problem = null;
    if (offset == 0) {
      problem = " was never written";
    } else if (!input.holds(offset, length)) {
      problem = " lies past the end of the file";
    } else if (encoding.codec == TiffCompression.NONE
        ? stated > 0 && stated < decoded
        : length < Math.ceilDiv(decoded, encoding.codec.bestRatio())) {
      problem = " is too short for its pixels";
    } else if (!encoding.isRaw() && length > PageEncoding.LARGEST_BLOCK) {
      problem = " is too long for its pixels";
    }
    if (problem != null) {
      throw input.damaged(encoding.blockName() + " " + block + " of a page" + problem);
    }
    return length;
  }
}
