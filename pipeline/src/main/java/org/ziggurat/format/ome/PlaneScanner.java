package org.ziggurat.format.ome;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.util.xml.XmlReader;

/**
 * Reads runs of empty {@code Plane} elements straight from a document's text. They are nearly all
 * of a long acquisition's XML, and the XML parser takes five times as long over them. It is given
 * the rest, with one {@link #RUN} element in the place of each run.
 */
final class PlaneScanner {
  static final String RUN = "PlaneRun";

  private static final String START = "<Plane ";
  private static final int COLUMNS = PlaneTable.Column.ALL.size();

  /** The indices, then the values, then their units. */
  private static final String[] NAMES =
      Stream.of(List.of("TheT", "TheC", "TheZ"), PlaneReading.ATTRIBUTES, PlaneReading.UNITS)
          .flatMap(List::stream)
          .toArray(String[]::new);

  private record Run(int start, int end) {}

  private final String text;
  private final Object file;
  private final List<Run> runs = new ArrayList<>();

  /** Where each of {@link #NAMES} has its value in the current element; empty if it is absent. */
  private final int[] starts = new int[NAMES.length];

  private final int[] ends = new int[NAMES.length];

  /** Each column's last unit, as it is written and as it reads. */
  private final String[] written = new String[COLUMNS];

  private final String[] units = new String[COLUMNS];

  PlaneScanner(String text, Object file) {
    this.text = text;
    this.file = file;
    Arrays.fill(written, "");
    Arrays.fill(units, "");
  }

  /** The document without the runs. */
  String remainder() {
    StringBuilder rest = new StringBuilder();
    int copied = 0;
    int special = text.indexOf("<!");
    for (int at = text.indexOf(START); at >= 0; at = text.indexOf(START, at)) {
      if (special >= 0 && special < at) {
        // What looks like an element in a comment or in CDATA is none.
        int end = text.indexOf(text.startsWith("<!--", special) ? "-->" : "]]>", special);
        at = end < 0 ? text.length() : Math.max(at, end);
        special = end < 0 ? -1 : text.indexOf("<!", end);
        continue;
      }
      int end = endOfRun(at);
      if (end > at) {
        rest.append(text, copied, at)
            .append("<" + RUN + " Index='")
            .append(runs.size())
            .append("'/>");
        runs.add(new Run(at, end));
        copied = end;
      }
      at = Math.max(end, at + 1);
    }
    return copied == 0 ? text : rest.append(text, copied, text.length()).toString();
  }

  private int endOfRun(int start) {
    int end = start;
    for (int at = start; text.startsWith(START, at); at = skipSpace(end)) {
      int close = text.indexOf('>', at);
      if (close < 0 || text.charAt(close - 1) != '/') {
        break;
      }
      end = close + 1;
    }
    return end;
  }

  /** Reads the run that an element of the remainder stands for. */
  void read(long index, PlaneReading into) {
    Run run = index >= 0 && index < runs.size() ? runs.get((int) index) : new Run(0, 0);
    for (int at = run.start; at < run.end; at = skipSpace(at)) {
      at = findValues(at + START.length(), run.end);
      into.add(index(0), index(1), index(2));
      for (int column = 0; column < COLUMNS; column++) {
        into.set(PlaneTable.Column.ALL.get(column), number(3 + column), unit(column));
      }
    }
  }

  /** Notes where an element's values are, and returns where it ends. */
  private int findValues(int from, int limit) {
    Arrays.fill(starts, 0);
    Arrays.fill(ends, 0);
    int at = skipSpace(from);
    while (!text.startsWith("/>", at)) {
      int equals = text.indexOf('=', Math.min(at, limit), limit);
      int open = equals < 0 ? -1 : skipSpace(equals + 1);
      char quote = open < 0 ? ' ' : text.charAt(open);
      int close = quote == '"' || quote == '\'' ? text.indexOf(quote, open + 1, limit) : -1;
      if (close < 0) {
        throw ZigguratException.damaged(file, "its XML has a malformed Plane");
      }
      int length = equals - at;
      while (length > 0 && text.charAt(at + length - 1) <= ' ') {
        length--;
      }
      for (int name = 0; name < NAMES.length; name++) {
        if (NAMES[name].length() == length && text.startsWith(NAMES[name], at)) {
          starts[name] = open + 1;
          ends[name] = close;
          break;
        }
      }
      at = skipSpace(close + 1);
    }
    return at + 2;
  }

  private long index(int name) {
    double value = number(name);
    return Double.isNaN(value) ? -1 : (long) value;
  }

  /** Up to 15 digits and a power of ten are both exact, so their quotient is rounded correctly. */
  private double number(int name) {
    int end = ends[name];
    int first =
        starts[name] < end && text.charAt(starts[name]) == '-' ? starts[name] + 1 : starts[name];
    boolean isPlain = end > first && end - first <= 15;
    long digits = 0;
    long divisor = 0;
    for (int at = first; at < end && isPlain; at++) {
      char next = text.charAt(at);
      if (next >= '0' && next <= '9') {
        digits = digits * 10 + next - '0';
        divisor *= 10;
      } else {
        isPlain = next == '.' && divisor == 0 && end - first > 1;
        divisor = 1;
      }
    }
    if (!isPlain) {
      return MetadataText.number(text.substring(starts[name], end).strip());
    }
    double value = (double) digits / (double) Math.max(1, divisor);
    return first > starts[name] ? -value : value;
  }

  private String unit(int column) {
    int start = starts[3 + COLUMNS + column];
    int end = ends[3 + COLUMNS + column];
    if (written[column].length() != end - start || !text.startsWith(written[column], start)) {
      written[column] = text.substring(start, end);
      units[column] =
          written[column].contains("&")
              ? XmlReader.of("<unit>" + written[column] + "</unit>", file).element().text()
              : written[column].strip();
    }
    return units[column];
  }

  private int skipSpace(int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) <= ' ') {
      at++;
    }
    return at;
  }
}
