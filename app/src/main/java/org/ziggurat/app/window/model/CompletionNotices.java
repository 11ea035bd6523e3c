package org.ziggurat.app.window.model;

import java.util.List;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.image.Location;

/** Announces conversions that have ended, and offers what can be done next. */
public final class CompletionNotices {
  private final QueueModel queue;
  private final Selection selection;
  private final Preview preview;
  private final Messages messages;
  private final DesktopServices desktop;
  private int succeeded;
  private int failed;

  CompletionNotices(
      QueueModel queue,
      Selection selection,
      Preview preview,
      Messages messages,
      DesktopServices desktop) {
    this.queue = queue;
    this.selection = selection;
    this.preview = preview;
    this.messages = messages;
    this.desktop = desktop;
  }

  /** What can be done with an item now, most likely first. */
  public List<Action> actions(QueueItem item) {
    Action cancel = new Action("Cancel", () -> queue.jobs().cancel(item.entry()));
    Action change = new Action("Change settings", () -> queue.jobs().reopen(item.entry()));
    Action retry = new Action("Retry", () -> queue.jobs().retry(item.entry()));
    Action pause =
        queue.pausedProperty().get()
            ? new Action("Continue", () -> queue.pausedProperty().set(false))
            : new Action("Pause", () -> queue.pausedProperty().set(true));
    return switch (item.state()) {
      case READY ->
          item.isOpenedOutput() ? List.of(verify(item), verifyAgainstSource(item)) : List.of();
      case STOPPING -> List.of();
      case WAITING -> queue.pausedProperty().get() ? List.of(pause, cancel) : List.of(cancel);
      case RUNNING, PAUSED -> List.of(pause, cancel);
      case DONE -> List.of(viewResult(item), showInFolder(item), verify(item), change);
      case FAILED, CANCELLED -> List.of(retry, change);
    };
  }

  /** A batch is announced once, when its last item ends. */
  void announce(QueueItem item) {
    boolean done = item.state() == State.DONE;
    succeeded += done ? 1 : 0;
    failed += done ? 0 : 1;
    if (queue.items().stream().anyMatch(each -> each.state().isQueued())) {
      return;
    }
    String text =
        succeeded + failed == 1
            ? item.title() + (done ? " is converted." : " could not be converted.")
            : NumberText.count(succeeded, "image")
                + " converted"
                + (failed > 0 ? ", " + failed + " failed." : ".");
    if (failed == 0) {
      messages.tell(Note.Tone.SUCCESS, text, viewResult(item), showInFolder(item));
    } else {
      Action show =
          new Action(
              "Show why",
              () ->
                  queue.inState(State.FAILED).reversed().stream()
                      .findFirst()
                      .ifPresent(selection::select));
      messages.tell(Note.Tone.DANGER, text, show);
    }
    desktop.notifyIfAway("Ziggurat", text);
    succeeded = 0;
    failed = 0;
  }

  private static Action verify(QueueItem item) {
    return item.verification()
        .filter(task -> task.verdictProperty().get() == VerificationTask.Verdict.PENDING)
        .map(task -> new Action("Stop verifying", task::cancel))
        .orElseGet(() -> new Action("Verify", item::verify));
  }

  private Action verifyAgainstSource(QueueItem item) {
    String name = item.receiptsProperty().get().getFirst().sourceName();
    return new Action(
        "Verify against the source…",
        () -> SourcePrompt.ask(item.entry().input(), name, messages, desktop, item::verifyAgainst));
  }

  private Action viewResult(QueueItem item) {
    return new Action(
        "View result",
        () -> {
          if (item.state() == State.DONE && queue.items().contains(item)) {
            selection.select(item);
            preview.setMode(Preview.Mode.RESULT);
          }
        });
  }

  private Action showInFolder(QueueItem item) {
    Location output = item.entry().output();
    return output
        .localPath()
        .map(path -> new Action("Show in folder", () -> desktop.reveal(path)))
        .orElseGet(() -> new Action("Copy address", () -> desktop.copy(output.toString())));
  }
}
