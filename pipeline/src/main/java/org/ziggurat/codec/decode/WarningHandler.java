package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.ziggurat.codec.decode.Leptonica.at;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/**
 * A function for libjpeg's {@code output_message}, which hands each warning to the thread's {@link
 * JpegWarnings} and prints nothing. It takes milliseconds to link, so flawless files never load it.
 */
final class WarningHandler {
  /** Must be bound while libjpeg may call the handler. */
  static final ScopedValue<JpegWarnings> WARNINGS = ScopedValue.newInstance();

  // In jpeg_error_mgr, to which a decoder's first field points.
  private static final long FORMAT_MESSAGE = 24;
  static final long WARNING_COUNT = 128;

  /** libjpeg's JMSG_LENGTH_MAX. */
  private static final long MESSAGE_BYTES = 200;

  private static final FunctionDescriptor SIGNATURE = FunctionDescriptor.ofVoid(JAVA_LONG);
  private static final MethodHandle FORMAT =
      Linker.nativeLinker().downcallHandle(FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG));

  static final long ADDRESS = link();

  private WarningHandler() {}

  /** libjpeg calls this only while it has counted no warning. It must not throw. */
  static void handle(long decoder) {
    MemorySegment errors = at(at(decoder, Long.BYTES).get(JAVA_LONG, 0), WARNING_COUNT + 8);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(MESSAGE_BYTES);
      MemorySegment format = MemorySegment.ofAddress(errors.get(JAVA_LONG, FORMAT_MESSAGE));
      FORMAT.invokeExact(format, decoder, text.address());
      if (WARNINGS.get().add(text.getString(0))) {
        // libjpeg now adds one, which makes the count zero again. It is a C long, of 4 or 8 bytes.
        errors.set(JAVA_LONG, WARNING_COUNT, -1);
      }
    } catch (Throwable _) {
      // The warning stays counted, so the stream is refused.
    }
  }

  private static long link() {
    try {
      MethodHandle handle =
          MethodHandles.lookup()
              .findStatic(WarningHandler.class, "handle", SIGNATURE.toMethodType());
      return Linker.nativeLinker().upcallStub(handle, SIGNATURE, Arena.global()).address();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The handler of warnings is missing", e);
    }
  }
}
