package org.ziggurat.app.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/**
 * The user's own system properties, such as a proxy or a trust store: one {@code -DNAME=VALUE} on
 * each line. The installed programs on Windows and macOS take no options for Java. It is not a
 * properties file, in which the backslashes of a Windows path would have to be doubled.
 */
public final class JavaOptionsFile {
  public static final String NAME = "java-options.txt";

  private JavaOptionsFile() {}

  /** Adds the properties that are not set yet, and returns a sentence for each unusable line. */
  public static List<String> apply(Path file, Properties properties) {
    if (!Files.exists(file)) {
      return List.of();
    }
    List<String> lines;
    try {
      lines = Files.readAllLines(file);
    } catch (IOException e) {
      return List.of("Cannot read " + file + "; check its permissions, and save it as UTF-8.");
    }
    List<String> problems = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).replace("\uFEFF", "").strip();
      int equals = line.indexOf('=');
      if (line.startsWith("-D") && equals > 2) {
        String value = line.substring(equals + 1).strip().replaceFirst("^\"(.*)\"$", "$1");
        properties.putIfAbsent(line.substring(2, equals).strip(), value);
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        problems.add("Line " + (i + 1) + " of " + file + " is ignored: it is not -DNAME=VALUE.");
      }
    }
    return problems;
  }
}
