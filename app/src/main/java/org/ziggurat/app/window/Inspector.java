package org.ziggurat.app.window;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.app.window.model.Selection;
import org.ziggurat.viewer.Controls;

/** The right of the window: the settings, the progress or the receipt of the item in view. */
final class Inspector extends VBox {
  private static final String RECEIPT = "Receipt";
  private static final String CONVERSION = "Conversion";

  private final MainModel model;

  /** Which of an opened output's two pages is wanted. */
  private final StringProperty wanted = new SimpleStringProperty(RECEIPT);

  private final BooleanProperty isOutput = new SimpleBooleanProperty();
  private final Label scope = Controls.label("", "heading");
  private final Label ownScope = Controls.paragraph("", "hint");
  private final Button selectAll;
  private final VBox scopeBar;
  private final Node setup;
  private final Node job;
  private final Node receipt;

  Inspector(MainModel model) {
    this.model = model;
    getStyleClass().add("inspector");
    setup = new SetupPane(model);
    job = new JobPane(model);
    receipt = new ReceiptPane(model);
    scope.setId("scope");
    scope.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    selectAll = Widgets.link("select-all", "Select all", model.selection()::selectAll);
    scopeBar = Widgets.column("scope", Widgets.row(scope, Controls.gap(), selectAll), ownScope);
    HBox pages = Controls.segments(List.of(RECEIPT, CONVERSION), wanted, wanted::set, "Show the");
    StackPane shown = Controls.growing(new StackPane(setup, job, receipt));
    shown.setMinHeight(0);
    getChildren()
        .addAll(Controls.shownWhen(isOutput, Controls.styled(pages, "pages")), scopeBar, shown);
    Selection selection = model.selection();
    selection.currentProperty().subscribe(_ -> wanted.set(RECEIPT));
    Stream.of(
            wanted,
            selection.currentProperty(),
            selection.allProperty(),
            selection.state(),
            model.queue().revisionProperty())
        .forEach(value -> value.subscribe((_, _) -> update()));
    update();
  }

  private void update() {
    Optional<QueueItem> current = model.selection().current();
    boolean isReady = current.map(QueueItem::isReady).orElse(true);
    isOutput.set(current.filter(QueueItem::isOpenedOutput).isPresent());
    Controls.setShown(receipt, isOutput.get() && wanted.get().equals(RECEIPT));
    Controls.setShown(setup, isReady && !receipt.isVisible());
    Controls.setShown(job, !isReady);

    int selected = model.selection().ready().size();
    int ready = model.results().summary().getValue().ready();
    String title = current.map(QueueItem::title).orElse("");
    Controls.setShown(scopeBar, setup.isVisible() && ready > 1);
    scope.setText(
        selected > 1
            ? "Output settings for " + selected + " selected images"
            : "Settings for " + title);
    ownScope.setText("Name, Image and Transform: only " + title + ".");
    Controls.setShown(ownScope, selected > 1);
    Controls.setShown(selectAll, selected < ready);
    scopeBar.pseudoClassStateChanged(PseudoClass.getPseudoClass("several"), selected > 1);
  }
}
