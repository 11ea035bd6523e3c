package org.ziggurat.app.cli;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The program's arguments as they were typed on Windows. Java gets them in the system's code page,
 * where a letter of another script becomes {@code ?}, and then takes that for a wildcard, which may
 * match other files.
 */
public final class WindowsArguments {
  /** The longest command line, in bytes. */
  private static final long MOST_BYTES = 2 * 32_768;

  private WindowsArguments() {}

  /** The arguments; nothing if Ziggurat is only a part of the program that was started. */
  public static Optional<List<String>> ofProcess() {
    return own(commandLine(), System.getProperty("jpackage.app-path") != null);
  }

  /**
   * The words of a command line that are meant for Ziggurat.
   *
   * @param isInstalled whether the first word is Ziggurat's own launcher, and not Java
   */
  static Optional<List<String>> own(List<String> words, boolean isInstalled) {
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (isInstalled
          || word.equals("org.ziggurat.app.Main")
          || (i > 0 && words.get(i - 1).equals("-jar") && word.endsWith("ziggurat.jar"))) {
        return Optional.of(words.subList(i + 1, words.size()));
      }
    }
    return Optional.empty();
  }

  private static List<String> commandLine() {
    long line = NativeCalls.inWindows("kernel32", "GetCommandLineW", 0, 0);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment count = arena.allocate(JAVA_INT);
      long array = NativeCalls.inWindows("shell32", "CommandLineToArgvW", line, count.address());
      List<String> words = new ArrayList<>();
      for (long i = 0; i < count.get(JAVA_INT, 0); i++) {
        long word = at(array + i * Long.BYTES, Long.BYTES).get(JAVA_LONG, 0);
        words.add(at(word, MOST_BYTES).getString(0, UTF_16LE));
      }
      return words;
    }
  }

  private static MemorySegment at(long address, long bytes) {
    return MemorySegment.ofAddress(address).reinterpret(bytes);
  }
}
