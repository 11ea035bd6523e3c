package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.util.function.Predicate;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.DoubleBinding;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.ziggurat.app.window.model.BatchResults;
import org.ziggurat.app.window.model.BatchSummary;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.app.window.model.Selection;
import org.ziggurat.viewer.Controls;

/**
 * The bottom of the window: the table of inputs, under its summary and what acts on all of them.
 */
final class BatchPane extends VBox {
  /** Of the bar and the table's headings. */
  private static final double HEAD_HEIGHT = 68;

  static final double LEAST_HEIGHT = HEAD_HEIGHT + BatchTable.ROW_HEIGHT;

  private static final int MOST_USUAL_ROWS = 5;

  private final MainModel model;
  private final ObservableValue<BatchSummary> summary;

  BatchPane(MainModel model) {
    this.model = model;
    summary = model.results().summary();
    getStyleClass().add("batch");
    getChildren().addAll(bar(), Controls.growing(new BatchTable(model)));
  }

  /** Enough for the first few rows. */
  DoubleBinding usualHeight() {
    ObservableList<QueueItem> items = model.queue().items();
    return Bindings.createDoubleBinding(
        () -> HEAD_HEIGHT + BatchTable.ROW_HEIGHT * Math.min(items.size(), MOST_USUAL_ROWS), items);
  }

  private Node bar() {
    Selection selection = model.selection();
    BatchResults results = model.results();
    Label count = Controls.label("", "heading");
    count.setId("count");
    count.textProperty().bind(summary.map(BatchSummary::text));
    count.setTooltip(new Tooltip());
    count.getTooltip().textProperty().bind(count.textProperty());
    summary
        .map(BatchSummary::tone)
        .subscribe(tone -> count.setGraphic(tone.map(Widgets::badge).orElse(null)));
    Button all = Controls.button("convert-all", "Convert all", model::convertAll, Styles.SMALL);
    all.disableProperty().bind(model.scanner().pendingProperty().greaterThan(0));
    Predicate<BatchSummary> several = now -> now.images() > 1;
    Predicate<BatchSummary> idle = now -> now.queued() + now.verifying() == 0;
    return Controls.styled(
        Widgets.row(
            count,
            Controls.gap(),
            when(
                several.and(now -> now.verifying() > 0),
                small("stop-verifying-all", "Stop verifying", results::stopVerifying)),
            when(
                several.and(idle).and(now -> now.verifiable() > 0),
                small("verify-all", "Verify all", results::verifyAll)),
            when(
                idle.and(now -> now.ended() > 0),
                small("save-report", "Save report…", results::saveReport)),
            when(several.and(now -> now.ready() > 0), all),
            new HBox(
                when(
                    several,
                    Controls.iconButton(
                        "move-up", Feather.ARROW_UP, "Move up", () -> selection.move(-1))),
                when(
                    several,
                    Controls.iconButton(
                        "move-down", Feather.ARROW_DOWN, "Move down", () -> selection.move(1))),
                Controls.iconButton(
                    "remove", Feather.X, "Remove from the list", model::removeSelected),
                Controls.iconButton("add", Feather.PLUS, "Add images", model::chooseFiles))),
        "batch-bar");
  }

  private static Button small(String id, String text, Runnable action) {
    return Controls.button(id, text, action, Styles.SMALL);
  }

  private Node when(Predicate<BatchSummary> condition, Node node) {
    return Controls.shownWhen(summary.map(condition::test), node);
  }
}
