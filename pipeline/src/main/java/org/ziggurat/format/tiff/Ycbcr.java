package org.ziggurat.format.tiff;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/**
 * TIFF's own 8-bit YCbCr. Pixels are stored in units: the luma of a small rectangle, then one Cb
 * and one Cr for all of it.
 */
final class Ycbcr {
  private static final double[] DEFAULT_LUMA = {0.299, 0.587, 0.114};
  private static final double[] DEFAULT_RANGES = {0, 255, 128, 255, 128, 255};

  private final int across;
  private final int down;
  private final double[] luma = new double[3];

  /** The codes for black and for white, of each of Y, Cb and Cr. */
  private final double[] ranges = new double[6];

  Ycbcr(Ifd ifd) {
    across = (int) ifd.real(Tag.YCBCR_SUBSAMPLING, 0, 2);
    down = (int) ifd.real(Tag.YCBCR_SUBSAMPLING, 1, 2);
    for (int i = 0; i < luma.length; i++) {
      luma[i] = ifd.real(Tag.YCBCR_COEFFICIENTS, i, DEFAULT_LUMA[i]);
    }
    for (int i = 0; i < ranges.length; i++) {
      ranges[i] = ifd.real(Tag.REFERENCE_BLACK_WHITE, i, DEFAULT_RANGES[i]);
    }
  }

  boolean allows(int predictor) {
    boolean sound = luma[1] > 0 && ranges[0] < ranges[1] && ranges[2] < ranges[3];
    return sound
        && ranges[4] < ranges[5]
        && Math.min(across, down) >= 1
        && Math.max(across, down) <= (predictor > 1 ? 1 : 4);
  }

  long storedBytes(int width, int rows) {
    return (long) Math.ceilDiv(width, across) * Math.ceilDiv(rows, down) * (across * down + 2);
  }

  /** Writes interleaved RGB. */
  void toRgb(MemorySegment units, int width, int rows, MemorySegment rgb) {
    int lumas = across * down;
    long unitsAcross = Math.ceilDiv(width, across);
    long to = 0;
    for (int y = 0; y < rows; y++) {
      for (int x = 0; x < width; x++) {
        long unit = (y / down * unitsAcross + x / across) * (lumas + 2);
        double brightness = 255 * scaled(units, unit + (long) (y % down) * across + x % across, 0);
        double blue = brightness + 127 * scaled(units, unit + lumas, 2) * (2 - 2 * luma[2]);
        double red = brightness + 127 * scaled(units, unit + lumas + 1, 4) * (2 - 2 * luma[0]);
        rgb.set(JAVA_BYTE, to++, round(red));
        rgb.set(JAVA_BYTE, to++, round((brightness - luma[2] * blue - luma[0] * red) / luma[1]));
        rgb.set(JAVA_BYTE, to++, round(blue));
      }
    }
  }

  private double scaled(MemorySegment units, long offset, int range) {
    int code = Byte.toUnsignedInt(units.get(JAVA_BYTE, offset));
    return (code - ranges[range]) / (ranges[range + 1] - ranges[range]);
  }

  private static byte round(double value) {
    return (byte) Math.clamp(Math.round(value), 0, 255);
  }
}
