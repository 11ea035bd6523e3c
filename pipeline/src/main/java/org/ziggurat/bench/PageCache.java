package org.ziggurat.bench;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.List;

/** Drops files from Linux's page cache, so that reading them measures the disk. */
final class PageCache {
  /** Whether {@link #evict} does anything on this system. */
  static final boolean CAN_EVICT = System.getProperty("os.name").equals("Linux");

  private static final int READ_ONLY = 0;
  private static final int DONT_NEED = 4;

  private PageCache() {}

  static void evict(List<Path> files) {
    if (!CAN_EVICT) {
      return;
    }
    ValueLayout integer = ValueLayout.JAVA_INT;
    MethodHandle open = function("open", ValueLayout.ADDRESS, integer);
    MethodHandle advise =
        function("posix_fadvise", integer, ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG, integer);
    MethodHandle close = function("close", integer);
    for (Path file : files) {
      try (Arena arena = Arena.ofConfined()) {
        int descriptor = (int) open.invoke(arena.allocateFrom(file.toString()), READ_ONLY);
        if (descriptor >= 0) {
          advise.invoke(descriptor, 0L, 0L, DONT_NEED);
          close.invoke(descriptor);
        }
      } catch (Throwable e) {
        throw new IllegalStateException("A native call failed", e);
      }
    }
  }

  private static MethodHandle function(String name, ValueLayout... parameters) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(
        linker.defaultLookup().findOrThrow(name),
        FunctionDescriptor.of(ValueLayout.JAVA_INT, parameters));
  }
}
