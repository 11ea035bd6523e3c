package org.ziggurat.image;

/**
 * How a source is stored, which decides the order and the cost of reading it.
 *
 * @param block the smallest box that can be read without decoding more: a tile, a compressed strip
 *     with all its interleaved channels, or one row of uncompressed pixels
 * @param origin a corner of the grid of blocks; not zero only in a crop
 * @param storedBytes what reading every block once adds to a {@link ReadMeter}; an estimate where
 *     only reading could tell
 * @param readerBytes the most memory that one {@link Source.Reader} holds, whatever box it is given
 * @param isSequential whether reaching a block decodes all those before it, as in one gzip stream
 */
public record Layout(
    Coords block, Coords origin, long storedBytes, long readerBytes, boolean isSequential) {
  public Layout {
    if (!Coords.ONES.fitsIn(block)) {
      throw new IllegalArgumentException("Not a block shape: " + block);
    }
  }

  /** A layout whose blocks can be read in any order. */
  public Layout(Coords block, Coords origin, long storedBytes, long readerBytes) {
    this(block, origin, storedBytes, readerBytes, false);
  }

  public static Layout of(Coords block, long storedBytes, long readerBytes) {
    return new Layout(block, Coords.ZEROS, storedBytes, readerBytes);
  }
}
