package org.ziggurat.app.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ziggurat.Job;
import org.ziggurat.Tables;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.queue.OutputNames;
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
    names(inputs, folder, settings)
        .forEach(
            (input, name) -> {
              Location free =
                  OutputNames.free(
                      folder.child(name), each -> !taken.add(OutputNames.folded(each.name())));
              // The folder stays as it was typed, since messages and the report repeat it.
              jobs.add(new Job(input, folder.child(free.name()).text(), settings));
            });
    Ziggurat.checkBatch(jobs, output);
    return new Batch(jobs, true);
  }

  /** The name of each input's output, in order. Inputs of one name are told apart. */
  private static Map<String, String> names(Set<String> inputs, Location folder, Settings settings) {
    Map<String, String> names = new LinkedHashMap<>();
    for (String input : inputs) {
      names.put(
          input,
          Tables.outputName(input, settings).orElseGet(() -> Ziggurat.outputName(input, settings)));
    }
    Map<String, List<String>> byName = new HashMap<>();
    names.forEach(
        (input, name) ->
            byName.computeIfAbsent(OutputNames.folded(name), _ -> new ArrayList<>()).add(input));
    for (List<String> alike : byName.values()) {
      if (alike.size() == 1
          || holdsAnInput(
              folder.child(requireNonNull(names.get(alike.getFirst()))), alike, settings)) {
        continue;
      }
      OutputNames.distinctStems(alike.stream().map(Location::new).collect(Collectors.toSet()))
          .forEach(
              (input, stem) ->
                  names.computeIfPresent(
                      input.text(), (_, name) -> OutputNames.withStem(name, input, stem)));
    }
    return names;
  }

  /** An earlier output among the inputs is a mistake to refuse, which a new name would hide. */
  private static boolean holdsAnInput(Location output, List<String> inputs, Settings settings) {
    Job job = new Job(inputs.getFirst(), output.text(), settings);
    return inputs.stream()
        .flatMap(input -> new Location(input).localPath().stream())
        .anyMatch(file -> Ziggurat.isPartOfOutput(file, job));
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
