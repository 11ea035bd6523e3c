package org.ziggurat.format.bioformats;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/** Reads rectangles into a reused array, and notices those that Bio-Formats leaves unfinished. */
final class PlaneReader {
  private static final byte MARK = (byte) 0xA5;

  private final Api.Reader reader;
  private final Path file;
  private byte[] buffer = new byte[0];

  PlaneReader(Api.Reader reader, Path file) {
    this.reader = reader;
    this.file = file;
  }

  Api.Reader reader() {
    return reader;
  }

  /**
   * The bytes of a box within one plane, valid until the next call.
   *
   * <p>At the end of a truncated file, most readers just stop filling the array. So its last pixel
   * is first set to a marker value, as is the last of the first row, for readers that go bottom up.
   * If a marker remains it may be real data, so the box is read again without markers and compared.
   */
  byte[] read(SeriesLayout layout, Box box) {
    reader.setSeries(layout.series());
    reader.setResolution(layout.resolution());
    int length = Math.toIntExact(box.volume() * layout.type().bytes());
    if (layout.tiled()) {
      return openBytes(layout, box, blank(length));
    }
    int pixel = layout.samples() * layout.type().bytes();
    int row = pixel * (int) box.shape().x();
    byte[] marked = blank(length);
    Arrays.fill(marked, row - pixel, row, MARK);
    Arrays.fill(marked, length - pixel, length, MARK);
    byte[] bytes = openBytes(layout, box, marked);
    if (hasMark(bytes, row - pixel, row) || hasMark(bytes, length - pixel, length)) {
      byte[] first = bytes.clone();
      bytes = openBytes(layout, box, blank(length));
      if (!Arrays.equals(first, 0, length, bytes, 0, length)) {
        throw damaged(layout, box, "is missing or cut short");
      }
    }
    return bytes;
  }

  /** An array of exactly this length, filled with zeros: some readers rely on each of those. */
  private byte[] blank(int length) {
    if (buffer.length == length) {
      Arrays.fill(buffer, (byte) 0);
    } else {
      buffer = new byte[length];
    }
    return buffer;
  }

  private byte[] openBytes(SeriesLayout layout, Box box, byte[] into) {
    Coords at = box.min();
    Coords size = box.shape();
    int plane = reader.getIndex((int) at.z(), (int) at.c() / layout.samples(), (int) at.t());
    var _ = BioFormatsLog.takeLoss();
    byte[] bytes =
        reader.openBytes(plane, into, (int) at.x(), (int) at.y(), (int) size.x(), (int) size.y());
    Optional<String> loss = BioFormatsLog.takeLoss();
    if (loss.isPresent()) {
      throw damaged(layout, box, "cannot be decoded (" + loss.get() + ")");
    }
    if (bytes.length < into.length) {
      throw damaged(layout, box, "is cut short");
    }
    return bytes;
  }

  private static boolean hasMark(byte[] bytes, int from, int to) {
    return IntStream.range(from, to).anyMatch(i -> bytes[i] == MARK);
  }

  private ZigguratException damaged(SeriesLayout layout, Box box, String what) {
    Coords at = box.min();
    return ZigguratException.damaged(
        file,
        "the plane at t=%d, c=%d, z=%d of series %d %s"
            .formatted(at.t(), at.c(), at.z(), layout.series(), what));
  }
}
