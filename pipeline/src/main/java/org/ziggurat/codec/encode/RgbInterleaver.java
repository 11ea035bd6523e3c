package org.ziggurat.codec.encode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.function.BooleanSupplier;
import org.ziggurat.util.simd.VectorSwitch;

/** Joins three planes of bytes into pixels of red, green and blue. Not thread-safe. */
public final class RgbInterleaver {
  private static final int RUN_PIXELS = 1024;

  private final byte[][] colours = new byte[3][RUN_PIXELS];
  private final byte[] interleaved = new byte[3 * RUN_PIXELS];
  private final BooleanSupplier withVectors;

  public RgbInterleaver() {
    this(() -> VectorSwitch.isReached() && VectorInterleaver.isFast());
  }

  RgbInterleaver(BooleanSupplier withVectors) {
    this.withVectors = withVectors;
  }

  /**
   * Fills {@code out} with pixels.
   *
   * @param from the place of the first pixel's red
   * @param step from a pixel's place in one plane to its place in the next
   */
  public void interleave(MemorySegment planes, long from, long step, MemorySegment out) {
    long pixels = out.byteSize() / 3;
    long done =
        withVectors.getAsBoolean() ? VectorInterleaver.interleave(planes, from, step, out) : 0;
    // The rest goes through arrays, whose loops are quick long before a segment's are.
    for (; done < pixels; done += RUN_PIXELS) {
      int count = (int) Math.min(RUN_PIXELS, pixels - done);
      for (int c = 0; c < 3; c++) {
        MemorySegment.copy(planes, JAVA_BYTE, from + c * step + done, colours[c], 0, count);
      }
      interleave(colours[0], colours[1], colours[2], interleaved, count);
      MemorySegment.copy(interleaved, 0, out, JAVA_BYTE, 3 * done, 3 * count);
    }
  }

  private static void interleave(byte[] red, byte[] green, byte[] blue, byte[] pixels, int count) {
    for (int x = 0; x < count; x++) {
      pixels[3 * x] = red[x];
      pixels[3 * x + 1] = green[x];
      pixels[3 * x + 2] = blue[x];
    }
  }
}
