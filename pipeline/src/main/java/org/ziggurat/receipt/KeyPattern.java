package org.ziggurat.receipt;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a grid of files, in the notation of a shell: {@code s0/{0..3}/{0..7}} stands for 32
 * keys, and {@code z{000..120}.tif} pads its numbers with zeros.
 */
public final class KeyPattern {
  private static final Pattern RANGE = Pattern.compile("\\{(0{1,18})\\.\\.(\\d{1,18})}");

  /**
   * A range for files whose number is not known until they are written. A receipt gives the range
   * that was used.
   */
  public static final String OPEN_RANGE = "{0..999999999}";

  private final String text;

  /** The text before each range, and after the last. */
  private final List<String> literals = new ArrayList<>();

  private final List<Long> counts = new ArrayList<>();
  private final List<Integer> widths = new ArrayList<>();

  KeyPattern(String text) {
    this.text = text;
    int end = 0;
    for (Matcher range = RANGE.matcher(text); range.find(); end = range.end()) {
      literals.add(text.substring(end, range.start()));
      widths.add(range.group(1).length());
      counts.add(Long.parseLong(range.group(2)) + 1);
    }
    literals.add(text.substring(end));
  }

  /** Whether a key, taken as a pattern, stands for itself alone. */
  public static boolean isLiteral(String key) {
    return !RANGE.matcher(key).find();
  }

  /** The notation for the numbers from 0 up to a count. */
  public static String range(long count) {
    return range(count, 1);
  }

  /** As {@link #range(long)}, for numbers that are padded to a width. */
  public static String range(long count, int width) {
    return "{" + padded(0, width) + ".." + padded(count - 1, width) + "}";
  }

  /** A number with zeros in front, up to a width. */
  public static String padded(long number, int width) {
    String digits = Long.toString(number);
    return "0".repeat(Math.max(0, width - digits.length())).concat(digits);
  }

  boolean isOpen() {
    return text.contains(OPEN_RANGE);
  }

  /** This pattern with each range ending at a number; at 0 where there are none. */
  String endingAt(long @Nullable [] last) {
    StringBuilder closed = new StringBuilder(literals.getFirst());
    for (int i = 0; i < counts.size(); i++) {
      closed
          .append(range(last == null ? 1 : last[i] + 1, widths.get(i)))
          .append(literals.get(i + 1));
    }
    return closed.toString();
  }

  /** How many keys there are. */
  long count() {
    long product = 1;
    for (long count : counts) {
      product = Math.multiplyExact(product, count);
    }
    return product;
  }

  /** The key at an index, with the last range fastest. */
  String key(long index) {
    StringBuilder key = new StringBuilder(literals.getLast());
    long rest = index;
    for (int i = counts.size() - 1; i >= 0; i--) {
      key.insert(0, padded(rest % counts.get(i), widths.get(i))).insert(0, literals.get(i));
      rest /= counts.get(i);
    }
    return key.toString();
  }

  /** The index at which {@link #key} gives the key with these numbers. */
  long indexOf(long[] numbers) {
    long index = 0;
    for (int i = 0; i < numbers.length; i++) {
      index = index * counts.get(i) + numbers[i];
    }
    return index;
  }

  /** A key's number in each range; null unless it is one of these keys. */
  long @Nullable [] match(String key) {
    return match(key, false);
  }

  /** Whether one of the keys lies below a folder. */
  boolean leadsThrough(String folder) {
    return match(folder.concat("/"), true) != null;
  }

  private long @Nullable [] match(String key, boolean mayEndEarly) {
    long[] numbers = new long[counts.size()];
    int at = 0;
    for (int i = 0; ; i++) {
      String literal = literals.get(i);
      if (mayEndEarly && literal.startsWith(key.substring(at))) {
        return numbers;
      }
      if (!key.startsWith(literal, at)) {
        return null;
      }
      at += literal.length();
      if (i == numbers.length) {
        return at == key.length() ? numbers : null;
      }
      int start = at;
      for (; at < key.length() && at - start < 18 && isDigit(key.charAt(at)); at++) {
        numbers[i] = numbers[i] * 10 + (key.charAt(at) - '0');
      }
      int width = widths.get(i);
      boolean isPaddedRight =
          at - start == width || (at - start > width && key.charAt(start) != '0');
      if (!isPaddedRight || numbers[i] >= counts.get(i)) {
        return null;
      }
    }
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  @Override
  public String toString() {
    return text;
  }
}
