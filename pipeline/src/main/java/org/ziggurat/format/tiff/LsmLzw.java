package org.ziggurat.format.tiff;

import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.Decompressor;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceEncoding;

/**
 * An LSM's compressed strips.
 *
 * @param hasPredictor whether each sample is stored as its difference from the pixel before
 */
record LsmLzw(boolean hasPredictor, int pixelSamples) implements PieceEncoding {
  @Override
  public boolean isRaw() {
    return false;
  }

  @Override
  public Decoder newDecoder() {
    Decompressor lzw = Decompressor.lzw();
    return (piece, stored, samples) -> {
      long size = lzw.decompress(stored, samples);
      if (size != samples.byteSize()) {
        throw new DecodeException("it decodes to " + size + " bytes, not " + samples.byteSize());
      }
      long rowBytes = piece.samples().steps().y();
      for (long row = 0; hasPredictor && row < size; row += rowBytes) {
        Predictors.accumulate(
            samples.asSlice(row, rowBytes), piece.samples().sampleBytes(), pixelSamples);
      }
    };
  }

  @Override
  public long decoderBytes(Piece piece) {
    return Decompressor.STATE_BYTES;
  }
}
