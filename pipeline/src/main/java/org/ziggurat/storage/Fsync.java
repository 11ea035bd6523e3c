package org.ziggurat.storage;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;

/**
 * The C library's {@code fsync}. On macOS it sends a file's data to the drive and no more, whereas
 * Java's {@code force} also empties the drive's whole cache.
 */
final class Fsync {
  private static final int READ_ONLY = 0;
  private static final MethodHandle OPEN = function("open", ADDRESS, JAVA_INT);
  private static final MethodHandle SYNC = function("fsync", JAVA_INT);
  private static final MethodHandle CLOSE = function("close", JAVA_INT);

  /** What came of a call. */
  enum Result {
    SENT,
    NOT_OPENED,
    FAILED
  }

  private Fsync() {}

  /** Sends a file, or a folder's list of names, to the drive. */
  static Result send(Path path) {
    try (Arena arena = Arena.ofConfined()) {
      int descriptor = (int) OPEN.invokeExact(arena.allocateFrom(path.toString()), READ_ONLY);
      if (descriptor < 0) {
        return Result.NOT_OPENED;
      }
      int status = (int) SYNC.invokeExact(descriptor);
      return (status | (int) CLOSE.invokeExact(descriptor)) == 0 ? Result.SENT : Result.FAILED;
    } catch (Throwable e) {
      throw new IllegalStateException("A native call failed", e);
    }
  }

  private static MethodHandle function(String name, MemoryLayout... parameters) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(
        linker.defaultLookup().findOrThrow(name), FunctionDescriptor.of(JAVA_INT, parameters));
  }
}
