package org.ziggurat.app.queue;

import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Makes an output's name differ from others. */
public final class OutputNames {
  /** One ending, or two where the first is ".ome". */
  private static final Pattern ENDING = Pattern.compile("(?i)(?<=.)(\\.ome)?\\.[a-z0-9]+$|$");

  private OutputNames() {}

  /** The path itself if it is free, and otherwise the first free one of a-2.zarr, a-3.zarr, … */
  public static Path free(Path output, Predicate<Path> taken) {
    Path candidate = output;
    for (int number = 2; taken.test(candidate); number++) {
      candidate = numbered(output, number);
    }
    return candidate;
  }

  public static Path numbered(Path output, int number) {
    return output.resolveSibling(
        ENDING.matcher(String.valueOf(output.getFileName())).replaceFirst("-" + number + "$0"));
  }
}
