package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.function.BooleanSupplier;
import org.ziggurat.util.simd.SegmentCopies;
import org.ziggurat.util.simd.VectorSwitch;

/**
 * Splits colour pixels, each the word {@code 0xRRGGBBxx}, into a canvas's planes. Not thread-safe.
 */
final class PackedPixels {
  private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;
  private static final long EVEN_SHORTS = 0x0000FFFF0000FFFFL;
  private static final long LOW_INT = 0xFFFFFFFFL;
  private static final int RUN_PIXELS = 2048;

  private final long[] words = new long[RUN_PIXELS / 2];
  private final long[][] planes = new long[3][RUN_PIXELS / 8];
  private final BooleanSupplier withVectors;

  PackedPixels() {
    this(() -> VectorSwitch.isReached() && VectorPixels.isFast());
  }

  PackedPixels(BooleanSupplier withVectors) {
    this.withVectors = withVectors;
  }

  /** Fills {@code count} rows of the canvas, from the row {@code first} on. */
  void unpack(MemorySegment rows, long rowBytes, int first, int count, Canvas canvas) {
    long width = canvas.width();
    if (rowBytes == 4 * width) {
      unpackRun(rows, 0, first * width, count * width, canvas);
      return;
    }
    for (long row = 0; row < count; row++) {
      unpackRun(rows, row * rowBytes, (first + row) * width, width, canvas);
    }
  }

  private void unpackRun(MemorySegment in, long from, long to, long pixels, Canvas canvas) {
    long done =
        withVectors.getAsBoolean()
            ? VectorPixels.unpack(in, from, pixels, canvas.planes(), to, canvas.pixels())
            : 0;
    while (pixels - done >= 8) {
      int eights = (int) Math.min(RUN_PIXELS, pixels - done) / 8;
      SegmentCopies.load(in, from + 4 * done, words, 4 * eights);
      transpose(words, planes[0], planes[1], planes[2], eights);
      for (int sample = 0; sample < 3; sample++) {
        long at = sample * canvas.pixels() + to + done;
        SegmentCopies.store(planes[sample], canvas.planes(), at, eights);
      }
      done += 8L * eights;
    }
    for (; done < pixels; done++) {
      for (int sample = 0; sample < 3; sample++) {
        byte value = in.get(JAVA_BYTE, from + 4 * done + 3 - sample);
        canvas.planes().set(JAVA_BYTE, sample * canvas.pixels() + to + done, value);
      }
    }
  }

  /** Takes eight pixels at a time, swapping halves, then bytes, then pairs of bytes. */
  private static void transpose(long[] words, long[] red, long[] green, long[] blue, int eights) {
    for (int i = 0; i < eights; i++) {
      long first = (words[4 * i] & LOW_INT) | words[4 * i + 2] << 32;
      long second = words[4 * i] >>> 32 | (words[4 * i + 2] & ~LOW_INT);
      long third = (words[4 * i + 1] & LOW_INT) | words[4 * i + 3] << 32;
      long fourth = words[4 * i + 1] >>> 32 | (words[4 * i + 3] & ~LOW_INT);
      long earlyOdd = (first >>> 8 & EVEN_BYTES) | (second & ~EVEN_BYTES);
      long lateOdd = (third >>> 8 & EVEN_BYTES) | (fourth & ~EVEN_BYTES);
      long earlyEven = (first & EVEN_BYTES) | (second & EVEN_BYTES) << 8;
      long lateEven = (third & EVEN_BYTES) | (fourth & EVEN_BYTES) << 8;
      red[i] = (earlyOdd >>> 16 & EVEN_SHORTS) | (lateOdd & ~EVEN_SHORTS);
      green[i] = (earlyEven >>> 16 & EVEN_SHORTS) | (lateEven & ~EVEN_SHORTS);
      blue[i] = (earlyOdd & EVEN_SHORTS) | (lateOdd & EVEN_SHORTS) << 16;
    }
  }
}
