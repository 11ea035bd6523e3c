package org.ziggurat.app.queue;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.ziggurat.image.Location;

/** Makes an output's name differ from others. */
public final class OutputNames {
  /** One ending, or two where the first is ".ome". */
  private static final Pattern ENDING = Pattern.compile("(?i)(?<=.)(\\.ome)?\\.[a-z0-9]+$|$");

  private OutputNames() {}

  /** The output itself if it is free, and otherwise the first free one of a-2.zarr, a-3.zarr, … */
  public static Location free(Location output, Predicate<Location> taken) {
    Location candidate = output;
    for (int number = 2; taken.test(candidate); number++) {
      candidate =
          output.parent().child(ENDING.matcher(output.name()).replaceFirst("-" + number + "$0"));
    }
    return candidate;
  }
}
