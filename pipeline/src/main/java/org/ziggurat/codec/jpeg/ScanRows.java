package org.ziggurat.codec.jpeg;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.ziggurat.util.simd.LittleEndian.SHORT;

import java.lang.foreign.MemorySegment;
import org.ziggurat.codec.decode.Canvas;

/** Puts decoded rows on a canvas, less whatever lies past its edges. */
record ScanRows(Canvas canvas) {

  /** Stores a row that starts at {@code samples[from]}, each sample moved up by some bits. */
  void put(int component, int y, int[] samples, int from, int shift) {
    if (y >= canvas.height()) {
      return;
    }
    int width = canvas.width();
    long rowBytes = (long) width * canvas.sampleBytes();
    MemorySegment row =
        canvas.planes().asSlice(((long) component * canvas.height() + y) * rowBytes, rowBytes);
    if (canvas.sampleBytes() == 1) {
      for (int x = 0; x < width; x++) {
        row.set(JAVA_BYTE, x, (byte) (samples[from + x] << shift));
      }
    } else {
      for (int x = 0; x < width; x++) {
        row.setAtIndex(SHORT, x, (short) (samples[from + x] << shift));
      }
    }
  }
}
