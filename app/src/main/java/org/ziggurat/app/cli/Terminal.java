package org.ziggurat.app.cli;

import java.io.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;

/**
 * Where a command prints.
 *
 * @param interactive whether {@code err} is a terminal, on which lines can be redrawn
 */
public record Terminal(PrintWriter out, PrintWriter err, boolean interactive) {
  @SuppressWarnings("SystemConsoleNull") // JDK 25 returns null again where there is no terminal.
  public static boolean isErrorInteractive() {
    if ("dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      // Java's console speaks for input and output only, and errors may be redirected apart.
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException _) {
      Console console = System.console();
      return console != null && console.isTerminal();
    }
  }

  /** Names inside files are anyone's text, and must not steer the terminal. */
  static String harmless(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\\n]]", "?");
  }

  /** Prints a failure as one sentence, and returns the exit status that goes with it. */
  int fail(Throwable failure, boolean debug) {
    if (failure instanceof ZigguratException) {
      err.println(harmless(String.valueOf(failure.getMessage())));
    } else if (failure instanceof OutOfMemoryError) {
      err.println("Ziggurat ran out of memory; close other programs, or give a smaller --memory.");
    } else {
      err.println(
          harmless(
              "Ziggurat met a fault of its own ("
                  + failure
                  + "); please report it with what --debug prints."));
    }
    if (debug) {
      failure.printStackTrace(err);
    }
    err.flush();
    return switch (failure) {
      case CancelledException _ -> ExitStatus.INTERRUPTED;
      case SettingsException _ -> ExitStatus.USAGE;
      default -> ExitStatus.FAILED;
    };
  }
}
