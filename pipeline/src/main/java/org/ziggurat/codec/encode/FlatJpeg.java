package org.ziggurat.codec.encode;

import java.io.ByteArrayOutputStream;
import java.util.stream.IntStream;
import org.ziggurat.image.Coords;

/**
 * Writes a JPEG picture of one grey that decodes to exactly that, in any colour space and
 * subsampling.
 *
 * <p>Its tables have the number 3. libtiff decodes all of a page's tiles with one decoder, in which
 * tables of the usual numbers would replace those that the page's other tiles share.
 */
public final class FlatJpeg {
  /** Eight times a sample's distance from 128 is the DC coefficient, so this step loses nothing. */
  private static final int DC_STEP = 8;

  private static final int TABLES = 3;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private int bits;
  private int bitCount;

  private FlatJpeg() {}

  /**
   * The stream.
   *
   * @param shape has one sample or three along c
   * @param chromaStep how many pixels share one sample of colour, along y and x
   */
  public static byte[] of(int grey, Coords shape, boolean ycbcr, Coords chromaStep) {
    FlatJpeg jpeg = new FlatJpeg();
    int difference = grey - 128;
    int size = Integer.SIZE - Integer.numberOfLeadingZeros(Math.abs(difference));
    jpeg.putHeader(shape, ycbcr, chromaStep, size);
    Coords units = shape.ceilDiv(chromaStep.times(Coords.zyx(1, 8, 8)));
    for (long unit = 0; unit < units.y() * units.x(); unit++) {
      for (int sample = 0; sample < shape.c(); sample++) {
        for (int block = 0; block < (sample == 0 ? chromaStep.volume() : 1); block++) {
          // A block is its DC's difference from that of the block before, and an end mark.
          boolean isFirst = unit == 0 && block == 0 && (sample == 0 || !ycbcr);
          if (isFirst && size > 0) {
            jpeg.putBits(0b10, 2);
            jpeg.putBits(difference < 0 ? difference - 1 : difference, size);
          } else {
            jpeg.putBits(0, 1);
          }
          jpeg.putBits(0, 1);
        }
      }
    }
    jpeg.putBits(-1, -jpeg.bitCount & 7);
    jpeg.put(0xFF, 0xD9);
    return jpeg.out.toByteArray();
  }

  private void putHeader(Coords shape, boolean ycbcr, Coords chromaStep, int size) {
    int samples = (int) shape.c();
    put(0xFF, 0xD8);
    if (samples == 3) {
      put(0xFF, 0xEE, 0, 14, 'A', 'd', 'o', 'b', 'e', 0, 100, 0, 0, 0, 0, ycbcr ? 1 : 0);
    }
    put(0xFF, 0xDB, 0, 67, TABLES);
    put(IntStream.generate(() -> DC_STEP).limit(64).toArray());
    // The extended sequential frame, since a baseline one has only the Huffman tables 0 and 1.
    put(0xFF, 0xC1, 0, 8 + 3 * samples, 8);
    put((int) shape.y() >> 8, (int) shape.y(), (int) shape.x() >> 8, (int) shape.x(), samples);
    for (int sample = 0; sample < samples; sample++) {
      put(sample + 1, sample == 0 ? (int) (chromaStep.x() << 4 | chromaStep.y()) : 0x11, TABLES);
    }
    // For DC, the code 0 stands for no difference and 10 for one of this size. For AC, 0 ends.
    put(0xFF, 0xC4, 0, 21, TABLES, 1, 1);
    put(new int[14]);
    put(0, Math.max(1, size));
    put(0xFF, 0xC4, 0, 20, 0x10 | TABLES, 1);
    put(new int[16]);
    put(0xFF, 0xDA, 0, 6 + 2 * samples, samples);
    for (int sample = 0; sample < samples; sample++) {
      put(sample + 1, TABLES << 4 | TABLES);
    }
    put(0, 63, 0);
  }

  private void put(int... bytes) {
    for (int each : bytes) {
      out.write(each);
    }
  }

  private void putBits(int value, int count) {
    for (int bit = count - 1; bit >= 0; bit--) {
      bits = bits << 1 | ((value >> bit) & 1);
      if (++bitCount == 8) {
        out.write(bits);
        if (bits == 0xFF) {
          out.write(0);
        }
        bits = 0;
        bitCount = 0;
      }
    }
  }
}
