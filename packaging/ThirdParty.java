import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/**
 * Makes third-party.txt from the licence files of the libraries that the program's manifest names.
 * Usage, in the project's folder: {@code ThirdParty MAIN_JAR [--check]}.
 *
 * <p>A library's files are those in its jar. For what a jar leaves out, such as the terms of the
 * native code in it, the makers' files are in {@link #KEPT}, in a folder that begins the jar's
 * name.
 */
final class ThirdParty {
  private static final Path KEPT = Path.of("packaging/licences/libraries");
  private static final Path NOTICES =
      Path.of("app/src/main/resources/org/ziggurat/app/data/third-party.txt");
  private static final String LICENCE_FILE = "(?i).*(licen[cs]e|notice|copying)(\\.(txt|md))?";

  private static final String PREFACE =
      """
      Ziggurat is built on the work of others. Here are their licences and notices,
      each under the names of the libraries that it comes with.

      The terms of the Java runtime are in its legal folder. Its source is at
      https://github.com/openjdk/jdk25u, and JavaFX's at https://github.com/openjdk/jfx.
      Plug-ins, such as Bio-Formats, carry their own terms.

      This software is based in part on the work of the Independent JPEG Group.
      """;

  /** For each text, those whom it covers. Many libraries share one. */
  private final Map<String, Set<String>> holders = new LinkedHashMap<>();

  private ThirdParty() {}

  public static void main(String[] args) throws IOException {
    String notices = new ThirdParty().of(Path.of(args[0]));
    if (args.length == 1) {
      Files.writeString(NOTICES, notices);
    } else if (!notices.equals(Files.readString(NOTICES))) {
      fail(NOTICES + " is out of date; run 'java packaging/ThirdParty.java " + args[0] + "'.");
    }
  }

  private String of(Path main) throws IOException {
    // Without its version and platform, so that the result is the same on every system.
    Map<String, Set<Path>> libraries = new TreeMap<>();
    try (JarFile jar = new JarFile(main.toFile())) {
      for (String name : jar.getManifest().getMainAttributes().getValue("Class-Path").split(" ")) {
        Path file = main.resolveSibling(name);
        String library = file.getFileName().toString().replaceFirst("-\\d.*", "");
        libraries.computeIfAbsent(library, _ -> new TreeSet<>()).add(file);
      }
    }
    libraries.keySet().removeIf(library -> library.startsWith("ziggurat"));
    for (Map.Entry<String, Set<Path>> library : libraries.entrySet()) {
      if (addPacked(library.getKey(), library.getValue()) + addKept(library.getKey()) == 0) {
        fail("There is no licence in " + library.getValue() + "; put its makers' file in " + KEPT);
      }
    }
    StringBuilder notices = new StringBuilder(PREFACE);
    String rule = "=".repeat(78);
    holders.forEach(
        (text, names) ->
            notices.append(
                "\n%s\n%s\n%s\n\n%s\n".formatted(rule, String.join("\n", names), rule, text)));
    return notices.toString();
  }

  private int addPacked(String library, Set<Path> files) throws IOException {
    int added = 0;
    for (Path file : files) {
      try (JarFile jar = new JarFile(file.toFile())) {
        for (JarEntry entry : Collections.list(jar.entries())) {
          if (entry.getName().matches(LICENCE_FILE)) {
            try (InputStream text = jar.getInputStream(entry)) {
              add(library, text.readAllBytes());
              added++;
            }
          }
        }
      }
    }
    return added;
  }

  private int addKept(String library) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(KEPT)) {
      files =
          all.filter(Files::isRegularFile)
              .filter(file -> (library + "-").startsWith(file.getParent().getFileName() + "-"))
              // Windows orders paths without regard to case, and the others do not.
              .sorted(Comparator.comparing(file -> file.getFileName().toString()))
              .toList();
    }
    for (Path file : files) {
      String part = file.getFileName().toString().replace(".txt", "");
      add(library + " (" + part + ")", Files.readAllBytes(file));
    }
    return files.size();
  }

  private void add(String holder, byte[] text) {
    String lines =
        String.join("\n", new String(text, UTF_8).lines().map(String::stripTrailing).toList());
    holders.computeIfAbsent(lines.strip(), _ -> new TreeSet<>()).add(holder);
  }

  private static void fail(String message) {
    System.err.println(message);
    System.exit(1);
  }
}
