package org.ziggurat.app.watch;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.ziggurat.InputSearch;
import org.ziggurat.app.watch.SeenFolder.SeenFile;
import org.ziggurat.image.FoundInput;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** One search for settled inputs, in those folders of a tree that have changed since the last. */
final class TreeSearch {
  private final FolderTree tree;
  private final Settings settings;
  private final Predicate<String> isRecorded;
  private final Predicate<SeenFile> mayAwaitMembers;
  private final BooleanSupplier isStopped;

  /** The files and whole folders that belong to a known input, and so need not be opened. */
  private final Set<String> claimed;

  private final Map<String, FoundKeys> found = new LinkedHashMap<>();

  /** The keys of the files that sets lack. The first member to name one stands for its set. */
  private final Set<String> missed = new HashSet<>();

  private record FoundKeys(
      String key, List<String> members, FoundInput.Condition condition, Optional<String> missing) {}

  /**
   * A search that has not begun.
   *
   * @param isRecorded whether a key has been the input of a job
   * @param mayAwaitMembers whether a file that does not open is so new that the rest of its set may
   *     be on its way
   */
  TreeSearch(
      FolderTree tree,
      Settings settings,
      Set<String> claimed,
      Predicate<String> isRecorded,
      Predicate<SeenFile> mayAwaitMembers,
      BooleanSupplier isStopped) {
    this.tree = tree;
    this.settings = settings;
    this.claimed = claimed;
    this.isRecorded = isRecorded;
    this.mayAwaitMembers = mayAwaitMembers;
    this.isStopped = isStopped;
  }

  /** The settled inputs that hold something unclaimed, by name. */
  List<ReadyInput> run() {
    searchEntries(tree.top, "");
    // A file that opens by itself may yet be a part of one that comes later, such as its header.
    for (FoundKeys input : List.copyOf(found.values())) {
      if (found.containsKey(input.key)) {
        input.members.stream().filter(key -> !key.equals(input.key)).forEach(found::remove);
      }
    }
    List<ReadyInput> ready = new ArrayList<>();
    for (FoundKeys input : found.values()) {
      if (tree.isSettled(input.key) && input.members.stream().allMatch(tree::isSettled)) {
        long fingerprint = tree.fingerprint(input.members).orElseThrow();
        ready.add(new ReadyInput(input.key, input.members, fingerprint, input.condition));
      } else if (!input.members.stream().allMatch(key -> key.startsWith(folderOf(input.key)))) {
        tree.searchAgain(input.key); // Its folder does not change when such a member settles.
      }
    }
    return ready;
  }

  private static String folderOf(String key) {
    return key.substring(0, key.lastIndexOf('/') + 1);
  }

  /** Returns whether nothing is left to find in the folder until it changes. */
  private boolean search(SeenFolder folder, String key) {
    if (!folder.needsSearch() || claimed.contains(key)) {
      return true;
    }
    Path path = tree.pathOf(key);
    boolean isWhole = InputSearch.isWholeFolder(path, settings);
    boolean hasNews =
        settings.has(Options.PATTERN)
            || folder.files.entrySet().stream()
                .anyMatch(file -> isUnknown(key + "/", file.getKey(), file.getValue()));
    if (isWhole ? folder.isSettled : hasNews) {
      InputSearch.ofFolder(path, settings).map(this::keysOf).ifPresent(this::add);
    }
    if (isWhole) {
      folder.searchedOutline = OptionalLong.of(folder.outline);
      return true;
    }
    return searchEntries(folder, key + "/");
  }

  private boolean searchEntries(SeenFolder folder, String prefix) {
    boolean isDone = true;
    List<String> unknown =
        folder.files.entrySet().stream()
            .filter(file -> isUnknown(prefix, file.getKey(), file.getValue()))
            .map(Map.Entry::getKey)
            .sorted()
            .toList();
    for (String name : unknown) {
      SeenFile file = requireNonNull(folder.files.get(name));
      if (file.isSettled && !claimed.contains(prefix + name) && !isStopped.getAsBoolean()) {
        isDone &= examine(prefix + name, file, folder.isSettled);
      }
    }
    for (Map.Entry<String, SeenFolder> inner : new TreeMap<>(folder.folders).entrySet()) {
      if (InputSearch.mayBeInput(inner.getKey()) && !isStopped.getAsBoolean()) {
        isDone &= search(inner.getValue(), prefix + inner.getKey());
      }
    }
    folder.searchedOutline = isDone ? OptionalLong.of(folder.outline) : OptionalLong.empty();
    return isDone;
  }

  private boolean isUnknown(String prefix, String name, SeenFile file) {
    return !file.isNoImage && !claimed.contains(prefix + name) && InputSearch.mayBeInput(name);
  }

  /** Returns false if the file is to be looked at again. */
  private boolean examine(String key, SeenFile file, boolean isFolderSettled) {
    FoundKeys input = open(key).orElse(null);
    if (input == null) {
      file.isNoImage = true;
      return true;
    }
    if (input.missing.isPresent() && !missed.add(folderOf(key) + input.missing.get())) {
      return true;
    }
    if (input.condition != FoundInput.Condition.OPENS
        && !isFolderSettled
        && mayAwaitMembers.test(file)) {
      claimed.addAll(input.members);
      return false;
    }
    // A set that has grown keeps the member by which it was converted, and so its output.
    add(
        input.members.stream()
            .filter(
                member -> !member.equals(key) && !isRecorded.test(key) && isRecorded.test(member))
            .flatMap(member -> open(member).stream())
            .filter(earlier -> new HashSet<>(earlier.members).containsAll(input.members))
            .findFirst()
            .orElse(input));
    return true;
  }

  private Optional<FoundKeys> open(String key) {
    return InputSearch.ofFile(tree.pathOf(key), settings).map(this::keysOf);
  }

  private FoundKeys keysOf(FoundInput input) {
    return new FoundKeys(
        tree.keyOf(input.path()).orElseThrow(),
        input.members().stream().flatMap(path -> tree.keyOf(path).stream()).sorted().toList(),
        input.condition(),
        input.missing());
  }

  private void add(FoundKeys input) {
    found.put(input.key, input);
    claimed.addAll(input.members);
  }
}
