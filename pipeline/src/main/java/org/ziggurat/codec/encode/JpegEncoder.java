package org.ziggurat.codec.encode;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.decode.Leptonica;

/** Writes baseline JPEG for one thread: grey, or YCbCr with its colour halved both ways. */
public final class JpegEncoder {
  private final int quality;
  private final MemorySegment buffer;
  private final @Nullable DirectJpegEncoder direct;

  /** The quality runs from 1 to 100, as libjpeg's does. */
  public JpegEncoder(int quality, long tileBytes, Arena arena) {
    this(quality, tileBytes, arena, Leptonica.exports("jpeg_CreateCompress"));
  }

  JpegEncoder(int quality, long tileBytes, Arena arena, boolean isNative) {
    this.quality = quality;
    buffer = arena.allocate(bound(tileBytes));
    direct = isNative ? new DirectJpegEncoder(arena) : null;
  }

  /** The picture, libjpeg's rows, and the stream both on the heap and off it. */
  public static long memoryBytes(long tileBytes) {
    return 2 * tileBytes + 2 * bound(tileBytes);
  }

  private static long bound(long tileBytes) {
    return 2 * tileBytes + 4096;
  }

  /**
   * The stream, which stays valid until the next call.
   *
   * @param pixels off the heap: rows of one sample for each pixel, or of red, green and blue
   */
  public MemorySegment encode(MemorySegment pixels, int width, int height) {
    return buffer.asSlice(
        0,
        direct != null && Math.max(width, height) <= DirectJpegEncoder.LONGEST_SIDE
            ? direct.encode(pixels, width, height, quality, buffer)
            : encodeWithImageIo(pixels, width, height));
  }

  private long encodeWithImageIo(MemorySegment pixels, int width, int height) {
    boolean isGrey = pixels.byteSize() == (long) width * height;
    BufferedImage image =
        new BufferedImage(
            width, height, isGrey ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR);
    byte[] samples = ((DataBufferByte) image.getRaster().getDataBuffer()).getData();
    MemorySegment.ofArray(samples).copyFrom(pixels);
    for (int i = 0; !isGrey && i < samples.length; i += 3) {
      byte red = samples[i];
      samples[i] = samples[i + 2];
      samples[i + 2] = red;
    }
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    ImageWriteParam parameters = writer.getDefaultWriteParam();
    parameters.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    parameters.setCompressionQuality(quality / 100f);
    SegmentOutput bytes = new SegmentOutput(buffer);
    try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(stream);
      writer.write(null, new IIOImage(image, null, null), parameters);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      writer.dispose();
    }
    return bytes.size();
  }
}
