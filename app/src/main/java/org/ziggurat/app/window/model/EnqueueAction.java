package org.ziggurat.app.window.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.application.Platform;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.OutputNames;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.queue.RememberedSettings;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** Queues items for conversion, asking first about any output that is already there. */
final class EnqueueAction {
  private static final int MOST_NAMED = 4;

  private final QueueModel queue;
  private final Messages messages;
  private final Background disk = new Background("outputs", Platform::runLater);

  /**
   * Where an item would write.
   *
   * @param output shared with no other item
   * @param spare a place where nothing is yet; the same as {@code output} if nothing is there
   * @param isUnfinished whether what is there was left by a stopped conversion
   */
  private record Target(QueueItem item, Location output, Location spare, boolean isUnfinished) {
    boolean exists() {
      return !output.equals(spare);
    }
  }

  EnqueueAction(QueueModel queue, Messages messages) {
    this.queue = queue;
    this.messages = messages;
  }

  void submit(List<QueueItem> items) {
    queue.jobs().tellOutputsApart();
    Map<QueueItem, Job> wanted = new LinkedHashMap<>();
    Set<Object> claimed = new HashSet<>();
    try {
      items.forEach(item -> wanted.put(item, item.entry().job()));
      queue.items().stream()
          .filter(item -> item.state().isQueued())
          .forEach(item -> claimed.add(keyOf(item.entry().output())));
    } catch (SettingsException e) {
      report(e);
      return;
    }
    disk.call(() -> targets(wanted, claimed), this::confirm, this::report);
  }

  /** A path where there is one, since on Windows paths that differ only in case are equal. */
  private static Object keyOf(Location output) {
    return output.isUrl() ? output : output.localPath().orElseThrow();
  }

  private void report(Throwable failure) {
    messages.report(Problem.of("the queue", failure));
  }

  /** Items that were given one name by hand must not overwrite each other's result. */
  private static List<Target> targets(Map<QueueItem, Job> wanted, Set<Object> claimed) {
    Map<QueueItem, Location> outputs = new HashMap<>();
    wanted.forEach(
        (item, job) ->
            outputs.put(
                item,
                OutputNames.free(new Location(job.output()), each -> !claimed.add(keyOf(each)))));
    List<Target> targets = new ArrayList<>();
    wanted.forEach(
        (item, job) -> {
          Location output = requireNonNull(outputs.get(item));
          Predicate<Location> exists = each -> Ziggurat.exists(each, job.settings());
          Location spare =
              exists.test(output)
                  ? OutputNames.free(output, exists.or(each -> !claimed.add(keyOf(each))))
                  : output;
          targets.add(
              new Target(
                  item,
                  output,
                  spare,
                  !spare.equals(output) && Ziggurat.isUnfinished(output, job.settings())));
        });
    return targets;
  }

  /** With either, the user has already said what to do with an existing output. */
  private static boolean hasOverwriteOrResume(Settings settings) {
    return !settings.equals(RememberedSettings.withoutOverwriteOrResume(settings));
  }

  private void confirm(List<Target> targets) {
    List<Target> taken =
        targets.stream()
            .filter(each -> each.exists() && !hasOverwriteOrResume(each.item().settings()))
            .toList();
    if (taken.isEmpty()) {
      enqueue(targets, Target::output, List.of());
      return;
    }
    List<Target> clear =
        targets.stream().filter(Predicate.not(Set.copyOf(taken)::contains)).toList();
    List<Action> answers = new ArrayList<>(List.of(Prompt.CANCEL));
    if (!clear.isEmpty()) {
      answers.add(new Action("Skip", () -> enqueue(clear, Target::output, List.of())));
    }
    answers.add(
        new Action(
            "Keep both",
            () ->
                enqueue(
                    targets,
                    each -> taken.contains(each) ? each.spare() : each.output(),
                    List.of())));
    if (taken.stream().anyMatch(Target::isUnfinished)) {
      answers.add(new Action("Resume", () -> resume(targets, taken)));
    }
    answers.add(new Action("Replace", () -> enqueue(targets, Target::output, taken)));
    String names =
        taken.stream()
            .limit(MOST_NAMED)
            .map(each -> each.output().toString())
            .collect(Collectors.joining("\n"));
    messages.ask(
        Prompt.warning(
            taken.size() == 1
                ? "Replace the existing output?"
                : "Replace " + taken.size() + " existing outputs?",
            names
                + (taken.size() > MOST_NAMED ? "\n…" : "")
                + (taken.stream().anyMatch(Target::isUnfinished)
                    ? "\n\nA conversion was stopped there. Resume keeps what it finished."
                    : "")
                + "\n\nAn earlier output is removed only once the new one is complete.",
            answers.toArray(Action[]::new)));
  }

  private void resume(List<Target> targets, List<Target> taken) {
    taken.stream()
        .map(Target::item)
        .filter(QueueItem::isReady)
        .forEach(item -> item.entry().setSettings(item.settings().with(Options.RESUME, true)));
    enqueue(targets, Target::output, List.of());
  }

  /** Refuses all of the targets if one's output would replace, or lie in, what another reads. */
  private void enqueue(
      List<Target> targets, Function<Target, Location> place, List<Target> replacing) {
    List<Job> jobs = new ArrayList<>();
    queue.items().stream()
        .filter(item -> item.state().isQueued())
        .forEach(item -> jobs.add(item.entry().job()));
    for (Target target : targets) {
      if (target.item().isReady()) {
        Job job = target.item().entry().job();
        jobs.add(new Job(job.input(), place.apply(target).toString(), job.settings()));
      }
    }
    disk.call(
        () -> {
          Ziggurat.checkBatch(jobs);
          return jobs;
        },
        _ -> enqueueChecked(targets, place, replacing),
        this::report);
  }

  private void enqueueChecked(
      List<Target> targets, Function<Target, Location> place, List<Target> replacing) {
    List<QueueEntry> entries = new ArrayList<>();
    for (Target target : targets) {
      QueueItem item = target.item();
      if (item.isReady()) {
        Location output = place.apply(target);
        if (!output.equals(item.entry().output())) {
          item.entry().setName(output.name());
          item.entry().setFolder(output.parent().text());
        }
        entries.add(item.entry());
      }
    }
    queue
        .jobs()
        .enqueue(
            entries,
            replacing.stream().map(target -> target.item().entry()).collect(Collectors.toSet()));
  }
}
