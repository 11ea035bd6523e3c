package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.Locale;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;

/**
 * Where a picture is decoded to: one dense, little-endian plane for each sample.
 *
 * @param paddedWidth the picture may be this wide; columns past {@code width} are dropped
 * @param paddedHeight likewise for rows
 */
public record Canvas(
    MemorySegment planes,
    int width,
    int height,
    int samples,
    int sampleBytes,
    long paddedWidth,
    long paddedHeight) {

  /** A block that lies in one plane, for a picture that is at most as large as a tile. */
  public static Canvas of(Block block, Coords tile) {
    Coords size = block.box().shape();
    return new Canvas(
        block.voxels(),
        (int) size.x(),
        (int) size.y(),
        (int) size.c(),
        block.type().bytes(),
        tile.x(),
        tile.y());
  }

  long pixels() {
    return (long) width * height;
  }

  /** Refuses a picture that is not the one expected, before anything is allocated for it. */
  public void requireFit(long pictureWidth, long pictureHeight, int pictureSamples)
      throws DecodeException {
    if (pictureWidth < width
        || pictureWidth > paddedWidth
        || pictureHeight < height
        || pictureHeight > paddedHeight
        || pictureSamples != samples) {
      throw new DecodeException(
          String.format(
              Locale.ROOT,
              "it holds %d x %d pixels of %d samples, not %d x %d of %d",
              pictureWidth,
              pictureHeight,
              pictureSamples,
              width,
              height,
              samples));
    }
  }

  /** Turns three 8-bit planes from JFIF's YCbCr into RGB, rounding as libjpeg does. */
  public void convertFromYcbcr() {
    long pixels = pixels();
    for (long i = 0; i < pixels; i++) {
      int luma = Byte.toUnsignedInt(planes.get(JAVA_BYTE, i));
      int blue = Byte.toUnsignedInt(planes.get(JAVA_BYTE, pixels + i)) - 128;
      int red = Byte.toUnsignedInt(planes.get(JAVA_BYTE, 2 * pixels + i)) - 128;
      planes.set(JAVA_BYTE, i, add(luma, 91_881 * red));
      planes.set(JAVA_BYTE, pixels + i, add(luma, -22_554 * blue - 46_802 * red));
      planes.set(JAVA_BYTE, 2 * pixels + i, add(luma, 116_130 * blue));
    }
  }

  private static byte add(int luma, int fixedPoint) {
    return (byte) Math.clamp(luma + ((fixedPoint + 0x8000L) >> 16), 0, 255);
  }
}
