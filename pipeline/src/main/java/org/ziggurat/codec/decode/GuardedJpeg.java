package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * Tests whether a stream is fatal to libjpeg-turbo, by decoding it through Leptonica's {@code
 * pixReadMemJpeg}. libjpeg can leave a fatal error only by {@code longjmp}, which Java cannot catch
 * and that function does. Its pixels are not used, since it does not report the warnings at a
 * stream's end.
 */
final class GuardedJpeg {
  private static final MethodHandle READ =
      Leptonica.function(
          "pixReadMemJpeg",
          FunctionDescriptor.of(
              JAVA_LONG, ADDRESS, JAVA_LONG, JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT));

  private static final MethodHandle DESTROY = Leptonica.function("pixDestroy");

  private static final long NO_MESSAGES = 6;

  /** The smallest picture that libjpeg makes, for which it still reads the whole stream. */
  private static final int REDUCTION = 8;

  /** Leptonica's L_JPEG_CONTINUE_WITH_BAD_DATA. */
  private static final int DESPITE_WARNINGS = 2;

  static {
    Leptonica.call(Leptonica.function("setMsgSeverity"), NO_MESSAGES, 0, 0);
  }

  private GuardedJpeg() {}

  /** Whether libjpeg reads a stream to its end with no fatal error. */
  static boolean accepts(MemorySegment stream) {
    try (Arena arena = Arena.ofConfined()) {
      long picture = read(stream);
      Leptonica.call(DESTROY, arena.allocateFrom(JAVA_LONG, picture).address(), 0, 0);
      return picture != 0;
    }
  }

  private static long read(MemorySegment stream) {
    try {
      return (long)
          READ.invokeExact(
              stream, stream.byteSize(), 0, REDUCTION, MemorySegment.NULL, DESPITE_WARNINGS);
    } catch (Throwable e) {
      throw new IllegalStateException("A native call failed", e);
    }
  }
}
