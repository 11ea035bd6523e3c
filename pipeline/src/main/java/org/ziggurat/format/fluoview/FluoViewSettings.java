package org.ziggurat.format.fluoview;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;

/** A file of {@code [Section]} and {@code Key=Value} lines, in UTF-16. */
final class FluoViewSettings {
  static final FluoViewSettings NONE = new FluoViewSettings();

  private static final int LONGEST = 16 << 20;

  /** A colour table's file goes on in binary from here. */
  private static final String BINARY_SECTION = "[ColorLUTData]";

  private final Map<String, Map<String, String>> sections = new LinkedHashMap<>();

  private FluoViewSettings() {}

  /** Whether a file's first bytes, one {@code char} for each, are a section's name. */
  static boolean isSettings(String head) {
    return head.startsWith("\u00FF\u00FE[\0");
  }

  static FluoViewSettings read(StoragePath file) {
    String text;
    try (StoredBytes stored = file.open()) {
      if (stored.size() > LONGEST) {
        throw ZigguratException.unsupported(file, "more than 16 MiB of settings");
      }
      text = new String(stored.readStart(LONGEST), StandardCharsets.UTF_16);
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
    FluoViewSettings settings = new FluoViewSettings();
    Map<String, String> section = new HashMap<>();
    for (String line :
        text.lines().map(String::strip).takeWhile(each -> !each.equals(BINARY_SECTION)).toList()) {
      String[] pair = line.split("=", 2);
      if (line.startsWith("[") && line.endsWith("]")) {
        section =
            settings.sections.computeIfAbsent(
                line.substring(1, line.length() - 1), _ -> new LinkedHashMap<>());
      } else if (pair.length == 2) {
        String value = pair[1].strip();
        boolean isQuoted = value.length() > 1 && "\"'".indexOf(value.charAt(0)) >= 0;
        section.put(pair[0].strip(), isQuoted ? value.substring(1, value.length() - 1) : value);
      }
    }
    return settings;
  }

  /** Empty if it is absent. */
  Map<String, String> section(String name) {
    return sections.getOrDefault(name, Map.of());
  }

  /** Empty if it is absent. */
  String text(String section, String key) {
    return section(section).getOrDefault(key, "").replaceAll("[\\p{Cntrl}\\s\\uFFFE\\uFFFF]+", " ");
  }

  /** NaN if it is absent. With a decimal comma, FluoView writes 0.207 as {@code 0,207.0}. */
  double number(String section, String key) {
    String text = text(section, key);
    return MetadataText.number(text.contains(",") ? text.replaceFirst("\\.0$", "") : text);
  }

  /** Every value, by its section and key. Some name people. */
  Map<String, String> flatten() {
    Map<String, String> all = new LinkedHashMap<>();
    sections.forEach(
        (name, keys) ->
            keys.keySet()
                .forEach(
                    key ->
                        all.put(
                            (name + "." + key).replaceAll("[\\p{Cntrl}\\uFFFE\\uFFFF]", " "),
                            text(name, key))));
    return all;
  }
}
