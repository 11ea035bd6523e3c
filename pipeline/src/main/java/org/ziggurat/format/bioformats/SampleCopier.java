package org.ziggurat.format.bioformats;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/** Copies a reader's bytes into a block, as separate channels in little-endian order. */
final class SampleCopier {
  private SampleCopier() {}

  /** {@code bytes} holds the box {@code from}: a rectangle of one plane, with all its samples. */
  static void copy(byte[] bytes, Box from, SeriesLayout layout, Block into) {
    int size = layout.type().bytes();
    boolean interleaved = layout.interleaved() && layout.samples() > 1;
    boolean swap = !layout.littleEndian() && size > 1;
    Box shared = from.intersect(into.box());
    int count = (int) shared.shape().x();
    byte[] row = new byte[interleaved || swap ? count * size : 0];

    for (Coords start : shared.with(Axis.X, shared.min().x(), shared.min().x() + 1).positions()) {
      Coords at = start.minus(from.min());
      long index =
          interleaved
              ? (at.y() * from.shape().x() + at.x()) * layout.samples() + at.c()
              : from.shape().indexOf(at);
      int offset = Math.toIntExact(index * size);
      if (interleaved || swap) {
        gather(bytes, offset, interleaved ? size * layout.samples() : size, size, swap, row);
        MemorySegment.copy(row, 0, into.voxels(), JAVA_BYTE, into.offsetOf(start), row.length);
      } else {
        MemorySegment.copy(
            bytes, offset, into.voxels(), JAVA_BYTE, into.offsetOf(start), count * size);
      }
    }
  }

  private static void gather(
      byte[] bytes, int offset, int stride, int size, boolean swap, byte[] row) {
    for (int part = 0; part < size; part++) {
      int from = offset + (swap ? size - 1 - part : part);
      for (int to = part; to < row.length; to += size, from += stride) {
        row[to] = bytes[from];
      }
    }
  }
}
