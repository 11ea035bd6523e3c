package org.ziggurat.format.tiff;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.Decompressor;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.codec.decode.Jpeg2000Decoder;
import org.ziggurat.codec.decode.JpegDecoder;
import org.ziggurat.codec.decode.PictureDecoder;
import org.ziggurat.codec.decode.WebpDecoder;
import org.ziggurat.codec.jpegxr.JpegXrDecoder;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;

/** Turns stored strips and tiles into voxels, with buffers and codecs that it makes on demand. */
final class BlockDecoder implements AutoCloseable {
  /** JPEG writers round a strip up to whole coding units, or to the nominal rows per strip. */
  private static final int PICTURE_PADDING = 64;

  private final GrowingBuffer expanded = GrowingBuffer.withHeadroom();
  private final GrowingBuffer widened = GrowingBuffer.withHeadroom();
  private final GrowingBuffer spareRow = GrowingBuffer.withHeadroom();
  private final Map<TiffCompression, Decompressor> decompressors =
      new EnumMap<>(TiffCompression.class);
  private @Nullable JpegDecoder jpeg;
  private @Nullable JpegXrDecoder jpegXr;

  /** The most memory that decoding this many rows takes, not counting the stored bytes. */
  static long workingBytes(PageEncoding encoding, int rows, long storedBytes) {
    long pixels = (long) encoding.blockWidth * rows;
    long voxelBytes = pixels * encoding.blockSamples() * encoding.type().bytes();
    if (encoding.codec.isPicture()) {
      long padded = (encoding.blockWidth + 16L) * ((long) rows + PICTURE_PADDING);
      return GrowingBuffer.bound(voxelBytes)
          + switch (encoding.codec) {
            case JPEG -> JpegDecoder.workingBytes(padded, encoding.blockSamples(), storedBytes);
            case JPEG_XR ->
                JpegXrDecoder.workingBytes(
                    encoding.blockWidth, encoding.blockSamples(), storedBytes);
            case WEBP -> WebpDecoder.workingBytes(padded);
            default -> Jpeg2000Decoder.workingBytes(padded, encoding.blockSamples(), storedBytes);
          };
    }
    long bytes =
        encoding.isPacked() || encoding.chroma != null ? GrowingBuffer.bound(voxelBytes) : 0;
    if (encoding.codec != TiffCompression.NONE) {
      bytes += GrowingBuffer.bound(encoding.bytesOf(rows)) + Decompressor.STATE_BYTES;
    }
    return bytes + (encoding.predictor > 1 ? GrowingBuffer.bound(encoding.rowBytes()) : 0);
  }

  JpegDecoder jpeg() {
    if (jpeg == null) {
      jpeg = new JpegDecoder();
    }
    return jpeg;
  }

  private JpegXrDecoder jpegXr() {
    if (jpegXr == null) {
      jpegXr = JpegXrDecoder.forWholePictures();
    }
    return jpegXr;
  }

  /** Decodes the part of a picture that lies in the image, to dense planes. */
  MemorySegment decodePicture(PageEncoding encoding, MemorySegment stored, Coords size)
      throws DecodeException {
    int width = encoding.type().bytes();
    Canvas canvas =
        new Canvas(
            expanded.take(size.volume() * width),
            (int) size.x(),
            (int) size.y(),
            (int) size.c(),
            width,
            encoding.blockWidth + (encoding.tiled ? 0L : 15L),
            encoding.blockHeight + (encoding.tiled ? 0L : PICTURE_PADDING));
    PictureDecoder decoder =
        switch (encoding.codec) {
          case JPEG -> jpeg();
          case JPEG_XR -> jpegXr();
          case WEBP -> new WebpDecoder();
          default -> new Jpeg2000Decoder();
        };
    decoder.decode(stored, encoding.ycbcr, canvas);
    return canvas.planes();
  }

  /**
   * Decompresses a block, of which {@code rows} lie in the image. The rest may be left out.
   *
   * @param into room for the whole block, if the caller has some
   */
  MemorySegment expand(
      PageEncoding encoding, MemorySegment stored, int rows, @Nullable MemorySegment into)
      throws DecodeException {
    if (encoding.codec == TiffCompression.NONE) {
      return stored;
    }
    long whole = encoding.bytesOf(encoding.blockHeight);
    long needed = encoding.bytesOf(rows);
    MemorySegment output = into == null ? expanded.take(whole) : into;
    long size =
        decompressors
            .computeIfAbsent(encoding.codec, BlockDecoder::newDecompressor)
            .decompress(stored, output);
    if (size != whole && size != needed) {
      throw new DecodeException("it decodes to " + size + " bytes, not " + needed);
    }
    return output.asSlice(0, needed);
  }

  /** Converts uncompressed rows to voxels, in place unless the samples must be widened. */
  MemorySegment toVoxels(PageEncoding encoding, MemorySegment samples, int rows) {
    int width = encoding.bits / 8;
    boolean bigEndian = encoding.order.equals(ByteOrder.BIG_ENDIAN);
    boolean wholeBytes = encoding.isFloat() || !encoding.isPacked();
    if (bigEndian && wholeBytes && width > 1 && encoding.predictor != Predictors.FLOATING_POINT) {
      SampleUnpacker.swapBytes(samples, width);
    }
    long rowBytes = encoding.rowBytes();
    for (long y = 0; encoding.predictor > 1 && y < rows; y++) {
      MemorySegment row = samples.asSlice(y * rowBytes, rowBytes);
      if (encoding.predictor == Predictors.HORIZONTAL) {
        Predictors.accumulate(row, width, encoding.blockSamples());
      } else {
        Predictors.restoreFloats(row, width, encoding.blockSamples(), spareRow.take(rowBytes));
      }
    }
    return encoding.isPacked() || encoding.chroma != null
        ? widen(encoding, samples, rows)
        : samples;
  }

  private MemorySegment widen(PageEncoding encoding, MemorySegment samples, int rows) {
    VoxelType type = encoding.type();
    long rowBytes = (long) encoding.blockWidth * encoding.blockSamples() * type.bytes();
    MemorySegment voxels = widened.take(rowBytes * rows);
    if (encoding.chroma != null) {
      encoding.chroma.toRgb(samples, encoding.blockWidth, rows, voxels);
    } else if (encoding.isFloat()) {
      SampleUnpacker.widenHalfFloats(samples, voxels);
    } else {
      for (long y = 0; y < rows; y++) {
        MemorySegment row = samples.asSlice(y * encoding.rowBytes());
        SampleUnpacker.unpack(row, encoding.bits, type, voxels.asSlice(y * rowBytes, rowBytes));
      }
    }
    return voxels;
  }

  private static Decompressor newDecompressor(TiffCompression codec) {
    return switch (codec) {
      case LZW -> Decompressor.lzw();
      case PACKBITS -> Decompressor.packBits();
      case DEFLATE -> Decompressor.zlib();
      case ZSTD -> Decompressor.zstd();
      default -> throw new IllegalArgumentException(codec + " does not decode to bytes");
    };
  }

  @Override
  public void close() {
    expanded.close();
    widened.close();
    spareRow.close();
    decompressors.values().forEach(Decompressor::close);
    if (jpeg != null) {
      jpeg.close();
    }
  }
}
