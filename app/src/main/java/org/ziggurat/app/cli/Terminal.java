package org.ziggurat.app.cli;

import java.io.PrintWriter;
import java.util.List;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;

/**
 * Where a command prints.
 *
 * @param interactive whether {@code err} is a terminal, on which lines can be redrawn
 */
public record Terminal(PrintWriter out, PrintWriter err, boolean interactive) {
  /** This process's standard output and standard error. */
  public static Terminal ofProcess() {
    return new Terminal(
        new PrintWriter(System.out, true, System.out.charset()),
        new PrintWriter(System.err, true, System.err.charset()),
        ErrorConsole.takesCursorCodes());
  }

  /** Prints a result. */
  void print(String text) {
    out.print(harmless(text));
  }

  void println(String line) {
    out.println(harmless(line));
  }

  /** Prints what is not a result, to standard error. */
  void tell(String line) {
    err.println(harmless(line));
  }

  void tellNotes(List<String> notes) {
    notes.forEach(note -> tell("Note: " + note));
  }

  /** Replaces control characters, with which a name inside a file could control the terminal. */
  private static String harmless(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\\n]]", "?");
  }

  /** Prints a failure as one sentence, and returns the exit status that goes with it. */
  int fail(Throwable failure, boolean debug) {
    if (failure instanceof ZigguratException) {
      tell(String.valueOf(failure.getMessage()));
    } else if (failure instanceof OutOfMemoryError) {
      tell("Ziggurat ran out of memory; close other programs, or give a smaller --memory.");
    } else {
      tell(
          "Ziggurat met a fault of its own ("
              + failure
              + "); please report it with what --debug prints.");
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
