package org.ziggurat.storage;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.ziggurat.error.ZigguratException;

/**
 * Finds the keys that not every disk can hold. In Zarr a user's name for a column is a folder's
 * name, and the usual disks of macOS and Windows would write {@code cd4} over {@code CD4}.
 */
public final class UnportableNames {
  private static final Pattern DROPPED_BY_WINDOWS = Pattern.compile("[. ]+$");

  /** Each list has keys in one folder that some disk takes for one and the same. */
  private final List<List<String>> alike;

  private final List<String> notOnWindows;

  /** Takes keys with slashes, and every folder that they lead through. */
  public UnportableNames(Collection<String> keys) {
    Map<String, Set<String>> spellings = new TreeMap<>();
    for (String key : keys) {
      for (int end = key.length(); end > 0; end = key.lastIndexOf('/', end - 1)) {
        String path = key.substring(0, end);
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        spellings.computeIfAbsent(folder + folded(nameOf(path)), _ -> new TreeSet<>()).add(path);
      }
    }
    alike = spellings.values().stream().filter(same -> same.size() > 1).map(List::copyOf).toList();
    notOnWindows =
        spellings.values().stream()
            .flatMap(Set::stream)
            .filter(key -> !FileRules.WINDOWS.allows(nameOf(key)))
            .toList();
  }

  /** The keys that differ from another only in case, in how an accent is encoded, or by a dot. */
  public List<List<String>> alike() {
    return alike;
  }

  /** Sentences on what would be lost if the folder were copied to another kind of disk. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (!alike.isEmpty()) {
      notes.add(
          quoted(alike.getFirst())
              + " are one name to the usual disks of macOS and Windows"
              + others(alike)
              + ", so a Zarr folder cannot be kept there; H5AD can.");
    }
    if (!notOnWindows.isEmpty()) {
      notes.add(
          "Windows cannot name a folder "
              + quoted(notOnWindows.subList(0, 1))
              + others(notOnWindows)
              + ", so a Zarr folder cannot be kept there; H5AD can.");
    }
    return notes;
  }

  /**
   * Refuses an output whose disk cannot hold every key. Only the disk knows its rules, so doubtful
   * names are tried in a temporary folder.
   *
   * @param output need not exist yet
   */
  public void requireHeldAt(Path output) {
    requireHeld(output, FileRules.HERE, names -> holds(output, names));
  }

  /** As {@link #requireHeldAt}, asking {@code holds} whether one folder can hold some names. */
  void requireHeld(Path output, FileRules rules, Predicate<List<String>> holds) {
    for (String key : notOnWindows) {
      if (!rules.allows(nameOf(key)) || !holds.test(List.of(nameOf(key)))) {
        throw refusal(output, "cannot name a folder " + quoted(List.of(key)));
      }
    }
    for (List<String> keys : alike) {
      if (!holds.test(keys.stream().map(UnportableNames::nameOf).toList())) {
        throw refusal(output, "cannot tell apart " + quoted(keys));
      }
    }
  }

  private static boolean holds(Path output, List<String> names) {
    Path existing = output.toAbsolutePath();
    while (!Files.isDirectory(existing)) {
      existing = Objects.requireNonNull(existing.getParent());
    }
    try {
      Path trial = Files.createTempDirectory(existing, ".ziggurat-names");
      try {
        for (String name : names) {
          Files.createDirectory(trial.resolve(name));
        }
        // FAT takes a name with a dot at its end, but lists it without.
        return Folders.list(trial).stream()
            .map(made -> composed(made.getFileName().toString()))
            .toList()
            .containsAll(names.stream().map(UnportableNames::composed).toList());
      } catch (FileSystemException | InvalidPathException _) {
        return false;
      } finally {
        Folders.delete(trial);
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable(output, e);
    }
  }

  private static ZigguratException refusal(Path output, String predicate) {
    return new ZigguratException(
        "The disk of "
            + output
            + " "
            + predicate
            + "; rename in the source, choose another disk, or write a table as H5AD.");
  }

  private static String nameOf(String key) {
    return key.substring(key.lastIndexOf('/') + 1);
  }

  private static String composed(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  /** By way of upper case, which also joins the micro sign with the Greek mu. */
  private static String folded(String name) {
    String folded = composed(name).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    return DROPPED_BY_WINDOWS.matcher(folded).replaceFirst("");
  }

  private static String quoted(List<String> keys) {
    return "\"" + String.join("\" and \"", keys) + "\"";
  }

  private static String others(List<?> cases) {
    return cases.size() == 1 ? "" : " (one of " + cases.size() + " such cases)";
  }
}
