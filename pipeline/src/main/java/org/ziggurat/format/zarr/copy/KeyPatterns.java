package org.ziggurat.format.zarr.copy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ziggurat.receipt.KeyPattern;

/** Gathers the keys of a folder's files into few patterns, with one for each array's chunks. */
final class KeyPatterns {
  private static final Pattern CHUNK =
      Pattern.compile("(?<![^/.])(0|[1-9]\\d{0,8})([./](0|[1-9]\\d{0,8})){0,7}$");
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  /** Verifying looks for each key of a pattern, so a grid that is emptier is listed key by key. */
  private static final int SPARSEST = 16;

  /** By the text before the numbers, and the separators between them. */
  private final Map<List<String>, List<String>> grids = new HashMap<>();

  private final SortedSet<String> others = new TreeSet<>();

  void add(String key) {
    Matcher chunk = CHUNK.matcher(key);
    if (chunk.find()) {
      List<String> form =
          List.of(key.substring(0, chunk.start()), NUMBER.matcher(chunk.group()).replaceAll(""));
      grids.computeIfAbsent(form, _ -> new ArrayList<>()).add(chunk.group());
    } else {
      others.add(key);
    }
  }

  /** In an order that does not depend on the keys'. */
  SortedSet<String> patterns() {
    SortedSet<String> patterns = new TreeSet<>(others);
    grids.forEach(
        (form, keys) -> {
          String separators = form.getLast();
          long[] counts = new long[separators.length() + 1];
          for (String key : keys) {
            String[] numbers = key.split("[./]", -1);
            Arrays.setAll(counts, d -> Math.max(counts[d], Long.parseLong(numbers[d]) + 1));
          }
          if (keys.size() == 1
              || Arrays.stream(counts).asDoubleStream().reduce(1, (a, b) -> a * b)
                  > (double) SPARSEST * keys.size()) {
            keys.forEach(key -> patterns.add(form.getFirst() + key));
          } else {
            StringBuilder pattern =
                new StringBuilder(form.getFirst()).append(KeyPattern.range(counts[0]));
            for (int d = 1; d < counts.length; d++) {
              pattern.append(separators.charAt(d - 1)).append(KeyPattern.range(counts[d]));
            }
            patterns.add(pattern.toString());
          }
        });
    return patterns;
  }
}
