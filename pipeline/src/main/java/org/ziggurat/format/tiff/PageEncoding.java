package org.ziggurat.format.tiff;

import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.VoxelType;

/**
 * A page's size, voxel type, layout of strips or tiles, and compression. Consecutive pages with the
 * same encoding share one instance.
 */
final class PageEncoding {
  static final int WHITE_IS_ZERO = 0;
  static final int RGB = 2;
  static final int PALETTE = 3;
  static final int YCBCR = 6;

  private static final int SIGNED = 2;
  private static final int FLOAT = 3;
  private static final int COLOUR_FILTER_ARRAY = 32803;

  /** Decoders address their buffers with 32-bit numbers. */
  static final long LARGEST_BLOCK = Integer.MAX_VALUE - 64;

  final ByteOrder order;
  final int width;
  final int height;
  final int samples;
  final int bits;
  final int photometric;
  final boolean planar;
  final boolean tiled;
  final int blockWidth;
  final int blockHeight;
  final TiffCompression codec;
  final int predictor;

  /** Whether the stored bytes have their lowest bit first. */
  final boolean reversedBits;

  /** Whether the samples are YCbCr, unless a picture codec's own header says otherwise. */
  final boolean ycbcr;

  /** Converts YCbCr to RGB, unless a JPEG or JPEG 2000 decoder does. */
  final @Nullable Ycbcr chroma;

  /** 0 where the page does not say. */
  private final int sampleFormat;

  /** Names the feature that prevents reading the page, if there is one. */
  final @Nullable String unsupportedFeature;

  /**
   * Whether that feature is a kind of JPEG that Bio-Formats reads. It lacks or misreads the rest.
   */
  final boolean isRareJpeg;

  PageEncoding(Ifd ifd) {
    order = ifd.input().order();
    width = size(ifd, Tag.WIDTH, 0, Integer.MAX_VALUE, "width");
    height = size(ifd, Tag.HEIGHT, 0, Integer.MAX_VALUE, "height");
    samples = size(ifd, Tag.SAMPLES_PER_PIXEL, 1, 65_535, "number of samples");
    bits = size(ifd, Tag.BITS_PER_SAMPLE, 1, 128, "bit depth");
    sampleFormat = (int) ifd.number(Tag.SAMPLE_FORMAT, 0);
    photometric = (int) ifd.number(Tag.PHOTOMETRIC, samples == 3 ? RGB : 1);
    planar = samples > 1 && ifd.number(Tag.PLANAR_CONFIGURATION, 1) == 2;
    tiled = ifd.has(Tag.TILE_WIDTH);
    long stripRows = ifd.number(Tag.ROWS_PER_STRIP, height);
    blockWidth = tiled ? size(ifd, Tag.TILE_WIDTH, 0, 1 << 20, "tile width") : width;
    blockHeight =
        tiled
            ? size(ifd, Tag.TILE_HEIGHT, 0, 1 << 20, "tile height")
            : (int) (stripRows > 0 ? Math.min(stripRows, height) : height);
    int compression = (int) ifd.number(Tag.COMPRESSION, 1);
    TiffCompression known = TiffCompression.of(compression);
    codec = known == null ? TiffCompression.NONE : known;
    // As in libtiff, a predictor tag left on a page that cannot have one means nothing.
    predictor =
        codec == TiffCompression.NONE || codec.isPicture() ? 1 : (int) ifd.number(Tag.PREDICTOR, 1);
    reversedBits = !codec.isPicture() && ifd.number(Tag.FILL_ORDER, 1) == 2;
    ycbcr =
        samples == 3
            && (photometric == YCBCR
                || (compression == TiffCompression.APERIO_YCBCR
                    && ifd.head(Tag.DESCRIPTION).startsWith("Aperio")));
    chroma = ycbcr && !codec.isPicture() ? new Ycbcr(ifd) : null;
    unsupportedFeature =
        known == null ? TiffCompression.describe(compression) : unsupportedFeature(ifd);
    isRareJpeg =
        compression == TiffCompression.OLD_JPEG
            || (codec == TiffCompression.JPEG && bits > 8 && bits <= 16);
  }

  private static int size(Ifd ifd, int tag, long otherwise, int most, String what) {
    long value = ifd.number(tag, otherwise);
    if (value < 1 || value > most) {
      throw ifd.input().damaged("a page's " + what + " is " + value);
    }
    return (int) value;
  }

  private @Nullable String unsupportedFeature(Ifd ifd) {
    if (varies(ifd, Tag.BITS_PER_SAMPLE) || varies(ifd, Tag.SAMPLE_FORMAT)) {
      return "samples of different types in one pixel";
    }
    if (sampleFormat < 0 || sampleFormat > 4) {
      return "complex numbers";
    }
    // Writers disagree on the byte order of 24-bit integers, and nothing in a file tells.
    boolean oddSize = isFloat() ? bits != 16 && bits != 32 : bits > 32 || bits == 24;
    if (oddSize && bits != 64) {
      return bits + (isFloat() ? "-bit floating-point numbers" : "-bit integers");
    }
    if (ifd.number(Tag.IMAGE_DEPTH, 1) > 1) {
      return "volumetric pages (the ImageDepth tag)";
    }
    if (photometric == COLOUR_FILTER_ARRAY) {
      return "a camera's raw colour mosaic";
    }
    boolean wholeBytes = bits >= 8 && Integer.bitCount(bits) == 1;
    if (predictor < 0 || predictor > 3 || (predictor > 1 && !wholeBytes)) {
      return "predictor " + predictor + " with " + bits + "-bit samples";
    }
    if (codec == TiffCompression.JPEG
        ? bits != 8
        : codec == TiffCompression.JPEG_2000 && (bits > 32 || isFloat())) {
      return bits + (codec == TiffCompression.JPEG ? "-bit JPEG" : "-bit JPEG 2000");
    }
    if (codec == TiffCompression.JPEG_XR && !isUsualForJpegXr()) {
      return "JPEG XR that is not grey, RGB or RGBA in uint8, uint16 or float32";
    }
    if (codec == TiffCompression.WEBP && (bits != 8 || planar || samples < 3 || samples > 4)) {
      return "WebP that is not 8-bit RGB or RGBA";
    }
    if (ycbcr && (planar || bits != 8 || (chroma != null && !chroma.allows(predictor)))) {
      return "a rare layout of YCbCr samples";
    }
    double largest = (double) blockWidth * (isRaw() ? 1 : blockHeight) * blockSamples();
    return largest * type().bytes() > LARGEST_BLOCK
        ? "rows, tiles or compressed strips of more than 2 GiB"
        : null;
  }

  private boolean isUsualForJpegXr() {
    return (isFloat() ? bits == 32 : !isSigned() && bits <= 16)
        && (blockSamples() == 1 || blockSamples() == 3 || blockSamples() == 4);
  }

  private boolean varies(Ifd ifd, int tag) {
    TagValues field = ifd.field(tag);
    for (int i = 1; field != null && i < Math.min(field.count(), Math.min(samples, 16)); i++) {
      if (ifd.number(field, i) != ifd.number(field, 0)) {
        return true;
      }
    }
    return false;
  }

  boolean isFloat() {
    return sampleFormat == FLOAT;
  }

  boolean isSigned() {
    return sampleFormat == SIGNED;
  }

  boolean statesSampleFormat() {
    return sampleFormat != 0;
  }

  VoxelType type() {
    if (isFloat()) {
      return bits <= 32 ? VoxelType.FLOAT32 : VoxelType.FLOAT64;
    }
    if (bits <= 8) {
      return isSigned() ? VoxelType.INT8 : VoxelType.UINT8;
    }
    if (bits <= 16) {
      return isSigned() ? VoxelType.INT16 : VoxelType.UINT16;
    }
    if (bits <= 32) {
      return isSigned() ? VoxelType.INT32 : VoxelType.UINT32;
    }
    return isSigned() ? VoxelType.INT64 : VoxelType.UINT64;
  }

  /** Whether any row can be read by itself, straight from the file. */
  boolean isRaw() {
    return codec == TiffCompression.NONE && !tiled && chroma == null;
  }

  /** Whether stored samples are narrower than their voxel type. */
  boolean isPacked() {
    return bits != 8 * type().bytes();
  }

  /** The samples of one pixel that lie together in a block. */
  int blockSamples() {
    return planar ? 1 : samples;
  }

  int blocksAcross() {
    return Math.ceilDiv(width, blockWidth);
  }

  int blocksDown() {
    return Math.ceilDiv(height, blockHeight);
  }

  /** How many of a block's rows are in the image, by the block's row in the grid. */
  int rowsIn(long blockRow) {
    return (int) Math.min(blockHeight, height - blockRow * blockHeight);
  }

  /** The size of one row of a block, uncompressed. Rows start on a byte. */
  long rowBytes() {
    return Math.ceilDiv((long) blockWidth * blockSamples() * bits, 8);
  }

  /** The size of this many rows of a block, uncompressed. */
  long bytesOf(int rows) {
    return chroma == null ? rowBytes() * rows : chroma.storedBytes(blockWidth, rows);
  }

  String blockName() {
    return tiled ? "tile" : "strip";
  }

  /** Whether pages of both encodings can be planes of one image. */
  boolean matches(PageEncoding other) {
    return width == other.width
        && height == other.height
        && samples == other.samples
        && type() == other.type();
  }

  /** Whether the encodings are interchangeable. */
  boolean sameAs(PageEncoding other) {
    return matches(other)
        && order.equals(other.order)
        && bits == other.bits
        && sampleFormat == other.sampleFormat
        && photometric == other.photometric
        && planar == other.planar
        && tiled == other.tiled
        && blockWidth == other.blockWidth
        && blockHeight == other.blockHeight
        && codec == other.codec
        && predictor == other.predictor
        && reversedBits == other.reversedBits
        && !ycbcr
        && !other.ycbcr
        && Objects.equals(unsupportedFeature, other.unsupportedFeature);
  }

  /** What {@link #matches} compares, in words. */
  @Override
  public String toString() {
    return width + " x " + height + " " + type() + (samples > 1 ? " x " + samples : "");
  }
}
