package org.ziggurat.app.watch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.ziggurat.image.FoundInput;

/** The settled inputs that need a job, in the order in which they were found. */
final class Backlog {
  /** For how many settling times a file that does not open waits while its neighbours change. */
  private static final int PATIENCE = 5;

  /** After how many settling times the files that did not open are looked at again. */
  private static final int REOPENING = 10;

  private final WatchSettings settings;
  private final FolderTree tree;
  private final WatchState state;
  private final LongSupplier clock;
  private final SequencedMap<String, ReadyInput> waiting = new LinkedHashMap<>();

  /** The inputs whose jobs were given up. They get no other until they change, or a restart. */
  private final Map<String, ReadyInput> cancelled = new HashMap<>();

  /** When each recorded input was first missed. A program may delete a file to save it again. */
  private final Map<String, Long> missedNanos = new HashMap<>();

  private long reopenedNanos;

  Backlog(WatchSettings settings, FolderTree tree, WatchState state, LongSupplier clock) {
    this.settings = settings;
    this.tree = tree;
    this.state = state;
    this.clock = clock;
    reopenedNanos = clock.getAsLong();
  }

  /** Takes in the tree's last scan. This costs nothing if no file has come, gone or settled. */
  void update(BooleanSupplier isStopped) {
    reopenUnreadable();
    if (!tree.top.needsSearch() && missedNanos.isEmpty()) {
      return;
    }
    Set<String> claimed = new HashSet<>();
    for (Map<String, ReadyInput> inputs : List.of(waiting, cancelled)) {
      inputs.values().stream().filter(input -> !input.isCurrentIn(tree)).forEach(this::findAgain);
      inputs.values().removeIf(input -> !input.isCurrentIn(tree));
      inputs.values().forEach(input -> claimed.addAll(input.members()));
    }
    List<InputRecord> changed = new ArrayList<>();
    for (InputRecord record : state.all()) {
      boolean isCurrent = record.input().isCurrentIn(tree);
      if (isCurrent && record.status() == InputRecord.Status.VERIFIED) {
        claimed.addAll(record.input().members());
      }
      if (!isCurrent) {
        findAgain(record.input());
      }
      boolean isRemoved = isRemoved(record, isCurrent);
      if (isRemoved != record.wasRemoved()) {
        changed.add(record.withRemoved(isRemoved));
      }
    }
    state.put(changed);
    long patienceNanos = PATIENCE * settings.settle().toNanos();
    add(
        new TreeSearch(
                tree,
                settings.conversion(),
                claimed,
                key -> state.get(key).isPresent(),
                file -> clock.getAsLong() - file.sinceNanos < patienceNanos,
                isStopped)
            .run());
  }

  /** Ending a lock, or granting a permission, changes neither a file's size nor its date. */
  private void reopenUnreadable() {
    long now = clock.getAsLong();
    if (now - reopenedNanos < REOPENING * settings.settle().toNanos()) {
      return;
    }
    reopenedNanos = now;
    state.all().stream()
        .map(InputRecord::input)
        .filter(input -> input.condition() == FoundInput.Condition.UNREADABLE)
        .filter(input -> input.isCurrentIn(tree))
        .forEach(input -> tree.searchAgain(input.key()));
  }

  /** A search goes only through folders that have changed, which the input's own may not have. */
  private void findAgain(ReadyInput changed) {
    if (TreeSearch.reachesOutside(changed.key(), changed.members()) && tree.has(changed.key())) {
      tree.searchAgain(changed.key());
    }
  }

  /** Whether an input, or a member of it, has been away for so long that it was not just saved. */
  private boolean isRemoved(InputRecord record, boolean isCurrent) {
    String key = record.input().key();
    if (isCurrent || record.wasRemoved()) {
      missedNanos.remove(key);
      return !isCurrent;
    }
    long now = clock.getAsLong();
    // One that is back counts as away until now, since a long job may have left no look between.
    Long since =
        record.input().members().stream().allMatch(tree::has)
            ? missedNanos.remove(key)
            : missedNanos.computeIfAbsent(key, _ -> now);
    return since != null && now - since >= settings.settle().toNanos();
  }

  /** A job that was stopped goes last, so that one which crashes the process holds up no other. */
  private void add(List<ReadyInput> found) {
    List<ReadyInput> stopped = new ArrayList<>();
    for (ReadyInput input : found) {
      InputRecord record = state.get(input.key()).orElse(null);
      input.members().forEach(waiting::remove);
      if (record != null && record.status() == InputRecord.Status.STARTED) {
        stopped.add(input);
      } else if (record == null || !record.settles(input, WatchJob.digestOf(settings))) {
        waiting.put(input.key(), input);
      }
    }
    stopped.forEach(input -> waiting.put(input.key(), input));
  }

  Optional<ReadyInput> first() {
    return Optional.ofNullable(waiting.firstEntry()).map(Map.Entry::getValue);
  }

  /** Takes out an input whose job has ended. */
  void remove(ReadyInput input) {
    waiting.remove(input.key());
  }

  /** Takes out an input that has changed, and will be found again once it has settled. */
  void postpone(ReadyInput input) {
    remove(input);
    tree.searchAgain(input.key());
  }

  void cancel(ReadyInput input) {
    remove(input);
    cancelled.put(input.key(), input);
  }
}
