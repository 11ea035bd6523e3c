package org.ziggurat.app;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.util.Optional;

/** What JavaFX needs of a Linux system, checked first because its own failure is a stack trace. */
record LinuxLibraryCheck(boolean hasGtk, boolean hasDisplay) {
  static LinuxLibraryCheck ofThisSystem() {
    if (!System.getProperty("os.name", "").equals("Linux")
        || System.getProperty("glass.platform") != null) {
      return new LinuxLibraryCheck(true, true);
    }
    return new LinuxLibraryCheck(
        loads("libgtk-3.so.0") && loads("libXtst.so.6"),
        !System.getenv().getOrDefault("DISPLAY", "").isEmpty());
  }

  private static boolean loads(String library) {
    try {
      SymbolLookup.libraryLookup(library, Arena.global());
      return true;
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  /** A sentence that says what is missing, and what to do. */
  Optional<String> obstacle() {
    if (!hasGtk) {
      return Optional.of(
          "The window needs GTK 3: install it with 'sudo apt install libgtk-3-0 libxtst6' or 'sudo"
              + " dnf install gtk3 libXtst'. 'ziggurat convert IN OUT' works without it.");
    }
    if (!hasDisplay) {
      return Optional.of(
          "There is no display to open the window on; use 'ziggurat convert IN OUT', or see"
              + " 'ziggurat --help'.");
    }
    return Optional.empty();
  }
}
