package org.ziggurat.format.picture;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;

/** Decodes a PNG row by row, holding only two rows. It always reads to the end, to check it all. */
final class PngDecoder {
  /** Every {@code stepX}th pixel from {@code x}, of every {@code stepY}th row from {@code y}. */
  private record Pass(int x, int y, int stepX, int stepY) {}

  private static final List<Pass> PLAIN = List.of(new Pass(0, 0, 1, 1));
  private static final List<Pass> ADAM7 =
      List.of(
          new Pass(0, 0, 8, 8),
          new Pass(4, 0, 8, 8),
          new Pass(0, 4, 4, 8),
          new Pass(2, 0, 4, 4),
          new Pass(0, 2, 2, 4),
          new Pass(1, 0, 2, 2),
          new Pass(0, 1, 1, 2));

  private static final ValueLayout.OfShort SHORT =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(LITTLE_ENDIAN);

  private final Png png;
  private final PngChunks chunks;
  private final Inflater inflater;
  private final ByteBuffer compressed = ByteBuffer.allocate(64 << 10);

  private PngDecoder(Png png, PngChunks chunks, Inflater inflater) {
    this.png = png;
    this.chunks = chunks;
    this.inflater = inflater;
  }

  /** Fills the part of a block that a picture covers, given where in the image that lies. */
  static void decode(Png png, Box place, Block into) throws IOException {
    try (PngChunks chunks = new PngChunks(png.file());
        Inflater inflater = new Inflater()) {
      String type;
      do {
        type = chunks.next();
      } while (!type.equals("IDAT"));
      PngDecoder decoder = new PngDecoder(png, chunks, inflater);
      for (Pass pass : png.interlaced() ? ADAM7 : PLAIN) {
        decoder.decodePass(pass, place, into);
      }
      if (decoder.inflate(new byte[1], 0, 1) > 0) {
        throw new DataFormatException("Too long");
      }
    } catch (DataFormatException e) {
      throw ZigguratException.damaged(png.file(), "its PNG pixels are corrupt", e);
    }
  }

  private void decodePass(Pass pass, Box place, Block into)
      throws IOException, DataFormatException {
    long pixels = Math.ceilDiv(png.shape().x() - pass.x, pass.stepX);
    // Rows start with a pixel of zeros, which is the first pixel's left neighbour.
    int margin = (int) png.rowBytes(1);
    byte[] row = new byte[margin + (int) png.rowBytes(pixels)];
    byte[] above = new byte[row.length];
    Orientation.Placement placement = png.orientation().place(place, into);
    Box wanted = placement.wanted();
    for (long y = pass.y; y < png.shape().y() && pixels > 0; y += pass.stepY) {
      int length = row.length - margin + 1;
      if (inflate(row, margin - 1, length) < length) {
        throw new DataFormatException("Too short");
      }
      int filter = row[margin - 1];
      row[margin - 1] = 0;
      unfilter(filter, row, above, margin);
      if (y >= wanted.min().y() && y < wanted.max().y()) {
        for (long c = wanted.min().c(); c < wanted.max().c(); c++) {
          scatter(
              row, (int) (c - place.min().c()), pass, placement, placement.indexOf(c, y, 0), into);
        }
      }
      byte[] spare = above;
      above = row;
      row = spare;
    }
  }

  /** Copies one sample of a row to the block, in which its x of 0 has the index {@code start}. */
  private void scatter(
      byte[] row, int sample, Pass pass, Orientation.Placement placement, long start, Block into) {
    int bits = png.bits();
    int pixelBytes = (int) png.rowBytes(1);
    int first = (int) Math.ceilDiv(placement.wanted().min().x() - pass.x, pass.stepX);
    int end = (int) Math.ceilDiv(placement.wanted().max().x() - pass.x, pass.stepX);
    MemorySegment voxels = into.voxels();
    long to = start + (pass.x + (long) first * pass.stepX) * placement.strideX();
    long step = pass.stepX * placement.strideX();
    for (int i = first; i < end; i++, to += step) {
      int pixel = (i + 1) * pixelBytes;
      if (bits == 16) {
        int at = pixel + 2 * sample;
        voxels.setAtIndex(SHORT, to, (short) (row[at] << 8 | (row[at + 1] & 0xFF)));
      } else if (bits == 8) {
        voxels.set(JAVA_BYTE, to, row[pixel + sample]);
      } else {
        int packed = row[1 + i * bits / 8] >> (8 - bits - i * bits % 8);
        voxels.set(JAVA_BYTE, to, (byte) (packed & ((1 << bits) - 1)));
      }
    }
  }

  private static void unfilter(int filter, byte[] row, byte[] above, int left)
      throws DataFormatException {
    if (filter < 0 || filter > 4) {
      throw new DataFormatException("No such filter");
    }
    for (int i = left; i < row.length && filter > 0; i++) {
      int before = row[i - left] & 0xFF;
      int over = above[i] & 0xFF;
      int predicted =
          switch (filter) {
            case 1 -> before;
            case 2 -> over;
            case 3 -> (before + over) >> 1;
            default -> paeth(before, over, above[i - left] & 0xFF);
          };
      row[i] = (byte) (row[i] + predicted);
    }
  }

  private static int paeth(int before, int over, int corner) {
    int fromBefore = Math.abs(over - corner);
    int fromOver = Math.abs(before - corner);
    int fromCorner = Math.abs(before + over - 2 * corner);
    int other = fromOver <= fromCorner ? over : corner;
    return fromBefore <= Math.min(fromOver, fromCorner) ? before : other;
  }

  /** Inflates across chunks; returns less than {@code length} only where the stream ends. */
  private int inflate(byte[] into, int offset, int length) throws IOException, DataFormatException {
    int done = 0;
    while (done < length && !inflater.finished()) {
      int count = inflater.inflate(into, offset + done, length - done);
      done += count;
      if (count == 0 && !inflater.finished()) {
        if (inflater.needsDictionary() || !(chunks.hasMore() || chunks.next().equals("IDAT"))) {
          throw new DataFormatException("Cut");
        }
        inflater.setInput(chunks.read(compressed));
      }
    }
    return done;
  }
}
