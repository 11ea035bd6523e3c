package org.ziggurat.format.slices;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The numbers in the file names along z or t. If they mostly rise by one step, a missing number is
 * a gap. If they are uneven, as time stamps are, only their order counts.
 */
final class IndexSequence {
  private final TreeMap<BigDecimal, String> labels = new TreeMap<>();
  private final List<BigDecimal> values;
  private final BigDecimal step;
  private final boolean even;

  /** Whether a missing number takes an index. */
  private final boolean keepsGaps;

  /** An axis that the names do not have is given as the empty text. */
  IndexSequence(Collection<String> texts) {
    this(texts, true);
  }

  private IndexSequence(Collection<String> texts, boolean allowsGaps) {
    for (String text : texts) {
      labels.putIfAbsent(valueOf(text), text);
    }
    values = List.copyOf(labels.keySet());
    Map<BigDecimal, Integer> steps = new TreeMap<>();
    for (int i = 1; i < values.size(); i++) {
      steps.merge(values.get(i).subtract(values.get(i - 1)), 1, Integer::sum);
    }
    step =
        steps.isEmpty()
            ? BigDecimal.ONE
            : Collections.max(steps.entrySet(), Map.Entry.comparingByValue()).getKey();
    even =
        2 * steps.getOrDefault(step, 0) >= values.size() - 1
            && steps.keySet().stream().allMatch(each -> each.remainder(step).signum() == 0);
    keepsGaps = even && allowsGaps;
  }

  /** The same numbers, of which only the order counts. */
  IndexSequence withoutGaps() {
    return new IndexSequence(labels(), false);
  }

  private static BigDecimal valueOf(String text) {
    return text.isEmpty() ? BigDecimal.ZERO : new BigDecimal(text);
  }

  boolean isEven() {
    return even;
  }

  /** The numbers that occur, in order and as they are spelled. */
  Collection<String> labels() {
    return labels.values();
  }

  /** The number of indices, gaps included, up to about {@link Integer#MAX_VALUE}. */
  long size() {
    return indexOf(values.getLast()) + 1;
  }

  long indexOf(String text) {
    return indexOf(valueOf(text));
  }

  private long indexOf(BigDecimal value) {
    if (!keepsGaps) {
      return Collections.binarySearch(values, value);
    }
    BigDecimal steps = value.subtract(values.getFirst()).divide(step, 0, RoundingMode.DOWN);
    return steps.min(BigDecimal.valueOf(Integer.MAX_VALUE)).longValue();
  }

  /** The number at an index as the names write it, even if its file is missing. */
  String label(long index) {
    BigDecimal value =
        keepsGaps
            ? values.getFirst().add(step.multiply(BigDecimal.valueOf(index)))
            : values.get((int) index);
    String plain = value.toPlainString();
    String before = requireNonNull(labels.floorEntry(value)).getValue();
    int padding = before.startsWith("0") ? Math.max(0, before.length() - plain.length()) : 0;
    return labels.getOrDefault(value, "0".repeat(padding) + plain);
  }
}
