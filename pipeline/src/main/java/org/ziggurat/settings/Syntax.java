package org.ziggurat.settings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;

/**
 * The text form of an option's values.
 *
 * @param expected completes the sentence "--option takes ..."
 * @param parser throws {@link IllegalArgumentException} for text that is no value
 */
record Syntax<T>(
    Option.Arity arity,
    String placeholder,
    String expected,
    List<String> choices,
    Function<String, T> parser,
    Function<T, String> printer) {

  static <T> Syntax<T> of(String placeholder, String expected, Function<String, T> parser) {
    return new Syntax<>(
        Option.Arity.ONE, placeholder, expected, List.of(), parser, Object::toString);
  }

  Syntax<T> printing(Function<T, String> newPrinter) {
    return new Syntax<>(arity, placeholder, expected, choices, parser, newPrinter);
  }

  Syntax<T> offering(List<String> newChoices) {
    return new Syntax<>(arity, placeholder, expected, newChoices, parser, printer);
  }

  Syntax<T> repeatable() {
    return withArity(Option.Arity.MANY);
  }

  private Syntax<T> withArity(Option.Arity newArity) {
    return new Syntax<>(newArity, placeholder, expected, choices, parser, printer);
  }

  static Syntax<Boolean> flag() {
    return choice("", true, false).withArity(Option.Arity.FLAG);
  }

  static Syntax<Coords> zyx(String example) {
    return of("Z,Y,X", "three sizes, such as " + example, Syntax::parseZyx)
        .printing(Syntax::printZyx);
  }

  static Syntax<String> text(String placeholder) {
    return of(placeholder, "some text", text -> require(!text.isEmpty(), text));
  }

  /** A server's address. Its error does not quote the text, which may hold a password. */
  static Syntax<String> server() {
    return of(
        "URL",
        "a server's address",
        text -> {
          if (!text.matches("https?://([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?(/[\\w./-]*)?")) {
            throw new SettingsException(
                "--s3-endpoint takes an address such as https://s3.example.org, with no password or"
                    + " query.");
          }
          return text;
        });
  }

  /** One of a few values, each spelled as it prints. */
  @SafeVarargs
  static <T> Syntax<T> choice(String placeholder, T... values) {
    Map<String, T> byName = new LinkedHashMap<>();
    for (T value : values) {
      byName.put(value.toString(), value);
    }
    Function<String, T> parser =
        text -> {
          T value = byName.get(text.strip().toLowerCase(Locale.ROOT));
          if (value == null) {
            throw new IllegalArgumentException();
          }
          return value;
        };
    return of(placeholder, "one of " + String.join(", ", byName.keySet()), parser)
        .offering(List.copyOf(byName.keySet()));
  }

  static Syntax<Integer> count(int most) {
    return of(
        "N",
        "a whole number from 1 to " + most,
        text -> {
          int count = Integer.parseInt(text.strip());
          return require(count >= 1 && count <= most, count);
        });
  }

  static Syntax<List<Axis>> axes() {
    Syntax<List<Axis>> syntax =
        of(
            "AXES",
            "letters from tczyx, each at most once and y and x among them",
            text -> {
              List<Axis> axes =
                  text.replaceAll("[, ]", "")
                      .toUpperCase(Locale.ROOT)
                      .chars()
                      .mapToObj(letter -> Axis.valueOf(Character.toString(letter)))
                      .toList();
              boolean distinct = Set.copyOf(axes).size() == axes.size();
              return require(distinct && axes.contains(Axis.Y) && axes.contains(Axis.X), axes);
            });
    return syntax.printing(axes -> axes.stream().map(Axis::letter).collect(Collectors.joining()));
  }

  /** Any texts, with commas between. A backslash protects a comma or another backslash. */
  static Syntax<List<String>> names() {
    return of("NAME,...", "names with commas between", Syntax::parseNames)
        .printing(
            names ->
                names.stream()
                    .map(name -> name.replace("\\", "\\\\").replace(",", "\\,"))
                    .collect(Collectors.joining(",")));
  }

  private static List<String> parseNames(String text) {
    List<String> names = new ArrayList<>();
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      if (text.startsWith("\\,", i) || text.startsWith("\\\\", i)) {
        name.append(text.charAt(++i));
      } else if (text.charAt(i) == ',') {
        names.add(name.toString().strip());
        name.setLength(0);
      } else {
        name.append(text.charAt(i));
      }
    }
    names.add(name.toString().strip());
    return List.copyOf(names);
  }

  static Coords parseZyx(String text) {
    long[] sides = parts(text).stream().mapToLong(Integer::parseInt).toArray();
    require(sides.length == 3 && Arrays.stream(sides).allMatch(side -> side > 0), sides);
    return Coords.zyx(sides[0], sides[1], sides[2]);
  }

  static String printZyx(Coords shape) {
    return shape.z() + "," + shape.y() + "," + shape.x();
  }

  /** The stripped parts of a list with commas, empty ones included. */
  static List<String> parts(String text) {
    return Arrays.stream(text.split(",", -1)).map(String::strip).toList();
  }

  static <T> T require(boolean holds, T value) {
    if (!holds) {
      throw new IllegalArgumentException();
    }
    return value;
  }
}
