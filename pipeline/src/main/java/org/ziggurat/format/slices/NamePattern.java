package org.ziggurat.format.slices;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.WellName;
import org.ziggurat.util.FileNames;

/**
 * The text of {@code --pattern}: a name in which {@code {z}} and {@code {t}} stand for numbers,
 * {@code {c}} for a channel's number or name, {@code {s}} for whatever tells series apart, {@code
 * {well}} and {@code {field}} for a place on a plate, {@code *} for anything and {@code ?} for any
 * one character.
 */
final class NamePattern {
  /** Bounds the backtracking that a match can take. */
  private static final int MOST_OPEN_PARTS = 12;

  static final char WELL = 'w';
  static final char FIELD = 'f';

  private static final Map<String, Character> LETTERS =
      Map.of("t", 't', "c", 'c', "z", 'z', "s", 's', "well", WELL, "field", FIELD);

  private final String text;
  private final Pattern regex;

  /** The letter of each field, in order. */
  private final String fields;

  NamePattern(String text) {
    this.text = text;
    StringBuilder expression = new StringBuilder();
    StringBuilder letters = new StringBuilder();
    int open = 0;
    boolean afterLiteral = false;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      boolean literal = next != '{' && next != '*';
      if (next == '{') {
        char letter = field(text, i, letters);
        letters.append(letter);
        i = text.indexOf('}', i);
        expression.append(expression(letter, afterLiteral));
        open += isNumeric(letter) || letter == WELL ? 0 : 1;
      } else if (next == '*') {
        expression.append(text.startsWith("*", i + 1) ? "" : "[^/]*?");
        open++;
      } else if (next == '?') {
        expression.append("[^/]");
      } else {
        expression.append(next < 128 && !Character.isLetterOrDigit(next) ? "\\" : "").append(next);
      }
      afterLiteral = literal;
    }
    if (open > MOST_OPEN_PARTS) {
      throw new SettingsException("--pattern has too many wildcards; spell out more of the name.");
    }
    fields = letters.toString();
    regex =
        Pattern.compile(
            expression.toString(),
            Pattern.DOTALL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  private static String expression(char letter, boolean afterLiteral) {
    String start = afterLiteral ? "(" : "(?<![0-9])(";
    return switch (letter) {
      // After a wildcard, a dash is a separator and not a sign.
      case 'z', 't' -> start + (afterLiteral ? "-?" : "") + "[0-9]+(?:\\.[0-9]+)?)(?![0-9])";
      // Digits may follow, since ImageXpress appends an identifier directly.
      case FIELD -> start + "[0-9]+)";
      case WELL -> (afterLiteral ? "(" : "(?<![A-Z])(") + WellName.REGEX + ")(?![0-9])";
      default -> "(.+?)";
    };
  }

  private static char field(String text, int index, StringBuilder before) {
    String name = text.substring(index + 1, Math.max(index + 1, text.indexOf('}', index)));
    Character letter = LETTERS.get(name.toLowerCase(Locale.ROOT));
    if (letter == null
        || ((isNumeric(letter) || letter == WELL) && before.indexOf(String.valueOf(letter)) >= 0)) {
      throw new SettingsException(
          "--pattern takes a name with {z}, {t} and {well} at most once each, and {c}, {s}, {field}"
              + " and *, such as 'brain_z{z}_ch{c}', not '"
              + text
              + "'.");
    }
    return letter;
  }

  /** The field with a letter, as a pattern spells it. */
  static String spell(char letter) {
    return "{"
        + (letter == WELL ? "well" : letter == FIELD ? "field" : String.valueOf(letter))
        + "}";
  }

  boolean has(char letter) {
    return fields.indexOf(letter) >= 0;
  }

  private static boolean isNumeric(char letter) {
    return letter == 'z' || letter == 't';
  }

  /** Escapes literal text for use in a pattern. */
  static String literal(String text) {
    return text.replace('{', '?')
        .replace('*', '?')
        .replace(WellNames.IDENTIFIER, "?".repeat(WellNames.IDENTIFIER_LENGTH));
  }

  boolean hasSubfolder() {
    return text.contains("/");
  }

  /** Whether a file in a subfolder of this name could match. */
  @SuppressWarnings("JdkObsolete") // Only hitEnd tells whether a longer name could match.
  boolean mayLieIn(String subfolder) {
    Matcher matcher = regex.matcher(subfolder + "/");
    return matcher.matches() || matcher.hitEnd();
  }

  /** Matches a name with none, some or all of its endings; null if it does not fit. */
  @Nullable MatchResult match(String name) {
    Matcher matcher = regex.matcher(name);
    for (int end = FileNames.stem(name).length(); end >= 0; end = name.indexOf('.', end + 1)) {
      if (matcher.region(0, end).matches()) {
        return matcher;
      }
    }
    return matcher.reset().matches() ? matcher : null;
  }

  /** The values of the fields with a letter, joined by spaces; empty if there are none. */
  String value(MatchResult match, char letter) {
    StringJoiner value = new StringJoiner(" ");
    for (int i = 0; i < fields.length(); i++) {
      if (fields.charAt(i) == letter) {
        value.add(match.group(i + 1));
      }
    }
    return value.toString();
  }

  /** A matching name with other values for t, c and z. */
  String rename(String name, String t, String c, String z) {
    MatchResult match = requireNonNull(match(name));
    StringBuilder renamed = new StringBuilder(name);
    List<String> channel = new ArrayList<>(List.of(c));
    if (fields.indexOf('c') != fields.lastIndexOf('c')) {
      channel = new ArrayList<>(List.of(c.split(" ", -1)));
    }
    for (int i = fields.length() - 1; i >= 0; i--) {
      String value =
          switch (fields.charAt(i)) {
            case 't' -> t;
            case 'c' -> channel.removeLast();
            case 'z' -> z;
            default -> match.group(i + 1);
          };
      renamed.replace(match.start(i + 1), match.end(i + 1), value);
    }
    return renamed.toString();
  }

  @Override
  public String toString() {
    return text;
  }
}
