package org.ziggurat.app.cli;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ziggurat.app.data.Host;

/**
 * Finds out whether standard error is a terminal that obeys cursor codes. {@code System.console()}
 * cannot tell, since it covers only input and output.
 */
final class ErrorConsole {
  private static final int ERROR_DESCRIPTOR = 2;
  private static final int STD_ERROR_HANDLE = -12;
  private static final int ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4;

  private ErrorConsole() {}

  static boolean takesCursorCodes() {
    if ("dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    if (Host.HERE == Host.WINDOWS) {
      return enableCursorCodes();
    }
    try {
      // Where there is a /proc, this spares linking a native call at every start.
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException _) {
      return isTerminal(ERROR_DESCRIPTOR);
    }
  }

  static boolean isTerminal(int descriptor) {
    return (int) NativeCalls.inC("isatty", descriptor) == 1;
  }

  /** Windows' console prints the codes as text unless it is asked to obey them. */
  private static boolean enableCursorCodes() {
    long handle = NativeCalls.inWindows("kernel32", "GetStdHandle", STD_ERROR_HANDLE, 0);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment mode = arena.allocate(JAVA_INT);
      return succeeds("GetConsoleMode", handle, mode.address())
          && succeeds(
              "SetConsoleMode", handle, mode.get(JAVA_INT, 0) | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }

  private static boolean succeeds(String function, long handle, long argument) {
    return (int) NativeCalls.inWindows("kernel32", function, handle, argument) != 0;
  }
}
