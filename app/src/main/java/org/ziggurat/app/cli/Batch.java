package org.ziggurat.app.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ziggurat.Job;
import org.ziggurat.Tables;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Settings;

/**
 * The jobs that {@code convert}'s paths ask for.
 *
 * @param intoFolder whether the last path is a folder for the outputs, as it is with several inputs
 *     or a glob, even one that matches a single file
 */
record Batch(List<Job> jobs, boolean intoFolder) {
  static Batch of(List<String> paths, Settings settings) {
    List<String> given = paths.subList(0, paths.size() - 1);
    String output = paths.getLast();
    if (given.size() == 1 && !isGlob(given.getFirst())) {
      return new Batch(List.of(new Job(given.getFirst(), output, settings)), false);
    }
    Location folder = new Location(output);
    if (folder
        .localPath()
        .filter(path -> Files.exists(path) && !Files.isDirectory(path))
        .isPresent()) {
      throw new SettingsException(
          "With several inputs the last path is the folder for their outputs, but "
              + output
              + " is a file.");
    }
    Set<String> inputs = new LinkedHashSet<>();
    given.forEach(input -> inputs.addAll(isGlob(input) ? expand(input) : List.of(input)));
    List<Job> jobs = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (String input : inputs) {
      String usual =
          Tables.outputName(input, settings).orElseGet(() -> Ziggurat.outputName(input, settings));
      String name = usual;
      for (int copy = 2; !taken.add(folded(name)); copy++) {
        name = usual.replaceFirst("(\\.ome)?(\\.\\w+)?$", "-" + copy + "$0");
      }
      jobs.add(new Job(input, folder.child(name).text(), settings));
    }
    Ziggurat.checkBatch(jobs, output);
    return new Batch(jobs, true);
  }

  /** Windows and macOS ignore case, and macOS whether an accent is a character of its own. */
  private static String folded(String name) {
    return Normalizer.normalize(name.toUpperCase(Locale.ROOT), Normalizer.Form.NFD);
  }

  /** Windows shells do not expand globs. The name of a file that exists is never a glob. */
  private static boolean isGlob(String input) {
    if (!input.contains("*") && !input.contains("?")) {
      return false;
    }
    return !new File(input).exists() && !input.contains("://");
  }

  /** Matches {@code *} and {@code ?} in any part of a path. Hidden files need a leading dot. */
  private static List<String> expand(String glob) {
    String[] parts = glob.split(File.separatorChar == '\\' ? "[/\\\\]" : "/", -1);
    List<String> matches = List.of("");
    for (int i = 0; i < parts.length; i++) {
      List<String> deeper = new ArrayList<>();
      for (String folder : matches) {
        for (String name : namesIn(folder, parts[i])) {
          deeper.add(folder + name + (i + 1 < parts.length ? "/" : ""));
        }
      }
      matches = deeper;
    }
    matches = matches.stream().filter(Batch::exists).toList();
    if (matches.isEmpty()) {
      throw new ZigguratException("No file matches " + glob + "; check the pattern.");
    }
    return matches;
  }

  /** A broken link counts, so that its job fails and it is not silently skipped. */
  private static boolean exists(String match) {
    if (new File(match).exists() || Files.exists(Path.of(match), NOFOLLOW_LINKS)) {
      return true;
    }
    if (match.indexOf('\uFFFD') >= 0) {
      throw new ZigguratException(
          match + " matches, but its name is not in this system's character set; rename it.");
    }
    return false;
  }

  private static List<String> namesIn(String folder, String part) {
    if (!part.contains("*") && !part.contains("?")) {
      return List.of(part);
    }
    Pattern pattern =
        Pattern.compile(
            Pattern.quote(part).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"), Pattern.DOTALL);
    File parent = new File(folder.isEmpty() ? "." : folder);
    String[] names = parent.list();
    if (names == null && !parent.isFile() && exists(parent.getPath())) {
      throw new ZigguratException(
          "Cannot list " + parent + " for the pattern " + part + "; check its permissions.");
    }
    return Stream.of(names == null ? new String[0] : names)
        .filter(
            name ->
                pattern.matcher(name).matches() && (!name.startsWith(".") || part.startsWith(".")))
        .sorted()
        .toList();
  }
}
