package org.ziggurat.format.dicom;

import java.lang.foreign.MemorySegment;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.Jpeg2000Decoder;
import org.ziggurat.codec.decode.JpegDecoder;
import org.ziggurat.codec.decode.JpegHeader;
import org.ziggurat.codec.decode.PictureDecoder;
import org.ziggurat.codec.jpeg.ExtendedJpegDecoder;
import org.ziggurat.codec.jpeg.JpegLsDecoder;
import org.ziggurat.codec.jpeg.LosslessJpegDecoder;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceEncoding;

/** Decodes frames that are JPEG of any kind, JPEG-LS or JPEG 2000. */
final class CodestreamFrames implements PieceEncoding.Decoder {
  private final TransferSyntax syntax;
  private final FrameFormat format;
  private final JpegDecoder baseline = new JpegDecoder();

  CodestreamFrames(FragmentEncoding encoding) {
    syntax = encoding.syntax();
    format = encoding.format();
  }

  @Override
  public void decode(Piece piece, MemorySegment stream, MemorySegment samples)
      throws DecodeException {
    PictureDecoder decoder = decoderOf(stream);
    decoder.decode(stream, format.isYcbcr(), format.canvas(samples));
    // Most codecs know no sign. A lossy one may overshoot the stored bits, which must not wrap.
    if (!format.type().isUnsigned() || decoder instanceof LosslessJpegDecoder) {
      StoredBits.extract(samples, format.type(), format.stored(), 0);
    }
  }

  /** Among the kinds of JPEG the stream's own header decides, since files mislabel them. */
  private PictureDecoder decoderOf(MemorySegment stream) throws DecodeException {
    if (syntax.isJpeg2000()) {
      return new Jpeg2000Decoder();
    }
    if (syntax == TransferSyntax.JPEG_LS) {
      return new JpegLsDecoder();
    }
    if (JpegHeader.parse(stream).process() == LosslessJpegDecoder.PROCESS) {
      return new LosslessJpegDecoder();
    }
    return format.type().bytes() == 1 ? baseline : new ExtendedJpegDecoder();
  }

  @Override
  public void close() {
    baseline.close();
  }
}
