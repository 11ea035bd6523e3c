package org.ziggurat.viewer;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;

/** Numbers as people type them into a box. */
public final class TypedNumber {
  private TypedNumber() {}

  /** Takes a decimal comma too, but not in 1,000, where it might as well mark the thousands. */
  public static Optional<BigDecimal> parse(String text) {
    String number = text.strip().replace('−', '-');
    return number.matches("[+-]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][+-]?\\d{1,2})?")
            && !number.matches("[+-]?[1-9]\\d{0,2},\\d{3}")
        ? Optional.of(new BigDecimal(number.replace(',', '.')))
        : Optional.empty();
  }

  /** Rounded to some significant digits, without an exponent or trailing zeros. */
  public static String print(double value, int digits) {
    return BigDecimal.valueOf(value)
        .round(new MathContext(digits))
        .stripTrailingZeros()
        .toPlainString();
  }
}
