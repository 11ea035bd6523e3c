package org.ziggurat.app.window.model;

import java.nio.file.Path;
import java.util.List;
import org.ziggurat.Locations;
import org.ziggurat.app.queue.JobQueue;
import org.ziggurat.app.window.model.QueueItem.State;

/** Tells of conversions that have ended, and offers what can be done next. */
public final class CompletionNotices {
  private final JobQueue queue;
  private final Selection selection;
  private final Preview preview;
  private final Messages messages;
  private final DesktopServices host;
  private int succeeded;
  private int failed;

  CompletionNotices(
      JobQueue queue,
      Selection selection,
      Preview preview,
      Messages messages,
      DesktopServices host) {
    this.queue = queue;
    this.selection = selection;
    this.preview = preview;
    this.messages = messages;
    this.host = host;
  }

  /** What can be done with an item now, most likely first. */
  public List<Action> actions(QueueItem item) {
    Action cancel = new Action("Cancel", () -> queue.cancel(item));
    Action change = new Action("Change settings", () -> queue.reopen(item));
    Action retry = new Action("Retry", () -> queue.retry(item));
    Action pause =
        queue.pausedProperty().get()
            ? new Action("Continue", () -> queue.pausedProperty().set(false))
            : new Action("Pause", () -> queue.pausedProperty().set(true));
    return switch (item.state()) {
      case READY, STOPPING -> List.of();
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
    host.notifyIfAway("Ziggurat", text);
    succeeded = 0;
    failed = 0;
  }

  private static Action verify(QueueItem item) {
    VerificationTask check = item.checkProperty().get();
    return check != null && check.verdictProperty().get() == VerificationTask.Verdict.PENDING
        ? new Action("Stop verifying", check::cancel)
        : new Action("Verify", item::verify);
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
    Path output = item.output();
    if (Locations.isUrl(output.toString())) {
      return new Action("Copy address", () -> host.copy(output.toString()));
    }
    return new Action("Show in folder", () -> host.reveal(output));
  }
}
