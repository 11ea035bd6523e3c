package org.ziggurat.format.slices;

import java.util.Comparator;

/** Orders text with its numbers as numbers, so that Z9 comes before Z10. */
enum NaturalOrder implements Comparator<String> {
  INSTANCE;

  @Override
  public int compare(String a, String b) {
    int i = 0;
    int j = 0;
    while (i < a.length() && j < b.length()) {
      int order;
      if (isDigit(a, i) && isDigit(b, j)) {
        int startA = skipZeros(a, i);
        int startB = skipZeros(b, j);
        i = skipDigits(a, startA);
        j = skipDigits(b, startB);
        order = Integer.compare(i - startA, j - startB);
        for (int k = 0; order == 0 && startA + k < i; k++) {
          order = Character.compare(a.charAt(startA + k), b.charAt(startB + k));
        }
      } else {
        order = Character.toLowerCase(a.charAt(i++)) - Character.toLowerCase(b.charAt(j++));
      }
      if (order != 0) {
        return order;
      }
    }
    int order = Integer.compare(a.length() - i, b.length() - j);
    return order != 0 ? order : a.compareTo(b);
  }

  static boolean isDigit(String text, int index) {
    return index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9';
  }

  static int skipDigits(String text, int from) {
    int index = from;
    while (isDigit(text, index)) {
      index++;
    }
    return index;
  }

  private static int skipZeros(String text, int from) {
    int index = from;
    while (index < text.length() && text.charAt(index) == '0') {
      index++;
    }
    return index;
  }
}
