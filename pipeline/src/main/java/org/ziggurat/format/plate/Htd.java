package org.ziggurat.format.plate;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.image.WellName;

/** MetaXpress's description of a plate, whose lines are each a quoted key and its values. */
record Htd(Map<String, String> entries) {
  static final Htd ABSENT = new Htd(Map.of());

  private static final String FIRST_KEY = "HTSInfoFile";
  private static final Pattern LINE = Pattern.compile("\"(\\w+)\"[ \\t]*,([^\\r\\n]*)");

  static boolean isIn(String head) {
    return head.contains('"' + FIRST_KEY + '"');
  }

  static Htd read(Path file) throws IOException {
    Map<String, String> entries = new LinkedHashMap<>();
    new IndexValues(file)
        .text(StandardCharsets.ISO_8859_1)
        .lines()
        .flatMap(line -> LINE.matcher(line).results().limit(1))
        .forEach(
            entry ->
                entries.putIfAbsent(
                    entry.group(1), entry.group(2).strip().replaceAll("^\"|\"$", "")));
    if (!entries.containsKey(FIRST_KEY)) {
      throw ZigguratException.damaged(file, "it is not plain text that starts with " + FIRST_KEY);
    }
    return new Htd(entries);
  }

  /** Empty if the key is absent. */
  String text(String key) {
    return entries.getOrDefault(key, "");
  }

  /** 0 if the key is absent. */
  int count(String key) {
    return (int) MetadataText.number(text(key));
  }

  WellName lastWell() {
    return IndexValues.lastWell(text("YWells"), text("XWells"));
  }

  /** How many wells were to be imaged. */
  long chosenWells() {
    return IntStream.rangeClosed(1, lastWell().row())
        .mapToObj(row -> text("WellsSelection" + row))
        .flatMap(row -> Stream.of(row.split(",", -1)))
        .filter(well -> well.strip().equalsIgnoreCase("TRUE"))
        .count();
  }

  /** The numbers of the wavelengths that were to be imaged, of which a name can tell 99 apart. */
  Set<Integer> waves() {
    return IntStream.rangeClosed(
            1, text("Waves").equals("FALSE") ? 0 : Math.min(99, count("NWavelengths")))
        .filter(wave -> !text("WaveCollect" + wave).equals("0"))
        .boxed()
        .collect(Collectors.toSet());
  }
}
