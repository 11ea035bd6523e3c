package org.ziggurat.app.queue;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ziggurat.image.Location;

/** Makes an output's name differ from others. */
public final class OutputNames {
  /** One ending, or two where the first is ".ome" or ".sdata". */
  private static final Pattern ENDING =
      Pattern.compile("(?i)(?<=.)(\\.ome|\\.sdata)?\\.[a-z0-9]+$|$");

  private OutputNames() {}

  /**
   * For inputs whose outputs would share a name, a stem for each that says which it is. It begins
   * with the nearest folders that differ, as {@code day1_a} for {@code day1/raw/a.tif}. Within one
   * folder it ends with the input's ending, as {@code a_czi}.
   */
  public static Map<Location, String> distinctStems(Set<Location> inputs) {
    Map<Location, List<String>> folders = new HashMap<>();
    inputs.forEach(input -> folders.put(input, foldersAbove(input)));
    Set<List<String>> distinct = Set.copyOf(folders.values());
    int shared = 0;
    while (distinct.size() > 1 && countDifferent(distinct, shared + 1) == 1) {
      shared++;
    }
    int depth = shared;
    while (countDifferent(distinct, depth) < distinct.size()) {
      depth++;
    }
    Map<List<String>, Long> sharing =
        folders.values().stream().collect(groupingBy(folder -> folder, counting()));
    Map<Location, String> stems = new HashMap<>();
    for (Map.Entry<Location, List<String>> each : folders.entrySet()) {
      Location input = each.getKey();
      List<String> words =
          new ArrayList<>(each.getValue().stream().limit(depth).skip(shared).toList().reversed());
      boolean isAlone = sharing.getOrDefault(each.getValue(), 0L) == 1;
      words.add(isAlone ? input.stem() : input.name().replace('.', '_'));
      stems.put(input, String.join("_", words));
    }
    return stems;
  }

  /** The nearest first, without what would hide a file or is not allowed in its name. */
  private static List<String> foldersAbove(Location input) {
    if (input.isSample()) {
      return List.of();
    }
    return Stream.of(input.absolute().parent().toString().split("[/\\\\]"))
        .map(name -> name.replaceAll("^\\.+|[:*?\"<>|]", ""))
        .filter(name -> !name.isEmpty())
        .toList()
        .reversed();
  }

  private static long countDifferent(Set<List<String>> folders, int depth) {
    return folders.stream().map(each -> each.stream().limit(depth).toList()).distinct().count();
  }

  /** Windows and macOS ignore case, and macOS whether an accent is a character of its own. */
  public static String folded(String name) {
    return Normalizer.normalize(name.toUpperCase(Locale.ROOT), Normalizer.Form.NFD);
  }

  /** The usual name of an input's output, with another stem. */
  public static String withStem(String usualName, Location input, String stem) {
    return stem + usualName.substring(input.stem().length());
  }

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
