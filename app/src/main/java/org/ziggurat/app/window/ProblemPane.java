package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.Note;
import org.ziggurat.app.window.model.NumberText;
import org.ziggurat.app.window.model.PluginInstaller;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.plugin.Plugin;
import org.ziggurat.settings.ByteSize;
import org.ziggurat.viewer.Controls;

/** Says why the selected input cannot be opened, and offers what can be done. */
final class ProblemPane extends StackPane {
  private final MainModel model;
  private final Node remedies;

  ProblemPane(MainModel model) {
    this.model = model;
    remedies =
        Controls.shownWhen(
            model.setup().remediesProperty().map(all -> !all.isEmpty()),
            RemedyLinks.of("open-", model.setup()));
    getStyleClass().add("problem-pane");
    model.preview().selectedItem().problemProperty().subscribe(this::show);
  }

  private void show(@Nullable Problem problem) {
    getChildren().clear();
    if (problem != null) {
      Optional<QueueItem> table = model.selection().current().filter(_ -> problem.isTable());
      VBox card =
          table.isPresent()
              ? new DroppedTableCard(model, table.get())
              : problem
                  .missing()
                  .map(plugin -> offer(plugin, problem))
                  .orElseGet(() -> explain(problem));
      card.setMaxHeight(USE_PREF_SIZE);
      getChildren().add(card);
    }
  }

  private VBox explain(Problem problem) {
    HBox buttons =
        Widgets.row(
            Controls.button(
                "open-details", "Details", () -> model.messages().showDetails(problem)));
    model
        .selection()
        .current()
        .filter(item -> item.isReady())
        .map(
            item ->
                Controls.shownWhen(
                    item.looseFolderProperty(),
                    Controls.button(
                        "split-folder", "Add its files one by one", model::splitFolder)))
        .ifPresent(buttons.getChildren()::add);
    buttons
        .getChildren()
        .add(Controls.button("open-remove", "Remove from the list", model::removeSelected));
    return card(Note.Tone.WARNING, "This cannot be opened", sentence(problem), remedies, buttons);
  }

  private VBox offer(Plugin plugin, Problem problem) {
    PluginInstaller installer = model.installer();
    FlowPane choices =
        Controls.styled(
            new FlowPane(
                Controls.button("choose-jar", "Use a jar…", () -> installer.chooseJar(plugin)),
                Controls.button(
                    "choose-fiji",
                    "Use Fiji's or QuPath's…",
                    () -> installer.chooseFolder(plugin))),
            "flow");
    installer
        .release(plugin)
        .map(
            release ->
                Controls.button(
                    "download",
                    "Download (" + ByteSize.describe(release.bytes()) + ")",
                    () -> installer.download(plugin, release),
                    Styles.ACCENT))
        .ifPresent(choices.getChildren()::addFirst);
    ProgressBar bar = Widgets.bar("download-progress", "Download progress");
    bar.progressProperty().bind(installer.fractionProperty());
    Label percent =
        Widgets.sentence(
            "download-percent",
            installer.fractionProperty().map(n -> NumberText.percent(n.doubleValue())));
    percent.setMinWidth(USE_PREF_SIZE);
    HBox progress =
        Widgets.row(bar, percent, Controls.button("cancel-download", "Cancel", installer::cancel));
    Label licence = Controls.paragraph(plugin.licence(), "hint");
    licence.setId("licence");
    return card(
        Note.Tone.INFO,
        "Add " + plugin.title() + " to open this file",
        sentence(problem),
        licence,
        Controls.shownWhen(installer.busyProperty().not(), choices),
        Controls.shownWhen(installer.busyProperty(), progress),
        Widgets.sentence("install-error", installer.errorProperty(), Styles.DANGER));
  }

  private static Label sentence(Problem problem) {
    Label label = Controls.paragraph(problem.sentence());
    label.setId("open-problem");
    return label;
  }

  private static VBox card(Note.Tone tone, String title, Node... content) {

    VBox card = Widgets.column("card", content);
    card.getChildren()
        .addFirst(Widgets.row(Widgets.badge(tone), Controls.label(title, Styles.TITLE_4)));
    return card;
  }
}
