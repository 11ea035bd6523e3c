package org.ziggurat.codec.jpegxr;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Locale;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.PictureDecoder;

/**
 * JPEG XR in grey, RGB or RGBA, of uint8, uint16 or float32 samples.
 *
 * <p>A picture may fall short of its canvas by as much as it may exceed it, and zeros then fill the
 * rest: ZEN's tiles are at times a pixel off the size that their file states.
 */
public final class JpegXrDecoder implements PictureDecoder {
  private static final int LARGEST_STREAM_BYTES = 1 << 30;

  /** Two rows of macroblocks and the filter's windows, as ints, and the tiles' predictions. */
  private static final int BYTES_PER_COLUMN = 256;

  private final boolean mayFallShort;
  private byte[] bytes = {};

  public JpegXrDecoder() {
    this(/* mayFallShort= */ true);
  }

  private JpegXrDecoder(boolean mayFallShort) {
    this.mayFallShort = mayFallShort;
  }

  /** A decoder to which a picture that falls short of its canvas is damaged. */
  public static JpegXrDecoder forWholePictures() {
    return new JpegXrDecoder(/* mayFallShort= */ false);
  }

  /** A bound on what decoding holds: a copy of the stream, and some lines. */
  public static long workingBytes(long width, int samples, long storedBytes) {
    return (width + 128) * samples * BYTES_PER_COLUMN + storedBytes + BitReader.PADDING;
  }

  @Override
  public void decode(MemorySegment input, boolean ycbcr, Canvas canvas) throws DecodeException {
    if (input.byteSize() > LARGEST_STREAM_BYTES) {
      throw ImageHeader.unsupported("of over 1 GiB");
    }
    int length = (int) input.byteSize();
    if (bytes.length < length + BitReader.PADDING) {
      bytes = new byte[length + BitReader.PADDING];
    }
    MemorySegment.copy(input, JAVA_BYTE, 0, bytes, 0, length);
    Container container = Container.parse(bytes, length);
    Codestream main = new Codestream(bytes, container.image(), length);
    ImageHeader image = main.image();
    boolean apart = container.alpha() != 0 && !image.hasAlpha;
    requireFit(image, image.samples + (image.hasAlpha || apart ? 1 : 0), canvas);
    if (image.width < canvas.width() || image.height < canvas.height()) {
      long pixels = (long) canvas.width() * canvas.height();
      canvas.planes().asSlice(0, pixels * canvas.samples() * canvas.sampleBytes()).fill((byte) 0);
    }
    draw(main, canvas, 0);
    if (apart) {
      Codestream alpha = new Codestream(bytes, container.alpha(), length);
      requireFit(alpha.image(), canvas.samples(), canvas);
      if (alpha.image().samples != 1 || alpha.image().hasAlpha) {
        throw BitReader.corrupt();
      }
      draw(alpha, canvas, image.samples);
    }
  }

  private static void draw(Codestream stream, Canvas canvas, int firstSample)
      throws DecodeException {
    List<PixelLines> planes = stream.open();
    for (int y = -stream.image().top; y < Math.min(stream.image().height, canvas.height()); y++) {
      int sample = firstSample;
      for (PixelLines plane : planes) {
        plane.next();
        if (y >= 0) {
          plane.write(canvas, sample, y);
        }
        sample += plane.samples();
      }
    }
  }

  private void requireFit(ImageHeader image, int samples, Canvas canvas) throws DecodeException {
    if (Math.abs(image.width - canvas.width()) > canvas.paddedWidth() - canvas.width()
        || Math.abs(image.height - canvas.height()) > canvas.paddedHeight() - canvas.height()
        || (!mayFallShort && (image.width < canvas.width() || image.height < canvas.height()))
        || samples != canvas.samples()
        || image.sampleBytes != canvas.sampleBytes()) {
      throw new DecodeException(
          String.format(
              Locale.ROOT,
              "it holds %d x %d pixels of %d %d-bit samples, not %d x %d of %d %d-bit ones",
              image.width,
              image.height,
              samples,
              8 * image.sampleBytes,
              canvas.width(),
              canvas.height(),
              canvas.samples(),
              8 * canvas.sampleBytes()));
    }
  }
}
