package org.ziggurat.format.slices;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

  private record Entry(String name, String t, String c, String z) {}

  /** Arranges names that all match the pattern, as one series for each {@link SeriesKey}. */
  static List<FileGrid> of(SliceFiles files, NamePattern pattern, boolean fillGaps) {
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
    List<FileGrid> all = new ArrayList<>();
    series.forEach(
        (name, entries) -> all.add(arrange(name, entries, files.folder(), pattern, fillGaps)));
    return all;
  }

  private static FileGrid arrange(
      SeriesKey series, List<Entry> entries, Path folder, NamePattern pattern, boolean fillGaps) {
    IndexSequence t = new IndexSequence(entries.stream().map(Entry::t).toList());
    IndexSequence z = new IndexSequence(entries.stream().map(Entry::z).toList());
    List<String> channels =
        entries.stream().map(Entry::c).distinct().sorted(NaturalOrder.INSTANCE).toList();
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
    List<String> notes = new ArrayList<>();
    int gap = Arrays.asList(names).indexOf(null);
    if (gap >= 0) {
      long stack = gap / grid.z();
      String missing =
          pattern.rename(
              entries.getFirst().name,
              t.label(stack / grid.c()),
              channels.get((int) (stack % grid.c())),
              z.label(gap % grid.z()));
      notes.add(reportGaps(folder, pattern, missing, names.length - entries.size(), fillGaps));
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
