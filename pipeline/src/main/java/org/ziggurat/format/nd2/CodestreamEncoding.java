package org.ziggurat.format.nd2;

import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.Jpeg2000Decoder;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceEncoding;
import org.ziggurat.image.Coords;

/** A plane of an old ND2: a JPEG 2000 codestream in a box. */
final class CodestreamEncoding implements PieceEncoding {
  @Override
  public Range locate(BinaryInput file, Piece piece) throws DecodeException {
    return LegacyNd2.contentOf(file, piece.position(), "jp2c")
        .orElseThrow(() -> new DecodeException("no JPEG 2000 picture starts there"));
  }

  @Override
  public boolean isRaw() {
    return false;
  }

  @Override
  public Decoder newDecoder() {
    Jpeg2000Decoder decoder = new Jpeg2000Decoder();
    return (piece, stored, samples) -> {
      Coords size = piece.place().shape();
      int bytes = piece.samples().sampleBytes();
      decoder.decode(
          stored,
          /* ycbcr= */ false,
          new Canvas(
              samples, (int) size.x(), (int) size.y(), (int) size.c(), bytes, size.x(), size.y()));
    };
  }

  @Override
  public long decoderBytes(Piece piece) {
    Coords size = piece.place().shape();
    return Jpeg2000Decoder.workingBytes(size.y() * size.x(), (int) size.c(), piece.storedBytes());
  }
}
