package org.ziggurat.format.fluoview;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a plane's name says, as in {@code s_C001Z002T003.tif}.
 *
 * @param indices by their letters, counting from 1. L is a band of wavelengths.
 * @param isReference whether it is the frame that a line or a point was chosen on
 */
record FluoViewPlane(String stem, Map<Character, Integer> indices, boolean isReference) {
  private static final Pattern NAME = Pattern.compile("(?i)(s_(?:-?[A-Z]\\d{1,9}){1,12})\\.tif");
  private static final Pattern INDEX = Pattern.compile("([A-Z])(\\d+)");

  /** The letters that lie within one image. Any other makes an image for each of its values. */
  private static final String AXES = "CZTL";

  static Optional<FluoViewPlane> of(String fileName) {
    Matcher name = NAME.matcher(fileName);
    if (!name.matches()) {
      return Optional.empty();
    }
    String stem = name.group(1).toUpperCase(Locale.ROOT);
    Map<Character, Integer> indices = new TreeMap<>();
    INDEX
        .matcher(stem)
        .results()
        .forEach(each -> indices.put(each.group(1).charAt(0), Integer.parseInt(each.group(2))));
    return Optional.of(new FluoViewPlane(stem, indices, stem.contains("-R")));
  }

  int index(char letter) {
    return indices.getOrDefault(letter, 1);
  }

  /** What tells its image from the others of the set; empty for the usual one. */
  String image() {
    StringBuilder label = new StringBuilder(isReference ? " reference" : "");
    indices.forEach(
        (letter, index) -> {
          // A reference frame is numbered as its channel is.
          boolean repeatsChannel = isReference && letter == 'R' && index == index('C');
          if (AXES.indexOf(letter) < 0 && !repeatsChannel) {
            label.append(' ').append(letter).append(index);
          }
        });
    return label.toString();
  }
}
