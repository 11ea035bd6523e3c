package org.ziggurat.format.tiff;

import org.jspecify.annotations.Nullable;

/** The compression schemes that are read. */
enum TiffCompression {
  NONE(1),
  LZW(4096),
  DEFLATE(1100),
  PACKBITS(64),
  ZSTD(1 << 16),
  JPEG(1 << 12),
  JPEG_2000(1 << 24),
  JPEG_XR(1 << 24),
  WEBP(1 << 26);

  /** Aperio's number for JPEG 2000 in YCbCr. Bio-Formats uses the same number for RGB. */
  static final int APERIO_YCBCR = 33003;

  static final int OLD_JPEG = 6;

  private final int bestRatio;

  TiffCompression(int bestRatio) {
    this.bestRatio = bestRatio;
  }

  static @Nullable TiffCompression of(int compression) {
    return switch (compression) {
      case 1 -> NONE;
      case 5 -> LZW;
      case 8, 32946 -> DEFLATE;
      case 32773 -> PACKBITS;
      case 34926, 50000 -> ZSTD;
      case 7, 33007 -> JPEG;
      case APERIO_YCBCR, 33004, 33005, 34712 -> JPEG_2000;
      case 22610, 34934 -> JPEG_XR;
      case 34927, 50001 -> WEBP;
      default -> null;
    };
  }

  /** Names a scheme that {@link #of} does not know. */
  static String describe(int compression) {
    return switch (compression) {
      case 2, 3, 4 -> "CCITT fax compression";
      case OLD_JPEG -> "old-style JPEG compression";

      case 34887 -> "LERC compression";
      case 34925 -> "LZMA compression";
      case 34933 -> "PNG compression";

      case 50002, 52546 -> "JPEG XL compression";
      default -> "TIFF compression number " + compression;
    };
  }

  /** The most that this scheme can expand its data. A page that needs more is damaged. */
  int bestRatio() {
    return bestRatio;
  }

  /** Whether each block is a complete image, with its own size and colour space. */
  boolean isPicture() {
    return this == JPEG || this == JPEG_2000 || this == JPEG_XR || this == WEBP;
  }
}
