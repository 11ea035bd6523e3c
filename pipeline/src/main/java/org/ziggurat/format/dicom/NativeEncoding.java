package org.ziggurat.format.dicom;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.format.dicom.FrameFormat.Colour;
import org.ziggurat.format.pieces.PieceEncoding;
import org.ziggurat.format.pieces.SampleLayout;

/**
 * An uncompressed frame. Most are raw, and go straight from the file into their blocks.
 *
 * @param wordBytes the size of the big-endian words that the pixels are in; 1 if little-endian
 * @param firstBit where the frame starts in its first word
 */
record NativeEncoding(FrameFormat format, int wordBytes, int firstBit) implements PieceEncoding {

  /** The bytes from the frame's first word to the end of its last. */
  long storedBytes() {
    return Math.ceilDiv(firstBit + format.storedBits(), 8L * wordBytes) * wordBytes;
  }

  SampleLayout layout() {
    if (format.samples() == 1 || format.isPlanar() || format.isYcbcr()) {
      return format.planar();
    }
    int bytes = format.type().bytes();
    return SampleLayout.interleaved(
        List.of(0, 1, 2), 3, format.rows(), 3L * format.columns() * bytes, bytes);
  }

  @Override
  public boolean isRaw() {
    return wordBytes == 1 && format.stored() == 8 * format.type().bytes() && !format.isYcbcr();
  }

  @Override
  public Decoder newDecoder() {
    return (_, stored, samples) -> decode(stored, samples);
  }

  /** Fills samples in the {@link #layout}, and spoils the stored bytes. */
  void decode(MemorySegment stored, MemorySegment samples) throws DecodeException {
    if (stored.byteSize() < storedBytes()) {
      throw new DecodeException("it holds " + stored.byteSize() + " bytes, not " + storedBytes());
    }
    StoredBits.swap(stored, wordBytes);
    if (format.allocated() == 1) {
      StoredBits.unpack(stored, firstBit, samples);
      return;
    }
    MemorySegment frame = stored.asSlice(firstBit / 8, format.storedBits() / 8);
    if (format.colour() == Colour.YCBCR_422) {
      separatePairs(frame, samples);
    } else if (format.isYcbcr() && !format.isPlanar()) {
      separate(frame, samples);
    } else {
      samples.copyFrom(frame);
    }
    StoredBits.extract(samples, format.type(), format.stored(), format.shift());
    if (format.isYcbcr()) {
      format.canvas(samples).convertFromYcbcr();
    }
  }

  private void separate(MemorySegment frame, MemorySegment planes) {
    long pixels = format.pixels();
    for (int sample = 0; sample < 3; sample++) {
      for (long i = 0; i < pixels; i++) {
        planes.set(JAVA_BYTE, sample * pixels + i, frame.get(JAVA_BYTE, 3 * i + sample));
      }
    }
  }

  /** Two pixels are stored as Y, Y, Cb and Cr. */
  private void separatePairs(MemorySegment frame, MemorySegment planes) {
    long pixels = format.pixels();
    for (long i = 0; i < pixels; i++) {
      long pair = 4 * (i / 2);
      planes.set(JAVA_BYTE, i, frame.get(JAVA_BYTE, pair + i % 2));
      planes.set(JAVA_BYTE, pixels + i, frame.get(JAVA_BYTE, pair + 2));
      planes.set(JAVA_BYTE, 2 * pixels + i, frame.get(JAVA_BYTE, pair + 3));
    }
  }
}
