package org.ziggurat.format.pieces;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.ziggurat.util.simd.LittleEndian.INT;
import static org.ziggurat.util.simd.LittleEndian.LONG;
import static org.ziggurat.util.simd.LittleEndian.SHORT;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.util.simd.SegmentCopies;

/** Copies a piece's samples into a block. */
public final class SampleCopy {
  private SampleCopy() {}

  /** Copies all that the block covers, from all of a piece's samples. */
  static void copy(Piece piece, MemorySegment samples, Block into) {
    Block local = into.translate(Coords.ZEROS.minus(piece.place().min()));
    copy(piece.samples(), samples, 0, Box.of(piece.place().shape()).intersect(local.box()), local);
  }

  /**
   * Copies a part. Both it and the block are in the piece's own coordinates.
   *
   * @param start the offset in the piece at which {@code samples} begins
   */
  static void copy(SampleLayout layout, MemorySegment samples, long start, Box part, Block into) {
    Coords size = part.shape();
    int width = into.type().bytes();
    long rowBytes = size.x() * width;
    long toStep = into.box().shape().x() * width;
    long step = layout.steps().x();
    MemorySegment voxels = into.voxels();
    for (Coords plane :
        Box.at(part.min(), new Coords(size.t(), size.c(), size.z(), 1, 1)).positions()) {
      long from = layout.offsetOf(plane) - start;
      long to = into.offsetOf(plane);
      for (long y = 0; y < size.y(); y++, from += layout.steps().y(), to += toStep) {
        if (layout.sampleBytes() != width) {
          widenHalfFloats(samples.asSlice(from), step, voxels.asSlice(to, rowBytes));
        } else if (step == width) {
          SegmentCopies.copy(samples, from, voxels, to, rowBytes);
        } else {
          gather(samples.asSlice(from), step, width, voxels.asSlice(to, rowBytes));
        }
      }
    }
  }

  /** Fills a row with samples that lie {@code step} bytes apart. */
  public static void gather(MemorySegment from, long step, int width, MemorySegment row) {
    int count = (int) (row.byteSize() / width);
    switch (width) {
      case 1 -> gatherBytes(from, step, row, count);
      case 2 -> gatherShorts(from, step, row, count);
      case 4 -> {
        for (int i = 0; i < count; i++) {
          row.setAtIndex(INT, i, from.get(INT, i * step));
        }
      }
      default -> {
        for (int i = 0; i < count; i++) {
          row.setAtIndex(LONG, i, from.get(LONG, i * step));
        }
      }
    }
  }

  private static void gatherBytes(MemorySegment from, long step, MemorySegment row, int count) {
    int fours = step == 3 ? count / 4 : 0;
    for (int i = 0; i < fours; i++) {
      // 8-bit colour is common enough to be taken four pixels at a time: bytes 0, 3, 6 and 9.
      long three = from.get(LONG, 12L * i);
      long gathered = (three & 0xFF) | ((three >>> 16) & 0xFF00) | ((three >>> 32) & 0xFF0000);
      row.setAtIndex(INT, i, (int) gathered | from.get(JAVA_BYTE, 12L * i + 9) << 24);
    }
    for (int i = 4 * fours; i < count; i++) {
      row.set(JAVA_BYTE, i, from.get(JAVA_BYTE, i * step));
    }
  }

  private static void gatherShorts(MemorySegment from, long step, MemorySegment row, int count) {
    // With a constant step the JIT checks bounds once for a row, and not for each sample.
    if (step == 4) {
      for (int i = 0; i < count; i++) {
        row.setAtIndex(SHORT, i, from.get(SHORT, 4L * i));
      }
    } else if (step == 6) {
      for (int i = 0; i < count; i++) {
        row.setAtIndex(SHORT, i, from.get(SHORT, 6L * i));
      }
    } else if (step == 8) {
      for (int i = 0; i < count; i++) {
        row.setAtIndex(SHORT, i, from.get(SHORT, 8L * i));
      }
    } else {
      for (int i = 0; i < count; i++) {
        row.setAtIndex(SHORT, i, from.get(SHORT, i * step));
      }
    }
  }

  private static void widenHalfFloats(MemorySegment from, long step, MemorySegment row) {
    for (long i = 0; i < row.byteSize() / 4; i++) {
      float value = Float.float16ToFloat(from.get(SHORT, i * step));
      row.setAtIndex(INT, i, Float.floatToRawIntBits(value));
    }
  }
}
