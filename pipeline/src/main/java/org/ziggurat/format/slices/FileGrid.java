package org.ziggurat.format.slices;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Coords;

/**
 * The files of one series, arranged in t, c and z by a pattern.
 *
 * @param grid how many files there are along t, c and z
 * @param names with z fastest; null for a missing file
 * @param channels the label that the names have for each index along c
 */
record FileGrid(
    SeriesKey series,
    Coords grid,
    List<@Nullable String> names,
    List<String> channels,
    List<String> notes) {

  private static final long MOST_PLACES = 1 << 20;

  /** A file, with the text that its name has for each axis. */
  record Entry(String name, String t, String c, String z) {}

  /**
   * Arranges names that all match the pattern, as one series for each {@link SeriesKey}.
   *
   * @param fillsGaps whether a series may lack files
   */
  static List<FileGrid> of(SliceFiles files, NamePattern pattern, Predicate<SeriesKey> fillsGaps) {
    Map<SeriesKey, List<Entry>> series = new TreeMap<>();
    for (String name : files.names()) {
      MatchResult match = pattern.match(name);
      if (match == null) {
        throw PatternGuesser.unclear(files, files.names());
      }
      String t = pattern.value(match, 't');
      Entry entry = new Entry(name, t, pattern.value(match, 'c'), pattern.value(match, 'z'));
      series
          .computeIfAbsent(SeriesKey.of(pattern, match, files.folder()), _ -> new ArrayList<>())
          .add(entry);
    }
    Map<String, List<List<Entry>>> plates = new HashMap<>();
    if (pattern.has(NamePattern.WELL)) {
      series.forEach(
          (key, field) -> plates.computeIfAbsent(key.label(), _ -> new ArrayList<>()).add(field));
    }
    Map<String, SharedAxes> axes = new HashMap<>();
    plates.forEach((label, fields) -> axes.put(label, SharedAxes.of(fields)));
    List<FileGrid> all = new ArrayList<>();
    series.forEach(
        (key, entries) ->
            all.add(
                arrange(
                    key,
                    entries,
                    axes.getOrDefault(key.label(), SharedAxes.NONE),
                    files.folder(),
                    pattern,
                    fillsGaps.test(key))));
    return all;
  }

  private static FileGrid arrange(
      SeriesKey series,
      List<Entry> entries,
      SharedAxes shared,
      Path folder,
      NamePattern pattern,
      boolean fillGaps) {
    IndexSequence t = shared.times(entries);
    IndexSequence z = shared.depths(entries);
    List<String> channels = shared.channels(entries);
    Coords grid = new Coords(t.size(), channels.size(), z.size(), 1, 1);
    if ((double) grid.t() * grid.c() * grid.z() > MOST_PLACES) {
      throw new ZigguratException(
          "The numbers in %s, from %s to %s, leave vast gaps when read as '%s'; correct that with"
                  .formatted(folder, entries.getFirst().name, entries.getLast().name, pattern)
              + " --pattern.");
    }
    @Nullable String[] names = new String[(int) grid.volume()];
    for (Entry entry : entries) {
      int c = Collections.binarySearch(channels, entry.c, NaturalOrder.INSTANCE);
      int index = (int) grid.indexOf(new Coords(t.indexOf(entry.t), c, z.indexOf(entry.z), 0, 0));
      String taken = names[index];
      if (taken != null) {
        throw duplicate(folder, taken, entry.name);
      }
      names[index] = entry.name;
    }
    List<Entry> gaps = new ArrayList<>();
    for (int index = 0; index < names.length; index++) {
      if (names[index] == null) {
        Coords at = grid.positionOf(index);
        gaps.add(new Entry("", t.label(at.t()), channels.get((int) at.c()), z.label(at.z())));
      }
    }
    List<String> notes = new ArrayList<>(shared.notes());
    if (gaps.removeIf(gap -> !shared.expects(gap))) {
      notes.add(
          "Where a channel has fewer planes or time points than the others, it reads as zeros.");
    }
    if (!gaps.isEmpty()) {
      Entry gap = gaps.getFirst();
      String missing = pattern.rename(entries.getFirst().name, gap.t, gap.c, gap.z);
      notes.add(reportGaps(folder, pattern, missing, gaps.size(), fillGaps));
    }
    if (!t.isEven() || !z.isEven()) {
      notes.add("The names' numbers are unevenly spaced, so a missing file would go unnoticed.");
    }
    return new FileGrid(series, grid, Arrays.asList(names), channels, notes);
  }

  private static String reportGaps(
      Path folder, NamePattern pattern, String first, int count, boolean fillGaps) {
    String missing = count == 1 ? first : first + " and " + (count - 1) + " more";
    if (!fillGaps) {
      throw new ZigguratException(
          "%s lacks %s; restore what is missing, pass --fill-gaps to read it as zeros, or correct"
                  .formatted(folder, missing)
              + " --pattern '%s'.".formatted(pattern));
    }
    return "Missing, and read as zeros: " + missing + ".";
  }

  static ZigguratException duplicate(Path folder, String first, String second) {
    return new ZigguratException(
        "%s and %s in %s stand for the same slice; remove one, or tell them apart with --pattern."
            .formatted(first, second, folder));
  }
}
