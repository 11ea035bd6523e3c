package org.ziggurat.format.mosaic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;

/**
 * The text of ImageJ's {@code TileConfiguration.txt}: comments after {@code #}, {@code dim = 2} or
 * {@code 3}, and then a line {@code name; series; (x, y[, z])} for each tile.
 */
final class TileList {
  private static final Pattern DIMENSIONS = Pattern.compile("dim\\s*=\\s*([23])");
  private static final Pattern SETTING = Pattern.compile("multiseries\\s*=\\s*(true|false)");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
  private static final int LARGEST_BYTES = 64 << 20;

  /**
   * One line.
   *
   * @param series which of the file's images it is; nothing if the line does not say
   */
  record Entry(String name, OptionalInt series, double z, double y, double x) {}

  private final Path file;
  private int dimensions;
  private int lineNumber;

  private TileList(Path file) {
    this.file = file;
  }

  /** Whether the first line of a text, apart from comments, is as in a list of tiles. */
  static boolean starts(String head) {
    return head.replace("\u00EF\u00BB\u00BF", "")
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .limit(1)
        .anyMatch(line -> DIMENSIONS.matcher(line).matches());
  }

  static List<Entry> read(Path file) throws IOException {
    if (Files.size(file) > LARGEST_BYTES) {
      throw ZigguratException.unsupported(file, "a list of tiles of more than 64 MiB");
    }
    try {
      return new TileList(file).parse(Files.readString(file, UTF_8));
    } catch (CharacterCodingException e) {
      throw new ZigguratException(file + " is not UTF-8 text; save it in that encoding.", e);
    }
  }

  private List<Entry> parse(String text) {
    List<Entry> entries = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    for (String whole : text.replace("\uFEFF", "").lines().toList()) {
      lineNumber++;
      String line = whole.strip();
      Matcher header = DIMENSIONS.matcher(line);
      if (header.matches()) {
        dimensions = Integer.parseInt(header.group(1));
      } else if (!line.isEmpty() && !line.startsWith("#") && !SETTING.matcher(line).matches()) {
        Entry entry = entry(line);
        if (!seen.add(List.of(entry.name, entry.series))) {
          throw badLine("lists " + entry.name + " a second time");
        }
        entries.add(entry);
        Limits.checkCount(file, entries.size());
      }
    }
    if (entries.isEmpty()) {
      throw new ZigguratException(file + " lists no tile; choose another input.");
    }
    return entries;
  }

  /** The fields are found from the right, since a name may hold a semicolon. */
  private Entry entry(String line) {
    if (dimensions == 0) {
      throw badLine("should be dim = 2 or dim = 3");
    }
    int second = line.lastIndexOf(';');
    int first = line.lastIndexOf(';', second - 1);
    String position = line.substring(second + 1).strip();
    String series = first < 0 ? "" : line.substring(first + 1, second).strip();
    if (first < 1 || !series.matches("\\d{0,9}") || !position.matches("\\(.*\\)")) {
      throw badLine(
          "is not like 'tile.tif; ; (0.0, 921.5%s)'".formatted(dimensions == 3 ? ", 0.0" : ""));
    }
    String[] parts = position.substring(1, position.length() - 1).split(",", -1);
    if (parts.length != dimensions) {
      throw badLine(
          "has %d numbers between commas where dim = %d".formatted(parts.length, dimensions));
    }
    return new Entry(
        line.substring(0, first).strip(),
        series.isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(series)),
        dimensions == 3 ? number(parts[2]) : 0,
        number(parts[1]),
        number(parts[0]));
  }

  private double number(String text) {
    double value = NUMBER.matcher(text.strip()).matches() ? Double.parseDouble(text) : Double.NaN;
    if (!(Math.abs(value) < Integer.MAX_VALUE)) {
      throw badLine("has a position that is no number of pixels");
    }
    return value;
  }

  private ZigguratException badLine(String what) {
    return new ZigguratException("Line %d of %s %s; correct it.".formatted(lineNumber, file, what));
  }
}
