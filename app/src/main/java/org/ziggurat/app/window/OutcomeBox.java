package org.ziggurat.app.window;

import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.window.model.Messages;
import org.ziggurat.app.window.model.Note;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.app.window.model.VerificationTask;
import org.ziggurat.viewer.Controls;

/** Why a job failed, or how the verification of its output stands. */
final class OutcomeBox extends VBox {
  private final Messages messages;

  OutcomeBox(Messages messages) {
    this.messages = messages;
  }

  void show(QueueItem item) {
    Optional<Node> content =
        item.entry()
            .problem()
            .map(this::failure)
            .or(() -> item.verification().flatMap(this::verdict));
    getChildren().setAll(content.stream().toList());
    Controls.setShown(this, content.isPresent());
  }

  private Optional<Node> verdict(VerificationTask verification) {
    return switch (verification.verdictProperty().get()) {
      case PENDING -> {
        ProgressBar bar = Widgets.bar("check-progress", "Verification progress");
        bar.progressProperty().bind(verification.fractionProperty());
        yield Optional.of(
            Widgets.callout(
                Note.Tone.INFO,
                sentence(
                    "Comparing every level with the "
                        + (verification.hasSource() ? "source…" : "receipt…")),
                bar));
      }
      case PASSED ->
          Optional.of(Widgets.callout(Note.Tone.SUCCESS, sentence(verification.summary())));
      case FAILED -> verification.problem().map(this::failure);
      case CANCELLED -> Optional.empty();
    };
  }

  private Node failure(Problem problem) {
    Button details = Widgets.link("details", "Details", () -> messages.showDetails(problem));
    return Widgets.callout(Note.Tone.DANGER, sentence(problem.sentence()), details);
  }

  private static Label sentence(String text) {
    return Controls.named("outcome", text, Controls.paragraph(text));
  }
}
