package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.ziggurat.util.simd.LittleEndian.SHORT;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Optional;
import org.ziggurat.error.ZigguratException;

/** JPEG 2000, through OpenJPEG. */
public final class Jpeg2000Decoder implements PictureDecoder {
  /** OpenJPEG sets kilobytes aside for each tile, so tiles must not be absurdly small. */
  private static final int SMALLEST_TILE_PIXELS = 32 * 32;

  /** Whether the native library exists for this platform. Asking loads it. */
  public static boolean isAvailable() {
    return Leptonica.isAvailable();
  }

  /** Why the native library did not load, although it exists for this platform. */
  public static Optional<ZigguratException> loadingFailure() {
    return Leptonica.failure();
  }

  /** A bound on what decoding holds: the samples twice as words, and a copy of the stream. */
  public static long workingBytes(long pixels, int samples, long storedBytes) {
    return pixels * (4 + 8L * samples) + storedBytes + (2 << 20);
  }

  @Override
  public void decode(MemorySegment input, boolean ycbcr, Canvas canvas) throws DecodeException {
    Jpeg2000Header header = Jpeg2000Header.parse(input);
    canvas.requireFit(header.width(), header.height(), header.samples());
    if (!(header.tiles()
        <= 64 + (double) header.width() * header.height() / SMALLEST_TILE_PIXELS)) {
      throw new DecodeException("its JPEG 2000 header is corrupt");
    }
    try (OpenJpeg picture = new OpenJpeg(header.codestream())) {
      picture.decode();
      for (int sample = 0; sample < canvas.samples(); sample++) {
        copy(picture.component(sample), canvas, sample);
      }
    }
    if (canvas.samples() == 3 && header.ycbcr().orElse(ycbcr)) {
      if (canvas.sampleBytes() != 1) {
        throw new DecodeException("it is JPEG 2000 in YCbCr of more than 8 bits");
      }
      canvas.convertFromYcbcr();
    }
  }

  private static void copy(OpenJpeg.Component component, Canvas canvas, int sample)
      throws DecodeException {
    if (component.bits() > 8 * canvas.sampleBytes()
        || Math.ceilDiv(canvas.width(), component.stepX()) > component.width()
        || Math.ceilDiv(canvas.height(), component.stepY()) > component.height()) {
      throw new DecodeException("its JPEG 2000 samples are not of the size that the file states");
    }
    MemorySegment planes = canvas.planes();
    int step = component.stepX();
    long to = sample * canvas.pixels();
    for (long y = 0; y < canvas.height(); y++) {
      long row = y / component.stepY() * component.width();
      for (int x = 0; x < canvas.width(); x++, to++) {
        int value = component.values().getAtIndex(JAVA_INT, row + (step == 1 ? x : x / step));
        switch (canvas.sampleBytes()) {
          case 1 -> planes.set(JAVA_BYTE, to, (byte) value);
          case 2 -> planes.setAtIndex(SHORT, to, (short) value);
          default -> planes.setAtIndex(ValueLayout.JAVA_INT_UNALIGNED, to, value);
        }
      }
    }
  }
}
