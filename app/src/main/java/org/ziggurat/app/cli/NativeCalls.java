package org.ziggurat.app.cli;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** Calls to the system, for what Java does not tell of the console and the command line. */
final class NativeCalls {
  /**
   * Fits any function of up to two integers or pointers, which are passed in registers. Each
   * further signature would take milliseconds to link.
   */
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG));

  private NativeCalls() {}

  static long inWindows(String library, String function, long first, long second) {
    return call(SymbolLookup.libraryLookup(library, Arena.global()), function, first, second);
  }

  static long inC(String function, long first) {
    return call(Linker.nativeLinker().defaultLookup(), function, first, 0);
  }

  private static long call(SymbolLookup library, String function, long first, long second) {
    try {
      return (long) CALL.invokeExact(library.findOrThrow(function), first, second);
    } catch (Throwable e) {
      throw new IllegalStateException("A native call failed", e);
    }
  }
}
