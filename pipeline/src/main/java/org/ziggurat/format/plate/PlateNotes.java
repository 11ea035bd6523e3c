package org.ziggurat.format.plate;

import java.util.Collection;
import java.util.stream.Collectors;

/** Words for the notes on a plate. */
final class PlateNotes {
  private static final int MOST_LISTED = 8;

  private PlateNotes() {}

  /** The first few of some things, and how many more there are. */
  static String list(Collection<?> things) {
    String first =
        things.stream().limit(MOST_LISTED).map(String::valueOf).collect(Collectors.joining(", "));
    int more = things.size() - MOST_LISTED;
    return more > 0 ? first + " and " + more + " more" : first;
  }
}
