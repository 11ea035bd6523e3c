package org.ziggurat.app.window.model;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.JobQueue;
import org.ziggurat.app.queue.OutputNames;
import org.ziggurat.app.queue.RememberedSettings;
import org.ziggurat.error.SettingsException;
import org.ziggurat.settings.Settings;

/** Lines items up for conversion, asking first about any output that is already there. */
final class EnqueueAction {
  private static final int MOST_NAMED = 4;

  private final JobQueue queue;
  private final Messages messages;
  private final Background disk = new Background("outputs");

  /**
   * Where an item would write.
   *
   * @param output shared with no other item
   * @param spare a place where nothing is yet; the same as {@code output} if nothing is there
   */
  private record Target(QueueItem item, Path output, Path spare) {
    boolean exists() {
      return !output.equals(spare);
    }
  }

  EnqueueAction(JobQueue queue, Messages messages) {
    this.queue = queue;
    this.messages = messages;
  }

  void submit(List<QueueItem> items) {
    Map<QueueItem, Path> wanted = new LinkedHashMap<>();
    Set<Path> claimed = new HashSet<>();
    try {
      items.forEach(item -> wanted.put(item, item.output()));
      queue.items().stream()
          .filter(item -> item.state().isQueued())
          .forEach(item -> claimed.add(item.output()));
    } catch (SettingsException e) {
      messages.report(Problem.of("the queue", e));
      return;
    }
    disk.call(
        () -> targets(wanted, claimed),
        this::confirm,
        failure -> messages.report(Problem.of("the queue", failure)));
  }

  /** Two inputs of one name, from different folders, must not overwrite each other's result. */
  private static List<Target> targets(Map<QueueItem, Path> wanted, Set<Path> claimed) {
    Map<QueueItem, Path> outputs = new LinkedHashMap<>();
    wanted.forEach(
        (item, path) -> outputs.put(item, OutputNames.free(path, each -> !claimed.add(each))));
    List<Target> targets = new ArrayList<>();
    outputs.forEach(
        (item, path) -> {
          Path spare =
              exists(path)
                  ? OutputNames.free(path, each -> exists(each) || !claimed.add(each))
                  : path;
          targets.add(new Target(item, path, spare));
        });
    return targets;
  }

  private static boolean exists(Path path) {
    return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
  }

  /** Whether the user has already said, under Advanced, what to do with an existing output. */
  private static boolean hasConsent(Settings settings) {
    return !settings.equals(RememberedSettings.withoutConsent(settings));
  }

  private void confirm(List<Target> targets) {
    List<Target> taken =
        targets.stream()
            .filter(each -> each.exists() && !hasConsent(each.item().settings()))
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
                + "\n\nAn earlier output is removed only once the new one is complete.",
            answers.toArray(Action[]::new)));
  }

  /** Refuses all of the targets if one's output would replace, or lie in, what another reads. */
  private void enqueue(List<Target> targets, Function<Target, Path> place, List<Target> replacing) {
    List<Job> jobs = new ArrayList<>();
    queue.items().stream()
        .filter(item -> item.state().isQueued())
        .forEach(item -> jobs.add(item.job()));
    for (Target target : targets) {
      if (target.item().state() == QueueItem.State.READY) {
        Job job = target.item().job();
        jobs.add(new Job(job.input(), place.apply(target).toString(), job.settings()));
      }
    }
    disk.call(
        () -> {
          Ziggurat.checkBatch(jobs);
          return jobs;
        },
        _ -> enqueueChecked(targets, place, replacing),
        failure -> messages.report(Problem.of("the queue", failure)));
  }

  private void enqueueChecked(
      List<Target> targets, Function<Target, Path> place, List<Target> replacing) {
    List<QueueItem> items = new ArrayList<>();
    for (Target target : targets) {
      QueueItem item = target.item();
      if (item.state() == QueueItem.State.READY) {
        Path output = place.apply(target);
        if (!output.equals(item.output())) {
          item.nameProperty().set(String.valueOf(output.getFileName()));
          item.folderProperty().set(String.valueOf(output.getParent()));
        }
        items.add(item);
      }
    }
    queue.enqueue(items, replacing.stream().map(Target::item).collect(Collectors.toSet()));
  }
}
