package org.ziggurat.app.objects;

import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ziggurat.table.Column;
import org.ziggurat.table.NullableColumn;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.ValueType;

/** One column in memory: numbers, or for text the index of each row's among the categories. */
public final class ColumnValues {
  private static final MathContext SHOWN_DIGITS = new MathContext(6);

  private final ValueType type;
  private final MemorySegment values;
  private final List<String> categories;
  private final boolean isText;

  private ColumnValues(NumberArray numbers, List<String> categories, boolean isText) {
    type = numbers.type();
    values = numbers.values();
    this.categories = categories;
    this.isText = isText;
  }

  /** Reads a whole column. */
  static ColumnValues of(Column column) {
    if (column instanceof NumberArray numbers && numbers.type() != ValueType.BOOL) {
      return new ColumnValues(numbers, List.of(), false);
    }
    if (column instanceof NullableColumn(NumberArray numbers, NumberArray missing)
        && numbers.type() != ValueType.BOOL) {
      double[] values = numbers.toDoubles();
      long[] isMissing = missing.toLongs();
      Arrays.setAll(values, row -> isMissing[row] == 0 ? values[row] : Double.NaN);
      return of(NumberArray.of(values));
    }
    List<@Nullable String> texts = column.toTexts();
    List<String> names = texts.stream().filter(Objects::nonNull).distinct().sorted().toList();
    double[] codes = new double[texts.size()];
    for (int row = 0; row < codes.length; row++) {
      String text = texts.get(row);
      codes[row] = text == null ? Double.NaN : Collections.binarySearch(names, text);
    }
    return new ColumnValues(NumberArray.of(codes), names, true);
  }

  public boolean isText() {
    return isText;
  }

  /** The texts that occur, in order. */
  List<String> categories() {
    return categories;
  }

  long bytes() {
    return values.byteSize();
  }

  /** NaN where the value is missing. */
  double value(int row) {
    return type.getDouble(values, row);
  }

  /** A whole number with all its digits, a fraction with six, and nothing for what is missing. */
  public String text(int row) {
    double value = value(row);
    if (Double.isNaN(value)) {
      return "";
    }
    if (isText) {
      return categories.get((int) value);
    }
    return type.isFloat()
        ? rounded(value, SHOWN_DIGITS)
        : String.valueOf(type.getText(values, row));
  }

  static String rounded(double value, MathContext digits) {
    if (Double.isInfinite(value)) {
      return value > 0 ? "∞" : "−∞";
    }
    BigDecimal number = BigDecimal.valueOf(value).round(digits).stripTrailingZeros();
    return Math.abs(number.scale()) < 10 ? number.toPlainString() : number.toString();
  }

  /**
   * Some rows in the order of their values. Equal ones keep their order, and missing ones go last.
   */
  int[] sorted(int[] among, boolean isDescending) {
    double[] keys = new double[among.length];
    Arrays.setAll(keys, i -> (isDescending ? -value(among[i]) : value(among[i])) + 0.0);
    double[] rising = keys.clone();
    Arrays.sort(rising);
    // With its rank above it in one number, a million rows sort without an object for each.
    long[] ranked = new long[among.length];
    Arrays.setAll(ranked, i -> (long) Arrays.binarySearch(rising, keys[i]) << 32 | among[i]);
    Arrays.sort(ranked);
    int[] order = new int[among.length];
    Arrays.setAll(order, i -> (int) ranked[i]);
    return order;
  }
}
