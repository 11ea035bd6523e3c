package org.ziggurat.format.dicom;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.ziggurat.util.simd.LittleEndian.INT;

import java.lang.foreign.MemorySegment;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.Decompressor;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceEncoding;

/**
 * Decodes frames whose fragments hold plain samples: as they are, deflated, or run-length coded.
 */
final class PackedFrames implements PieceEncoding.Decoder {
  private static final int RLE_HEADER_BYTES = 64;
  private static final int MOST_SEGMENTS = 15;

  /** Encoders pad a segment, at times with a whole run. */
  private static final int LONGEST_RUN = 128;

  private final FragmentEncoding encoding;
  private final FrameFormat format;
  private final GrowingBuffer scratch = new GrowingBuffer();

  PackedFrames(FragmentEncoding encoding) {
    this.encoding = encoding;
    format = encoding.format();
  }

  @Override
  public void decode(Piece piece, MemorySegment frame, MemorySegment samples)
      throws DecodeException {
    switch (encoding.syntax()) {
      case RLE -> decodeRle(frame, samples);
      case DEFLATED_FRAMES -> encoding.uncompressed().decode(inflate(frame), samples);
      default -> encoding.uncompressed().decode(frame, samples);
    }
  }

  private MemorySegment inflate(MemorySegment frame) throws DecodeException {
    MemorySegment plain = scratch.take(encoding.uncompressed().storedBytes());
    try (Inflater inflater = new Inflater(true)) {
      inflater.setInput(frame.asByteBuffer());
      return plain.asSlice(0, inflater.inflate(plain.asByteBuffer()));
    } catch (DataFormatException e) {
      throw new DecodeException("it does not inflate", e);
    }
  }

  /**
   * A PackBits segment holds one byte of one sample of every pixel, the highest first (annex G).
   */
  private void decodeRle(MemorySegment frame, MemorySegment samples) throws DecodeException {
    int width = format.type().bytes();
    int count = format.samples() * width;
    if (frame.byteSize() < RLE_HEADER_BYTES
        || frame.get(INT, 0) != count
        || count > MOST_SEGMENTS) {
      throw new DecodeException("its RLE header is corrupt");
    }
    long pixels = format.pixels();
    for (int index = 0; index < count; index++) {
      long start = frame.getAtIndex(INT, index + 1);
      long end = index + 1 < count ? frame.getAtIndex(INT, index + 2) : frame.byteSize();
      if (start < RLE_HEADER_BYTES || end < start || end > frame.byteSize()) {
        throw new DecodeException("its RLE header is corrupt");
      }
      MemorySegment bytes = scratch.take(pixels + LONGEST_RUN);
      long length = Decompressor.packBits().decompress(frame.asSlice(start, end - start), bytes);
      MemorySegment plane = samples.asSlice(index / width * pixels * width, pixels * width);
      if (length >= pixels) {
        spread(bytes, plane, width, width - 1 - index % width);
      } else if (format.allocated() == 1 && length >= Math.ceilDiv(pixels, 8)) {
        StoredBits.unpack(bytes, 0, plane);
      } else {
        throw new DecodeException("an RLE segment holds " + length + " bytes, not " + pixels);
      }
    }
    StoredBits.extract(samples, format.type(), format.stored(), format.shift());
    if (format.isYcbcr()) {
      format.canvas(samples).convertFromYcbcr();
    }
  }

  private static void spread(MemorySegment bytes, MemorySegment plane, int width, int place) {
    for (long i = 0, count = plane.byteSize() / width; i < count; i++) {
      plane.set(JAVA_BYTE, i * width + place, bytes.get(JAVA_BYTE, i));
    }
  }

  @Override
  public void close() {
    scratch.close();
  }
}
