package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.awt.image.Raster;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** The JDK's JPEG decoder, which works everywhere and for any number of samples, but slowly. */
final class ImageIoJpeg {
  private ImageIoJpeg() {}

  /** Decodes the samples as they are stored, with no change of colour space. */
  static void decode(MemorySegment stream, Canvas canvas) throws DecodeException {
    if (canvas.planes().byteSize() > Runtime.getRuntime().maxMemory() / 4) {
      throw new DecodeException("it is too large for Java's own JPEG decoder");
    }
    Raster raster = read(stream);
    int[] row = new int[canvas.width()];
    long offset = 0;
    for (int sample = 0; sample < canvas.samples(); sample++) {
      for (int y = 0; y < canvas.height(); y++) {
        for (int value : raster.getSamples(0, y, row.length, 1, sample, row)) {
          canvas.planes().set(JAVA_BYTE, offset++, (byte) value);
        }
      }
    }
  }

  private static Raster read(MemorySegment stream) throws DecodeException {
    ImageReader reader = ImageIO.getImageReadersByFormatName("jpeg").next();
    // Damage is only a warning to this decoder, which paints the rest of the picture grey.
    JpegWarnings warnings = new JpegWarnings();
    reader.addIIOReadWarningListener((_, warning) -> warnings.add(warning));
    try (ImageInputStream in = new MemoryCacheImageInputStream(new SegmentStream(stream))) {
      reader.setInput(in, true, true);
      Raster raster = reader.readRaster(0, null);
      warnings.requireSound(stream, JpegHeader.parse(stream));
      // It reports only its first warning, so damage could follow unseen.
      if (warnings.hasLeftOverBeforeEnd()) {
        throw new DecodeException("its JPEG scans hold padding, which Java's decoder cannot check");
      }
      return raster;
    } catch (IOException | RuntimeException e) {
      throw new DecodeException("its JPEG stream is corrupt", e);
    } finally {
      reader.dispose();
    }
  }
}
