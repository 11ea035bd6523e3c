package org.ziggurat.format.tiff;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/**
 * ScanImage's settings, as MATLAB assignments or as JSON. Since 2016 they follow the BigTIFF header
 * and are repeated in the Software tag; before, they were in the description.
 *
 * @param values by name, without the prefix that differs between versions
 */
record ScanImageHeader(Map<String, String> values) {
  private static final int MAGIC = 0x07030301;
  private static final int MAGIC_POSITION = 16;
  private static final int LENGTH_POSITION = 24;
  private static final int TEXT_POSITION = 32;
  private static final int LONGEST_TEXT = 16 << 20;

  static boolean isIn(TiffFile file) {
    String description = file.first().head(Tag.DESCRIPTION);
    return hasOwnBlock(file.input())
        || file.first().head(Tag.SOFTWARE).startsWith("SI.")
        || description.startsWith("state.")
        || description.contains("scanimage.SI")
        || description.contains("frameNumbers");
  }

  private static boolean hasOwnBlock(BinaryInput input) {
    return input.holds(0, TEXT_POSITION) && input.number(MAGIC_POSITION, 4) == MAGIC;
  }

  static ScanImageHeader read(TiffFile file) {
    Map<String, String> values = new HashMap<>();
    BinaryInput input = file.input();
    long length = hasOwnBlock(input) ? input.number(LENGTH_POSITION, 4) : 0;
    if (length > 0 && length <= LONGEST_TEXT && input.holds(TEXT_POSITION, length)) {
      parse(
          MetadataText.decode(
              input.bytes(TEXT_POSITION, (int) length).array(), StandardCharsets.UTF_8),
          values,
          file);
    }
    parse(file.optionalText(file.first(), Tag.SOFTWARE), values, file);
    parse(file.optionalText(file.first(), Tag.DESCRIPTION), values, file);
    return new ScanImageHeader(values);
  }

  private static void parse(String text, Map<String, String> values, TiffFile file) {
    BiConsumer<String, String> put =
        (name, value) -> values.putIfAbsent(withoutPrefix(name.strip()), value.strip());
    if (text.startsWith("{")) {
      try {
        flatten(Json.read(text.getBytes(StandardCharsets.UTF_8), file.path()), put);
      } catch (ZigguratException _) {
        file.noteDamaged("ScanImage header");
      }
    } else {
      text.lines()
          .map(line -> line.split("=", 2))
          .filter(pair -> pair.length == 2)
          .forEach(pair -> put.accept(pair[0], pair[1]));
    }
  }

  private static String withoutPrefix(String name) {
    String rest = name;
    for (String prefix : List.of("scanimage.", "SI.", "SI4.", "SI5.", "state.", "FrameHeader.")) {
      rest = rest.startsWith(prefix) ? rest.substring(prefix.length()) : rest;
    }
    return rest;
  }

  private static void flatten(JsonValue json, BiConsumer<String, String> put) {
    if (json.raw() instanceof Map) {
      json.keys().forEach(key -> flatten(json.get(key), put));
    } else {
      put.accept(json.path(), asMatlab(json.raw()));
    }
  }

  private static String asMatlab(@Nullable Object value) {
    return switch (value) {
      case List<?> list ->
          list.stream().map(ScanImageHeader::asMatlab).collect(Collectors.joining(" ", "[", "]"));
      case String text -> "'" + text + "'";
      case null, default -> String.valueOf(value);
    };
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  /** The first of some settings that is a finite number, with true as 1; otherwise NaN. */
  double number(String... names) {
    for (String name : names) {
      double[] numbers = numbers(name);
      if (numbers.length == 1 && Double.isFinite(numbers[0])) {
        return numbers[0];
      }
    }
    return Double.NaN;
  }

  /** The first of some settings, if it is a positive number. */
  long count(long otherwise, String... names) {
    double number = number(names);
    return number >= 1 ? (long) Math.min(number, Integer.MAX_VALUE) : otherwise;
  }

  boolean isOn(String... names) {
    return number(names) > 0;
  }

  /** The elements of a scalar, a matrix or a cell array, row by row. */
  double[] numbers(String name) {
    return Stream.of(values.getOrDefault(name, "").split("[\\[\\]{};,\\s]+", -1))
        .filter(word -> !word.isEmpty())
        .mapToDouble(
            word -> word.equals("true") ? 1 : word.equals("false") ? 0 : MetadataText.number(word))
        .toArray();
  }

  /** The quoted texts of a setting. */
  List<String> texts(String name) {
    String[] parts = values.getOrDefault(name, "").replace("''", "’").split("'", -1);
    return IntStream.range(0, parts.length / 2).mapToObj(i -> parts[2 * i + 1]).toList();
  }

  /** The numbers, from 1, of the channels that were saved; none if the header does not say. */
  List<Integer> channels() {
    for (String name : List.of("hChannels.channelSave", "channelsSave")) {
      if (has(name)) {
        return Arrays.stream(numbers(name)).mapToObj(number -> (int) number).toList();
      }
    }
    List<Integer> saved =
        IntStream.rangeClosed(1, 4).filter(c -> isOn("acq.savingChannel" + c)).boxed().toList();
    return saved.isEmpty()
        ? IntStream.rangeClosed(1, (int) Math.min(4, count(0, "acq.numberOfChannelsSave")))
            .boxed()
            .toList()
        : saved;
  }
}
