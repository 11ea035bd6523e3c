package org.ziggurat.app.window;

import atlantafx.base.theme.Tweaks;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.ListChangeListener;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import org.ziggurat.app.window.model.BatchRow;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.viewer.Controls;

/**
 * The queue as a table, whose selection is the model's. Its order is that of the work, so it has no
 * sorting.
 */
final class BatchTable extends TableView<QueueItem> {
  static final double ROW_HEIGHT = 28;

  private final MainModel model;
  private final ContextMenu menu = new ContextMenu();
  private boolean mirroring;

  BatchTable(MainModel model) {
    this.model = model;
    Controls.named("queue", "Images", this);
    getStyleClass().addAll("queue", Tweaks.EDGE_TO_EDGE);
    setFixedCellSize(ROW_HEIGHT);
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    addColumn("Input", 215, () -> new BatchCell(BatchRow::input));
    addColumn("Size", 85, () -> new BatchCell(BatchRow::size));
    addColumn("Settings", 130, () -> new BatchCell(BatchRow::settings));
    addColumn("Status", 180, StatusCell::new);
    addColumn("Time", 90, () -> new BatchCell(BatchRow::time));
    addColumn("Output", 230, () -> new BatchCell(BatchRow::output));
    getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.DELETE || event.getCode() == KeyCode.BACK_SPACE) {
            model.removeSelected();
          }
        });
    setOnContextMenuRequested(this::showMenu);
    // The table gets a copy, since it changes its selection by itself when its items change.
    model.queue().items().addListener((ListChangeListener<QueueItem>) _ -> mirror());
    model.selection().allProperty().subscribe(_ -> mirror());
    getSelectionModel()
        .getSelectedItems()
        .addListener((ListChangeListener<QueueItem>) _ -> picked());
  }

  private void addColumn(String title, double width, Supplier<BatchCell> cells) {
    TableColumn<QueueItem, QueueItem> column = new TableColumn<>(title);
    column.setCellValueFactory(row -> new ReadOnlyObjectWrapper<>(row.getValue()));
    column.setCellFactory(_ -> cells.get());
    column.setPrefWidth(width);
    column.setMinWidth(76);
    column.setSortable(false);
    column.setReorderable(false);
    getColumns().add(column);
  }

  private void showMenu(ContextMenuEvent event) {
    menu.getItems().setAll(model.actionsOnSelection().stream().map(Menus::item).toList());
    menu.show(getScene().getWindow(), event.getScreenX(), event.getScreenY());
    event.consume();
  }

  private void mirror() {
    if (mirroring) {
      return;
    }
    mirroring = true;
    List<QueueItem> items = model.queue().items();
    List<QueueItem> selected = model.selection().all();
    MultipleSelectionModel<QueueItem> rows = getSelectionModel();
    boolean moved = !selected.equals(rows.getSelectedItems());
    if (!getItems().equals(items)) {
      getItems().setAll(items);
    }
    if (!selected.equals(rows.getSelectedItems())) {
      rows.clearSelection();
      selected.stream().filter(items::contains).forEach(rows::select);
    }
    if (moved) {
      scrollTo(Math.max(0, model.selection().current().map(items::indexOf).orElse(0) - 1));
    }
    mirroring = false;
  }

  private void picked() {
    List<QueueItem> selected = getSelectionModel().getSelectedItems();
    if (!mirroring && !selected.isEmpty()) {
      mirroring = true;
      model.selection().select(selected);
      mirroring = false;
    }
  }
}
