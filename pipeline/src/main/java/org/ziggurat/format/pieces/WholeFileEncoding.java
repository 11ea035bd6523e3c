package org.ziggurat.format.pieces;

import org.ziggurat.format.kit.BinaryInput;

/** An encoding whose decoder opens a piece's file itself, so that no bytes are read for it. */
public interface WholeFileEncoding extends PieceEncoding {
  @Override
  default Range locate(BinaryInput file, Piece piece) {
    return new Range(0, 0);
  }

  @Override
  default boolean isRaw() {
    return false;
  }
}
