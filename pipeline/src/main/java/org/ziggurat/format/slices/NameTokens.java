package org.ziggurat.format.slices;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Splits a name into numbers, words and single separators. */
final class NameTokens {
  private NameTokens() {}

  static List<String> of(String stem) {
    List<String> tokens = new ArrayList<>();
    for (int start = 0; start < stem.length(); ) {
      int end = NaturalOrder.skipDigits(stem, start);
      if (end == start) {
        while (end < stem.length() && Character.isLetter(stem.charAt(end))) {
          end++;
        }
        end = Math.max(end, start + 1);
      } else if (stem.startsWith(".", end)
          && NaturalOrder.isDigit(stem, end + 1)
          && keyBefore(tokens, tokens.size()).equals("z")) {
        end = NaturalOrder.skipDigits(stem, end + 1); // A height such as z12.5.
      }
      tokens.add(stem.substring(start, end));
      start = end;
    }
    return tokens;
  }

  static boolean isNumber(String token) {
    return NaturalOrder.isDigit(token, 0);
  }

  static boolean isWord(String token) {
    return Character.isLetter(token.charAt(0));
  }

  /** The tokens in lower case with every number as 0, for comparing the forms of names. */
  static List<String> skeleton(List<String> tokens) {
    List<String> skeleton = new ArrayList<>(tokens);
    skeleton.replaceAll(token -> isNumber(token) ? "0" : token.toLowerCase(Locale.ROOT));
    return skeleton;
  }

  /**
   * The word that labels the number at an index, in lower case: the last part of a word such as
   * {@code brainZ}, which one separator may follow. Empty if there is none.
   */
  static String keyBefore(List<String> tokens, int index) {
    int at = index > 1 && "_-= ".contains(tokens.get(index - 1)) ? index - 2 : index - 1;
    if (at < 0 || !isWord(tokens.get(at))) {
      return "";
    }
    String word = tokens.get(at);
    if (word.equals("TimePoint")) {
      return "timepoint";
    }
    int start = word.length() - 1;
    while (start > 0
        && !(Character.isUpperCase(word.charAt(start))
            && Character.isLowerCase(word.charAt(start - 1)))) {
      start--;
    }
    return word.substring(start).toLowerCase(Locale.ROOT);
  }
}
