package org.ziggurat.format.tiff;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.ziggurat.format.tiff.SampleUnpacker.INT;
import static org.ziggurat.format.tiff.SampleUnpacker.LONG;
import static org.ziggurat.format.tiff.SampleUnpacker.SHORT;

import java.lang.foreign.MemorySegment;

/** Undoes the differencing that makes a row compress better. */
final class Predictors {
  static final int HORIZONTAL = 2;
  static final int FLOATING_POINT = 3;

  private Predictors() {}

  /** Adds to each little-endian sample the one {@code step} samples before it, in place. */
  static void accumulate(MemorySegment row, int width, int step) {
    int count = (int) (row.byteSize() / width);
    if (width == 2 && step == 1) {
      accumulateShorts(row, count);
      return;
    }
    for (int first = 0; first < step; first++) {
      long sum = 0;
      switch (width) {
        case 1 -> {
          for (long i = first; i < count; i += step) {
            sum += row.get(JAVA_BYTE, i);
            row.set(JAVA_BYTE, i, (byte) sum);
          }
        }
        case 2 -> {
          for (long i = first; i < count; i += step) {
            sum += row.getAtIndex(SHORT, i);
            row.setAtIndex(SHORT, i, (short) sum);
          }
        }
        case 4 -> {
          for (long i = first; i < count; i += step) {
            sum += row.getAtIndex(INT, i);
            row.setAtIndex(INT, i, (int) sum);
          }
        }
        default -> {
          for (long i = first; i < count; i += step) {
            sum += row.getAtIndex(LONG, i);
            row.setAtIndex(LONG, i, sum);
          }
        }
      }
    }
  }

  /** The usual case, in a loop whose constant step lets the compiler drop its bounds checks. */
  private static void accumulateShorts(MemorySegment row, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += row.getAtIndex(SHORT, i);
      row.setAtIndex(SHORT, i, (short) sum);
    }
  }

  /**
   * Restores a row of floats, in place and little-endian. It is stored as differences of bytes: all
   * the highest bytes first, then all the next, whatever the file's byte order.
   *
   * @param spare as large as the row
   */
  static void restoreFloats(MemorySegment row, int width, int step, MemorySegment spare) {
    accumulate(row, 1, step);
    spare.copyFrom(row);
    long count = row.byteSize() / width;
    for (int part = 0; part < width; part++) {
      long from = (width - 1L - part) * count;
      for (long i = 0; i < count; i++) {
        row.set(JAVA_BYTE, i * width + part, spare.get(JAVA_BYTE, from + i));
      }
    }
  }
}
