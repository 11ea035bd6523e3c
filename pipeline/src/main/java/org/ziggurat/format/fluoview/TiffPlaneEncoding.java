package org.ziggurat.format.fluoview;

import java.io.IOException;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.WholeFileEncoding;
import org.ziggurat.format.tiff.TiffFormat;
import org.ziggurat.image.Block;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/** A piece that is a TIFF file of one grey plane, with the shape and the type of the first. */
final class TiffPlaneEncoding implements WholeFileEncoding {
  final ImageInfo first;
  final long storedBytes;
  private final long readerBytes;

  TiffPlaneEncoding(StoragePath firstFile) {
    Source plane = open(firstFile);
    first = plane.info();
    if (first.shape().volume() != first.shape().y() * first.shape().x()) {
      throw new UnreadVariantException(
          firstFile, "a FluoView plane in colour or with several pages");
    }
    storedBytes = plane.layout().storedBytes();
    readerBytes = 2 * plane.layout().readerBytes();
  }

  /** A TIFF's dataset holds nothing open. */
  private static Source open(StoragePath file) {
    try {
      return new TiffFormat()
          .open(Probe.of(file), Settings.DEFAULTS)
          .orElseThrow(() -> ZigguratException.damaged(file, "it is not a TIFF of one plane"))
          .series()
          .getFirst()
          .image();
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
  }

  @Override
  public long decoderBytes(Piece piece) {
    return readerBytes;
  }

  @Override
  public Decoder newDecoder(ReadMeter meter) {
    return (piece, _, samples) -> {
      Source plane = open(piece.file());
      if (!plane.info().shape().equals(first.shape()) || plane.info().type() != first.type()) {
        throw new DecodeException("its size or its type is not that of the first");
      }
      try (Source.Reader reader = plane.newReader(meter)) {
        reader.read(new Block(first.bounds(), first.type(), samples));
      }
    };
  }
}
