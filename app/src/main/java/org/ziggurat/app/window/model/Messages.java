package org.ziggurat.app.window.model;

import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.data.Problem;

/** The open prompt and the latest notice. */
public final class Messages {
  private final DesktopServices desktop;
  private final ObjectProperty<@Nullable Prompt> prompt = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();

  /** A message that needs no answer. */
  public record Notice(Note note, List<Action> actions) {}

  Messages(DesktopServices desktop) {
    this.desktop = desktop;
  }

  /** The open question, or null. */
  public ReadOnlyObjectProperty<@Nullable Prompt> promptProperty() {
    return prompt;
  }

  /** The latest notice, or null once it has been dismissed. */
  public ObjectProperty<@Nullable Notice> noticeProperty() {
    return notice;
  }

  /** Closes the open question with one of its answers. */
  public void answer(Action answer) {
    prompt.set(null);
    answer.effect().run();
  }

  public void showDetails(Problem problem) {
    String report = problem.sentence() + "\n\n" + problem.details();
    ask(
        Prompt.showing(
            "Details",
            problem.sentence(),
            problem.details(),
            new Action("Copy", () -> desktop.copy(report))));
  }

  /** Announces a failure that belongs to no entry of the queue. */
  public void report(Problem problem) {
    tell(Note.Tone.DANGER, problem.sentence(), new Action("Details", () -> showDetails(problem)));
  }

  void ask(Prompt question) {
    prompt.set(question);
  }

  void tell(Note.Tone tone, String text, Action... actions) {
    notice.set(new Notice(new Note(tone, text), List.of(actions)));
  }
}
