package org.ziggurat.settings;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ziggurat.image.ChannelDisplay;

/** The text of the options that have an entry for each channel, which may be left empty. */
final class DisplaySyntax {
  private DisplaySyntax() {}

  static Syntax<List<Optional<Integer>>> colours() {
    return forEachChannel(
        "RRGGBB,...",
        "colours in hexadecimal, such as 00ff00,ff00ff",
        text ->
            HexFormat.fromHexDigits(
                Syntax.require(text.matches("#?\\p{XDigit}{6}"), text).replace("#", "")),
        rgb -> HexFormat.of().toHexDigits(rgb, 6));
  }

  static Syntax<List<Optional<ChannelDisplay.Window>>> ranges() {
    return forEachChannel(
        "LOW:HIGH,...",
        "rising ranges, such as 100:4000,0:255",
        DisplaySyntax::parseRange,
        range -> print(range.start()) + ":" + print(range.end()));
  }

  private static <T> Syntax<List<Optional<T>>> forEachChannel(
      String placeholder,
      String expected,
      Function<String, T> parser,
      Function<T, String> printer) {
    Function<String, Optional<T>> entry =
        part -> part.isEmpty() ? Optional.empty() : Optional.of(parser.apply(part));
    return Syntax.of(placeholder, expected, text -> Syntax.parts(text).stream().map(entry).toList())
        .printing(
            entries ->
                entries.stream()
                    .map(each -> each.map(printer).orElse(""))
                    .collect(Collectors.joining(",")));
  }

  private static ChannelDisplay.Window parseRange(String text) {
    String[] ends = text.split(":", -1);
    Syntax.require(ends.length == 2, text);
    double start = new BigDecimal(ends[0].strip()).doubleValue();
    double end = new BigDecimal(ends[1].strip()).doubleValue();
    return Syntax.require(
        start < end && Double.isFinite(end - start), new ChannelDisplay.Window(start, end));
  }

  private static String print(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
