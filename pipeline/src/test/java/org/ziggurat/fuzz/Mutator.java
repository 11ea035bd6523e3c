package org.ziggurat.fuzz;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Damages bytes in the ways that break parsers: odd numbers, wrong types, cuts and repeats. */
final class Mutator {
  private static final long[] NUMBERS = {
    0,
    1,
    2,
    3,
    7,
    16,
    32,
    64,
    127,
    128,
    255,
    256,
    32_767,
    65_535,
    65_536,
    1_000_000,
    1L << 24,
    1L << 30,
    (1L << 31) - 1,
    1L << 31,
    (1L << 32) - 1,
    1L << 32,
    1L << 40,
    1L << 62,
    Long.MAX_VALUE,
    Long.MIN_VALUE,
    -1,
    -2
  };
  private static final List<String> VALUES =
      List.of(
          "null",
          "true",
          "[]",
          "{}",
          "[[]]",
          "[0]",
          "\"\"",
          "\"..\"",
          "\"\\u0000\"",
          "\"NaN\"",
          "\"x\"",
          "0.5",
          "1e999",
          "1e-320",
          "-0.0",
          "NaN",
          "99999999999999999999999");
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]+(\\.[0-9]+)?");
  private static final Pattern VALUE =
      Pattern.compile("\"[^\"]*\"(?=\\s*[,\\]}])|'[^']*'|\\[[^\\[\\]]*]|\\{[^{}]*}|<[^<>]*/>");

  private final SplittableRandom random;

  Mutator(SplittableRandom random) {
    this.random = random;
  }

  /** A copy with one to four faults. */
  byte[] mutate(byte[] original) {
    String text = new String(original, StandardCharsets.ISO_8859_1);
    boolean isText = text.chars().noneMatch(c -> c == 0);
    byte[] bytes = original.clone();
    for (int left = 1 << random.nextInt(3); left > 0 && bytes.length > 0; left--) {
      boolean asText = random.nextInt(10) < (isText ? 9 : text.contains("=") ? 2 : 0);
      bytes = asText ? mutateText(bytes, isText) : mutateBinary(bytes);
    }
    return bytes;
  }

  /** Text inside a binary file keeps its length, so that the offsets around it still hold. */
  private byte[] mutateText(byte[] bytes, boolean mayResize) {
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    boolean isNumber = random.nextBoolean();
    List<MatchResult> found = (isNumber ? NUMBER : VALUE).matcher(text).results().toList();
    if (found.isEmpty()) {
      return mutateBinary(bytes);
    }
    MatchResult old = pick(found);
    String value =
        switch (random.nextInt(4)) {
          case 0 -> pick(VALUES);
          case 1 -> pick(found).group();
          default ->
              isNumber
                  ? Long.toString(number())
                  : pick(List.of("", old.group() + "," + old.group(), pick(VALUES)));
        };
    String changed = text.substring(0, old.start()) + value + text.substring(old.end());
    int growth = changed.length() - text.length();
    int end = changed.indexOf(0, old.start() + value.length());
    if (!mayResize && end >= 0) {
      changed =
          changed.substring(0, Math.max(0, end - Math.max(0, growth)))
              + " ".repeat(Math.max(0, -growth))
              + changed.substring(end);
    }
    return changed.getBytes(StandardCharsets.ISO_8859_1);
  }

  private byte[] mutateBinary(byte[] bytes) {
    int at = place(bytes);
    switch (random.nextInt(12)) {
      case 0 -> {
        return Arrays.copyOf(bytes, at);
      }
      case 1 -> {
        int from = place(bytes);
        int room = bytes.length - Math.max(at, from);
        System.arraycopy(bytes, from, bytes, at, Math.min(room, 1 + random.nextInt(32)));
      }
      case 2, 3, 4 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
      case 5, 6 -> bytes[at] += (byte) random.nextInt(-4, 5);
      default -> {
        int width = Math.min(1 << random.nextInt(4), bytes.length - at);
        long value = random.nextInt(4) == 0 ? place(bytes) : number();
        boolean bigEndian = random.nextInt(4) == 0;
        for (int i = 0; i < width; i++) {
          bytes[at + (bigEndian ? width - 1 - i : i)] = (byte) (value >> 8 * i);
        }
      }
    }
    return bytes;
  }

  /** Favours a file's ends, where headers and indexes lie, and passes over its padding. */
  private int place(byte[] bytes) {
    int near = random.nextInt(Math.min(bytes.length, 16 << random.nextInt(6)));
    int kind = random.nextInt(8);
    if (kind < 3) {
      return kind == 0 ? bytes.length - 1 - near : near;
    }
    int at = random.nextInt(bytes.length);
    for (int tries = 0; tries < 8 && bytes[at] == 0; tries++) {
      at = random.nextInt(bytes.length);
    }
    return at;
  }

  private long number() {
    return NUMBERS[random.nextInt(NUMBERS.length)];
  }

  <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
