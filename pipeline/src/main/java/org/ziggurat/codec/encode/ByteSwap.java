package org.ziggurat.codec.encode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** Turns little-endian values big-endian. */
public final class ByteSwap {
  private ByteSwap() {}

  /** Reverses the bytes of each value. The two segments are of one size, and may be the same. */
  public static void swap(MemorySegment from, MemorySegment to, int valueBytes) {
    ValueLayout layout =
        switch (valueBytes) {
          case 1 -> JAVA_BYTE;
          case 2 -> ValueLayout.JAVA_SHORT_UNALIGNED;
          case 4 -> ValueLayout.JAVA_INT_UNALIGNED;
          default -> ValueLayout.JAVA_LONG_UNALIGNED;
        };
    MemorySegment.copy(
        from,
        layout.withOrder(LITTLE_ENDIAN),
        0,
        to,
        layout.withOrder(ByteOrder.BIG_ENDIAN),
        0,
        from.byteSize() / valueBytes);
  }
}
