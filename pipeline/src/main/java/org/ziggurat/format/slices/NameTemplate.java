package org.ziggurat.format.slices;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * A folder's names, split into parts that are each constant or varying. Numbers may vary anywhere.
 * Text may vary in one place, where it names channels.
 */
final class NameTemplate {
  private static final int MOST_NAMED_CHANNELS = 64;
  private static final int MOST_ALIKE_CHANNELS = 8;

  /** The field of a number such as {@code s01}, which may count stage positions or slices. */
  static final char SERIES_OR_SLICE = 'S';

  /**
   * One part of the names.
   *
   * @param values its text in each name
   * @param field the pattern's letter for it, from the word before it; 0 if that is not known
   * @param key that word, in lower case; {@link #TEXT} for the text that varies
   */
  record Part(List<String> values, char field, String key) {
    static final String TEXT = "*";

    boolean varies() {
      return values.stream().anyMatch(value -> !value.equals(values.getFirst()));
    }
  }

  private static final Map<Character, Set<String>> KEYS =
      Map.of(
          'z', words("z zs zpos zstep zslice slice plane section sec layer depth"),
          't', words("t tp tm time timepoint"),
          'c', words("c ch chn chan channel w wl wave wavelength filter laser ex em cy af alexa"),
          's', words("pos position tile view angle series well field site fov xy x y spm"));

  /** Labels that are part of a dye's name. */
  private static final Set<String> DYES = words("cy af alexa");

  private final List<String> stems;
  private final List<String> firstTokens;

  /** How many tokens all names share at their start and end, taking all numbers as equal. */
  private int head;

  private int tail;
  private boolean uniform = true;

  NameTemplate(List<String> stems) {
    this.stems = stems;
    firstTokens = NameTokens.of(stems.getFirst());
    List<String> expected = NameTokens.skeleton(firstTokens);
    head = firstTokens.size();
    tail = firstTokens.size();
    int shortest = firstTokens.size();
    for (String stem : stems) {
      List<String> skeleton = NameTokens.skeleton(NameTokens.of(stem));
      uniform &= skeleton.equals(expected);
      head = Math.min(head, shared(skeleton, expected));
      tail = Math.min(tail, shared(skeleton.reversed(), expected.reversed()));
      shortest = Math.min(shortest, skeleton.size());
    }
    tail = Math.min(tail, shortest - head);
    if (!uniform) {
      widenText();
    }
  }

  private static Set<String> words(String words) {
    return Set.of(words.split(" ", -1));
  }

  private static int shared(List<String> a, List<String> b) {
    int count = 0;
    while (count < Math.min(a.size(), b.size()) && a.get(count).equals(b.get(count))) {
      count++;
    }
    return count;
  }

  /** Adds a neighbouring number to the varying text if they change together, as in w1DAPI. */
  private void widenText() {
    if (tail > 0 && goesWithText(firstTokens.size() - tail)) {
      tail--;
    }
    if (head > 0 && goesWithText(head - 1)) {
      head -= head > 1 && NameTokens.isWord(firstTokens.get(head - 2)) ? 2 : 1;
    }
  }

  private boolean goesWithText(int index) {
    if (!NameTokens.isNumber(firstTokens.get(index))) {
      return false;
    }
    List<String> numbers = column(index);
    List<String> texts = text();
    Map<String, String> numberOfText = new HashMap<>();
    for (int i = 0; i < texts.size(); i++) {
      String known = numberOfText.put(texts.get(i), numbers.get(i));
      if (known != null && !known.equals(numbers.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** The parts in order; none if the names' text varies too freely to be channels. */
  List<Part> parts() {
    List<Part> parts = new ArrayList<>();
    addTokens(0, head, parts);
    if (!uniform) {
      List<String> texts = text();
      Set<String> distinct = new HashSet<>(texts);
      if (!canNameChannels(distinct)) {
        return List.of();
      }
      parts.add(new Part(texts, 'c', Part.TEXT));
    }
    addTokens(firstTokens.size() - tail, firstTokens.size(), parts);
    return parts;
  }

  /** Many texts that differ only in a number are another axis, not channels. */
  private static boolean canNameChannels(Set<String> texts) {
    if (texts.size() > MOST_NAMED_CHANNELS
        || !texts.stream().allMatch(NameTemplate::canNameChannel)) {
      return false;
    }
    Map<List<String>, Integer> alike = new HashMap<>();
    texts.forEach(text -> alike.merge(NameTokens.skeleton(NameTokens.of(text)), 1, Integer::sum));
    return Collections.max(alike.values()) <= MOST_ALIKE_CHANNELS;
  }

  private static boolean canNameChannel(String text) {
    List<String> tokens = NameTokens.of(text);
    for (int i = 0; i < tokens.size(); i++) {
      if (NameTokens.isNumber(tokens.get(i)) && "zt".indexOf(field(tokens, i)) >= 0) {
        return false;
      }
    }
    return tokens.stream().anyMatch(NameTokens::isWord) || text.matches("[0-9]{3}");
  }

  private void addTokens(int from, int to, List<Part> parts) {
    for (int i = from; i < to; i++) {
      String token = firstTokens.get(i);
      if (!NameTokens.isNumber(token)) {
        parts.add(new Part(List.of(token), '\0', ""));
        continue;
      }
      List<String> values = column(i);
      if (i > from && DYES.contains(firstTokens.get(i - 1).toLowerCase(Locale.ROOT))) {
        String dye = parts.removeLast().values.getFirst();
        values.replaceAll(dye::concat);
      }
      parts.add(new Part(values, field(firstTokens, i), NameTokens.keyBefore(firstTokens, i)));
    }
  }

  private static char field(List<String> tokens, int index) {
    String key = NameTokens.keyBefore(tokens, index);
    for (Map.Entry<Character, Set<String>> entry : KEYS.entrySet()) {
      if (entry.getValue().contains(key)) {
        return entry.getKey();
      }
    }
    if (key.equals("s") && NameTokens.isWord(tokens.get(index - 1))) {
      return SERIES_OR_SLICE;
    }
    boolean wavelength = index + 1 < tokens.size() && tokens.get(index + 1).equalsIgnoreCase("nm");
    return wavelength && tokens.get(index).length() == 3 ? 'c' : '\0';
  }

  /** Each name's token at the position of one of the first name's. */
  private List<String> column(int index) {
    return collect(
        tokens -> tokens.get(index < head ? index : tokens.size() - firstTokens.size() + index));
  }

  private List<String> text() {
    return collect(tokens -> String.join("", tokens.subList(head, tokens.size() - tail)));
  }

  /** Splits the names on each call, since keeping all their tokens takes too much memory. */
  private List<String> collect(Function<List<String>, String> pick) {
    Map<String, String> shared = new HashMap<>();
    List<String> values = new ArrayList<>(stems.size());
    for (String stem : stems) {
      values.add(shared.computeIfAbsent(pick.apply(NameTokens.of(stem)), value -> value));
    }
    return values;
  }
}
