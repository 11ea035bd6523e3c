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

/** The settled inputs that need a job, in the order in which they were found. */
final class Backlog {
  /** For how many settling times a file that does not open waits while its neighbours change. */
  private static final int PATIENCE = 5;

  private final WatchSettings settings;
  private final FolderTree tree;
  private final WatchState state;
  private final LongSupplier clock;
  private final SequencedMap<String, ReadyInput> waiting = new LinkedHashMap<>();

  /** The inputs that the user has cancelled. They get no job until they change, or a restart. */
  private final Map<String, ReadyInput> cancelled = new HashMap<>();

  /** When each recorded input was first missed. A program may delete a file to save it again. */
  private final Map<String, Long> missedNanos = new HashMap<>();

  Backlog(WatchSettings settings, FolderTree tree, WatchState state, LongSupplier clock) {
    this.settings = settings;
    this.tree = tree;
    this.state = state;
    this.clock = clock;
  }

  /** Takes in the tree's last scan. This costs nothing if no file has come, gone or settled. */
  void update(BooleanSupplier isStopped) {
    if (!tree.top.needsSearch() && missedNanos.isEmpty()) {
      return;
    }
    Set<String> claimed = new HashSet<>();
    for (Map<String, ReadyInput> inputs : List.of(waiting, cancelled)) {
      inputs.values().removeIf(input -> !input.isCurrentIn(tree));
      inputs.values().forEach(input -> claimed.addAll(input.members()));
    }
    List<InputRecord> changed = new ArrayList<>();
    for (InputRecord record : state.all()) {
      boolean isCurrent = record.input().isCurrentIn(tree);
      if (isCurrent && record.status() == InputRecord.Status.VERIFIED) {
        claimed.addAll(record.input().members());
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

  /** Whether an input, or a member of it, has been away for so long that it was not just saved. */
  private boolean isRemoved(InputRecord record, boolean isCurrent) {
    String key = record.input().key();
    if (isCurrent || record.wasRemoved() || record.input().members().stream().allMatch(tree::has)) {
      missedNanos.remove(key);
      return record.wasRemoved() && !isCurrent;
    }
    long now = clock.getAsLong();
    return now - missedNanos.computeIfAbsent(key, _ -> now) >= settings.settle().toNanos();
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
