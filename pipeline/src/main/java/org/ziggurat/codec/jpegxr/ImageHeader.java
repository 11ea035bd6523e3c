package org.ziggurat.codec.jpegxr;

import org.ziggurat.codec.decode.DecodeException;

/** The header that starts a codestream. */
final class ImageHeader {
  private static final int GREY = 0;
  private static final int RGB = 7;
  private static final int LONGEST_SIDE = 1 << 20;

  /** Whether the overlap filters are those of HD Photo, from before the standard. */
  final boolean hdPhoto;

  final boolean frequencyOrder;
  final boolean indexed;

  /** How many of the transform's two stages have an overlap filter, the finer stage first. */
  final int overlap;

  final boolean dropsLowBits;

  /** Whether a second plane, of alpha, is interleaved with the first. */
  final boolean hasAlpha;

  /** Samples in a pixel, without alpha. */
  final int samples;

  /** 1 or 2 for unsigned integers, and 4 for floats. */
  final int sampleBytes;

  final int width;
  final int height;

  /** Coded pixels before the picture's first. */
  final int left;

  final int top;

  /** Each tile's first macroblock, and then the number of macroblocks. */
  final int[] tileColumns;

  final int[] tileRows;

  ImageHeader(BitReader bits) throws DecodeException {
    // "WMPHOTO", a zero, and the version.
    if (bits.read(32) != 0x574D5048 || bits.read(32) != 0x4F544F00 || bits.read(4) != 1) {
      throw BitReader.corrupt();
    }
    boolean separateTiles = bits.flag();
    int revision = bits.read(3);
    hdPhoto = revision == 0;
    boolean tiled = bits.flag();
    frequencyOrder = bits.flag();
    bits.skip(3); // An orientation, which the container's overrules.
    indexed = bits.flag();
    overlap = bits.read(2);
    int sizeBits = bits.flag() ? 16 : 32;
    bits.skip(1);
    boolean windowed = bits.flag();
    dropsLowBits = bits.flag();
    boolean stretched = bits.flag();
    bits.skip(2);
    hasAlpha = bits.flag();
    samples = samples(bits.read(4));
    sampleBytes = sampleBytes(bits.read(4));
    width = side(bits.read(sizeBits));
    height = side(bits.read(sizeBits));
    tileColumns = new int[tiled ? bits.read(12) + 2 : 2];
    tileRows = new int[tiled ? bits.read(12) + 2 : 2];
    readStarts(bits, sizeBits / 2, tileColumns);
    readStarts(bits, sizeBits / 2, tileRows);
    top = windowed ? bits.read(6) : 0;
    left = windowed ? bits.read(6) : 0;
    endStarts(tileRows, top + height + (windowed ? bits.read(6) : -height & 15));
    endStarts(tileColumns, left + width + (windowed ? bits.read(6) : -width & 15));
    if (revision > 1 || overlap == 3 || stretched) {
      throw BitReader.corrupt();
    }
    if (separateTiles && overlap > 0 && tileColumns.length + tileRows.length > 4) {
      throw unsupported("with hard tile boundaries");
    }
  }

  static DecodeException unsupported(String kind) {
    return new DecodeException("it is JPEG XR " + kind + ", which is not supported");
  }

  int macroblocksAcross() {
    return tileColumns[tileColumns.length - 1];
  }

  int macroblocksDown() {
    return tileRows[tileRows.length - 1];
  }

  private static int samples(int colour) throws DecodeException {
    return switch (colour) {
      case GREY -> 1;
      case RGB -> 3;
      default -> throw unsupported("in neither grey nor RGB");
    };
  }

  private static int sampleBytes(int depth) throws DecodeException {
    return switch (depth) {
      case 1, 2 -> depth;
      case 7 -> 4;
      default -> throw unsupported("of other samples than uint8, uint16 and float32");
    };
  }

  private static int side(int lessOne) throws DecodeException {
    if (lessOne < 0 || lessOne >= LONGEST_SIDE) {
      throw unsupported("with a side of over a million pixels");
    }
    return lessOne + 1;
  }

  private static void readStarts(BitReader bits, int sizeBits, int[] starts)
      throws DecodeException {
    for (int tile = 1; tile < starts.length - 1; tile++) {
      starts[tile] = starts[tile - 1] + bits.read(sizeBits);
      bits.requireWithinEnd();
      if (starts[tile] == starts[tile - 1]) {
        throw BitReader.corrupt();
      }
    }
  }

  private static void endStarts(int[] starts, int codedPixels) throws DecodeException {
    starts[starts.length - 1] = codedPixels / 16;
    if (codedPixels % 16 != 0 || codedPixels / 16 <= starts[starts.length - 2]) {
      throw BitReader.corrupt();
    }
  }
}
