package org.ziggurat.format.picture;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;

/**
 * A PNG file.
 *
 * @param bits in each sample
 * @param palette the colours that its values stand for, if they do
 * @param calibration from its pixels per metre
 */
record Png(
    Path file,
    long fileBytes,
    Coords shape,
    int bits,
    boolean interlaced,
    List<Integer> palette,
    Calibration calibration,
    Orientation orientation)
    implements Picture {

  static final String SIGNATURE = "\u0089PNG\r\n\u001A\n";

  /** The samples in a pixel, by colour type; 0 where there is no such type. */
  private static final int[] SAMPLES = {1, 0, 3, 1, 2, 0, 4};

  private static final int INDEXED = 3;
  private static final int BEST_DEFLATE_RATIO = 1100;
  private static final long LONGEST_ROW = 16 << 20;

  static Png open(Path file, PictureTags tags) throws IOException {
    try (PngChunks chunks = new PngChunks(file)) {
      if (!chunks.next().equals("IHDR")) {
        throw ZigguratException.damaged(file, "its PNG header is missing");
      }
      ByteBuffer header = chunks.content(13);
      int bits = header.get(8);
      int colourType = header.get(9);
      int samples = colourType >= 0 && colourType < SAMPLES.length ? SAMPLES[colourType] : 0;
      Coords shape = new Coords(1, samples, 1, header.getInt(4), header.getInt(0));
      boolean depthFits =
          Integer.bitCount(bits) == 1
              && bits >= (samples > 1 ? 8 : 1)
              && bits <= (colourType == INDEXED ? 8 : 16);
      if (!Coords.ONES.fitsIn(shape)
          || !depthFits
          || header.getShort(10) != 0
          || (header.get(12) & ~1) != 0) {
        throw ZigguratException.damaged(file, "its PNG header is corrupt");
      }
      List<Integer> palette = List.of();
      Calibration calibration = Calibration.NONE;
      for (String type = chunks.next(); !type.equals("IDAT"); type = chunks.next()) {
        if (type.equals("PLTE") && colourType == INDEXED) {
          palette = palette(chunks.content(0));
        } else if (type.equals("pHYs")) {
          calibration = calibration(chunks.content(9));
        } else if (type.equals("acTL")) {
          throw ZigguratException.unsupported(file, "PNG animation");
        } else {
          PngAnnotations.read(type, chunks, tags);
        }
      }
      chunks.requireEnd();
      return new Png(
              file,
              chunks.fileBytes(),
              shape,
              bits,
              header.get(12) == 1,
              palette,
              calibration,
              tags.orientation())
          .checked();
    }
  }

  private Png checked() {
    if ((double) rowBytes(shape.x()) * shape.y() > (double) fileBytes * BEST_DEFLATE_RATIO) {
      throw ZigguratException.damaged(file, "it cannot hold the size that it states");
    }
    if (rowBytes(shape.x()) > LONGEST_ROW) {
      throw ZigguratException.unsupported(file, "PNG rows of more than 16 MiB");
    }
    return this;
  }

  private static List<Integer> palette(ByteBuffer triples) {
    List<Integer> colours = new ArrayList<>();
    while (triples.remaining() >= 3) {
      colours.add(triples.getChar() << 8 | Byte.toUnsignedInt(triples.get()));
    }
    return colours;
  }

  private static Calibration calibration(ByteBuffer perMetre) {
    return perMetre.get(8) == 1
        ? Units.unlessForPrint(1e6 / perMetre.getInt(4), 1e6 / perMetre.getInt(0))
        : Calibration.NONE;
  }

  /** A copy that shares an equal palette, to save memory in a folder of slices. */
  Png withPalette(List<Integer> shared) {
    return new Png(file, fileBytes, shape, bits, interlaced, shared, calibration, orientation);
  }

  /** The size of a row of this many pixels, without its filter byte. */
  long rowBytes(long pixels) {
    return Math.ceilDiv(pixels * shape.c() * bits, 8);
  }

  @Override
  public VoxelType type() {
    return bits == 16 ? VoxelType.UINT16 : VoxelType.UINT8;
  }

  @Override
  public long workingBytes() {
    return 2 * rowBytes(shape.x()) + (256 << 10);
  }

  @Override
  public ImageInfo info() {
    ImageInfo info = Picture.super.info().withCalibration(orientation.turn(calibration));
    return palette.isEmpty() ? info : info.withPalette(palette);
  }
}
