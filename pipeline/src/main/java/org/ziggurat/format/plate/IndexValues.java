package org.ziggurat.format.plate;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.image.WellName;

/** Reads the values in one index file, which its errors name. */
record IndexValues(Path file) {
  /** Far beyond the 48 by 72 of the largest plates. */
  private static final int MOST_ROWS_OR_COLUMNS = 256;

  /** A number that places a plane. */
  int whole(String name, String text) {
    try {
      return Integer.parseInt(text);
    } catch (NumberFormatException e) {
      throw ZigguratException.damaged(file, "an image's " + name + " is not a whole number", e);
    }
  }

  /** The same, for an axis that an index may leave out. */
  int wholeOrOne(String name, String text) {
    return text.isEmpty() ? 1 : whole(name, text);
  }

  WellName well(String row, String column) {
    WellName well = new WellName(whole("row", row), whole("column", column));
    if (!isOnPlate(well.row()) || !isOnPlate(well.column())) {
      throw ZigguratException.damaged(
          file, "an image lies in row %d and column %d".formatted(well.row(), well.column()));
    }
    return well;
  }

  /** The last well of a plate of a stated size; {@code 0, 0} if that is no plate's. */
  static WellName lastWell(String rows, String columns) {
    WellName last =
        new WellName((int) MetadataText.number(rows), (int) MetadataText.number(columns));
    return isOnPlate(last.row()) && isOnPlate(last.column()) ? last : new WellName(0, 0);
  }

  private static boolean isOnPlate(int number) {
    return number >= 1 && number <= MOST_ROWS_OR_COLUMNS;
  }

  /**
   * A path below the index's folder. Of an address, or a path that leads anywhere else, only the
   * file's name is kept: it tells where the file was on the microscope's own computer.
   */
  static String relativePath(String text) {
    String path = text.replace('\\', '/');
    boolean leaves = path.startsWith("/") || path.contains(":") || path.contains("../");
    return leaves
        ? path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(':')) + 1)
        : path;
  }

  /** A date and time with its zone, in seconds since 1970; NaN if it is none. */
  static double clock(String text) {
    try {
      return text.isEmpty()
          ? Double.NaN
          : (double) OffsetDateTime.parse(text).toInstant().toEpochMilli() / 1000;
    } catch (DateTimeParseException | ArithmeticException _) {
      return Double.NaN;
    }
  }

  /** The whole of a small description. */
  String text(Charset charset) throws IOException {
    if (Files.size(file) > 16 << 20) {
      throw ZigguratException.unsupported(file, "a description of more than 16 MiB");
    }
    return new String(Files.readAllBytes(file), charset);
  }
}
