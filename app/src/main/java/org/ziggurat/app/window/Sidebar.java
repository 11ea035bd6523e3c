package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SelectionMode;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.NumberText;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.app.window.model.QueueModel;
import org.ziggurat.app.window.model.Selection;
import org.ziggurat.viewer.ChannelPanel;
import org.ziggurat.viewer.Controls;
import org.ziggurat.viewer.ViewerModel;

/** The queue, above the channels of the image in view. */
final class Sidebar extends VBox {
  private static final double ROW_HEIGHT = 50;

  private final MainModel model;
  private final ListView<QueueItem> list = Controls.named("queue", "Images", new ListView<>());
  private boolean mirroring;

  Sidebar(MainModel model) {
    this.model = model;
    getStyleClass().add("sidebar");
    ViewerModel viewer = model.preview().viewer();
    VBox channels = Widgets.section("Channels", new ChannelPanel(viewer));
    channels.visibleProperty().bind(viewer.seriesProperty().isNotNull());
    ScrollPane lower =
        Controls.styled(Widgets.scrolling(Controls.styled(channels, "padded")), "lower");
    lower.setPrefHeight(0);
    getChildren().addAll(header(), list(), batch(), lower);
  }

  private Node header() {
    Selection selection = model.selection();
    Button up =
        Controls.iconButton("move-up", Feather.ARROW_UP, "Move up", () -> selection.move(-1));
    Button down =
        Controls.iconButton("move-down", Feather.ARROW_DOWN, "Move down", () -> selection.move(1));
    BooleanBinding several = Bindings.size(model.queue().items()).greaterThan(1);
    return Controls.styled(
        new HBox(
            Widgets.heading("Images"),
            Controls.gap(),
            Controls.shownWhen(several, up),
            Controls.shownWhen(several, down),
            Controls.iconButton("remove", Feather.X, "Remove from the list", model::removeSelected),
            Controls.iconButton("add", Feather.PLUS, "Add images", model::chooseFiles)),
        "sidebar-header");
  }

  private Node list() {
    ObservableList<QueueItem> items = model.queue().items();
    list.getStyleClass().addAll("queue", Tweaks.EDGE_TO_EDGE);
    list.setCellFactory(_ -> new QueueCell());
    list.setFixedCellSize(ROW_HEIGHT);
    list.prefHeightProperty()
        .bind(
            Bindings.min(
                Bindings.size(items).multiply(ROW_HEIGHT).add(2), heightProperty().multiply(0.45)));
    list.setMinHeight(USE_PREF_SIZE);
    list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    list.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.DELETE || event.getCode() == KeyCode.BACK_SPACE) {
            model.removeSelected();
          }
        });
    // The ListView gets a copy, since it changes its selection by itself when its items change.
    items.addListener((ListChangeListener<QueueItem>) _ -> mirror());
    model.selection().allProperty().subscribe(_ -> mirror());
    list.getSelectionModel()
        .getSelectedItems()
        .addListener((ListChangeListener<QueueItem>) _ -> picked());
    return list;
  }

  private void mirror() {
    if (mirroring) {
      return;
    }
    mirroring = true;
    List<QueueItem> items = model.queue().items();
    List<QueueItem> selected = model.selection().all();
    MultipleSelectionModel<QueueItem> model = list.getSelectionModel();
    boolean moved = !selected.equals(model.getSelectedItems());
    if (!list.getItems().equals(items)) {
      list.getItems().setAll(items);
    }
    if (!selected.equals(model.getSelectedItems())) {
      model.clearSelection();
      selected.stream().filter(items::contains).forEach(model::select);
    }
    if (moved) {
      list.scrollTo(Math.max(0, model.getSelectedIndex() - 1));
    }
    mirroring = false;
  }

  private void picked() {
    List<QueueItem> selected = list.getSelectionModel().getSelectedItems();
    if (!mirroring && !selected.isEmpty()) {
      mirroring = true;
      model.selection().select(selected);
      mirroring = false;
    }
  }

  private Node batch() {
    QueueModel queue = model.queue();
    Button all = Controls.button("convert-all", "Convert all", model::convertAll, Styles.SMALL);
    all.disableProperty().bind(model.scanner().pendingProperty().greaterThan(0));
    Label counter = Controls.label("", "hint");
    counter.setId("count");
    HBox row = Controls.styled(Widgets.row(counter, Controls.gap(), all), "batch");
    queue
        .revisionProperty()
        .subscribe(
            _ -> {
              int count = queue.items().size();
              int done = queue.inState(State.DONE).size();
              counter.setText(
                  done == 0 ? NumberText.count(count, "image") : done + " of " + count + " done");
              Controls.setShown(all, !queue.inState(State.READY).isEmpty());
              Controls.setShown(row, count > 1);
            });
    return row;
  }
}
