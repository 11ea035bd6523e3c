package org.ziggurat.settings;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.ziggurat.error.SettingsException;

/**
 * A choice of series or channels: distinct numbers from 0, in order of use, such as {@code 2,4-6}.
 */
public record Indices(List<Integer> values) {
  private static final int MOST = 1_000_000;

  public Indices {
    values = List.copyOf(values);
    boolean distinct = new HashSet<>(values).size() == values.size();
    if (values.isEmpty() || !distinct || Collections.min(values) < 0) {
      throw new IllegalArgumentException("Not a choice of indices: " + values);
    }
  }

  static Syntax<Indices> syntax() {
    return Syntax.of("N,N-N", "distinct numbers or ranges, such as 0,2-4", Indices::parse);
  }

  private static Indices parse(String text) {
    List<Integer> values = new ArrayList<>();
    for (String part : Syntax.parts(text)) {
      String[] ends = part.split("-", 2);
      int first = Integer.parseInt(ends[0].strip());
      int last = Integer.parseInt(ends[ends.length - 1].strip());
      Syntax.require(first <= last && last < MOST && values.size() < MOST, part);
      IntStream.rangeClosed(first, last).forEach(values::add);
    }
    return new Indices(values);
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",");
    for (int start = 0; start < values.size(); ) {
      int end = start + 1;
      while (end < values.size() && values.get(end) - values.get(start) == end - start) {
        end++;
      }
      end = end - start < 3 ? start + 1 : end;
      text.add(values.get(start) + (end - start > 1 ? "-" + values.get(end - 1) : ""));
      start = end;
    }
    return text.toString();
  }

  /**
   * Throws unless every index is below a count.
   *
   * @param option that gave the indices
   * @param owner the name of what they index
   */
  public void requireBelow(long count, Option<?> option, String owner) {
    if (Collections.max(values) >= count) {
      throw new SettingsException(
          option
              + " names number "
              + Collections.max(values)
              + ", but those of "
              + owner
              + " run from 0 to "
              + (count - 1)
              + ".");
    }
  }
}
