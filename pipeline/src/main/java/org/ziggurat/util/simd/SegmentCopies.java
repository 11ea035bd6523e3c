package org.ziggurat.util.simd;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.ziggurat.util.simd.LittleEndian.INT;
import static org.ziggurat.util.simd.LittleEndian.LONG;

import java.lang.foreign.MemorySegment;

/**
 * Moves runs of little-endian values between segments, and to or from the start of a kernel's
 * array. Offsets are in bytes, and counts in values.
 *
 * <p>Each of these copies expands to a great deal of code. The launcher tells the JVM never to
 * inline this class, so that the JIT compiles that code once and not again for every kernel.
 */
public final class SegmentCopies {

  private SegmentCopies() {}

  /** The overload without layouts has a path for short copies that JDK 25 recompiles endlessly. */
  public static void copy(
      MemorySegment from, long fromOffset, MemorySegment to, long toOffset, long bytes) {
    MemorySegment.copy(from, JAVA_BYTE, fromOffset, to, JAVA_BYTE, toOffset, bytes);
  }

  public static void load(MemorySegment from, long offset, int[] to, int count) {
    MemorySegment.copy(from, INT, offset, to, 0, count);
  }

  public static void load(MemorySegment from, long offset, long[] to, int count) {
    MemorySegment.copy(from, LONG, offset, to, 0, count);
  }

  public static void store(int[] from, MemorySegment to, long offset, int count) {
    MemorySegment.copy(from, 0, to, INT, offset, count);
  }

  public static void store(long[] from, MemorySegment to, long offset, int count) {
    MemorySegment.copy(from, 0, to, LONG, offset, count);
  }

  public static byte getByte(MemorySegment from, long offset) {
    return from.get(JAVA_BYTE, offset);
  }

  public static int getInt(MemorySegment from, long offset) {
    return from.get(INT, offset);
  }

  public static long getLong(MemorySegment from, long offset) {
    return from.get(LONG, offset);
  }

  public static void setInt(MemorySegment to, long offset, int value) {
    to.set(INT, offset, value);
  }

  public static void setLong(MemorySegment to, long offset, long value) {
    to.set(LONG, offset, value);
  }
}
