package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import javafx.collections.ObservableListBase;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.ziggurat.app.objects.ObjectColumn;
import org.ziggurat.app.window.model.ObjectTableModel;
import org.ziggurat.viewer.Controls;

/** The rows of a table of objects. Its items are only places in the model's order. */
final class ObjectGrid extends TableView<Integer> {
  private static final double ROW_HEIGHT = 24;

  /** Each row has a cell for each column, so thousands of genes would stall the window. */
  static final int MOST_COLUMNS = 200;

  private final ObjectTableModel model;
  private final Set<Cell> cells = Collections.newSetFromMap(new WeakHashMap<>());
  private boolean isFollowing;

  ObjectGrid(ObjectTableModel model) {
    super(new Places(model.rowCount()));
    this.model = model;
    Controls.named("objects", "The objects. Selecting a row goes to its object.", this);
    getStyleClass().addAll("objects", Styles.DENSE, Tweaks.EDGE_TO_EDGE);
    setFixedCellSize(ROW_HEIGHT);
    setPlaceholder(Controls.label("The mask has no objects.", "hint"));
    model.columns().stream().limit(MOST_COLUMNS).map(this::columnOf).forEach(getColumns()::add);
    setSortPolicy(_ -> sortInBackground());
    model.revisionProperty().subscribe((_, _) -> cells.forEach(Cell::requestLayout));
    model.selectedPlaceProperty().subscribe(place -> follow(place.intValue()));
    getSelectionModel()
        .selectedIndexProperty()
        .subscribe(
            (_, place) -> {
              if (!isFollowing && place.intValue() >= 0) {
                model.goTo(place.intValue());
              }
            });
  }

  private TableColumn<Integer, Integer> columnOf(ObjectColumn source) {
    TableColumn<Integer, Integer> column = new TableColumn<>(source.toString());
    column.setUserData(source);
    // A column of the default width would be fitted to its rows, which reads it.
    column.setPrefWidth(Math.clamp(8L * source.toString().length() + 35, 75, 243));
    column.setCellFactory(_ -> new Cell(source));
    return column;
  }

  private boolean sortInBackground() {
    if (getSortOrder().isEmpty()) {
      model.sortBy(null, false);
    } else {
      TableColumn<Integer, ?> column = getSortOrder().getFirst();
      model.sortBy(
          (ObjectColumn) column.getUserData(),
          column.getSortType() == TableColumn.SortType.DESCENDING);
    }
    return true;
  }

  /** Sorting selects the same place again, which must not move the view. */
  @Override
  public void sort() {
    isFollowing = true;
    super.sort();
    isFollowing = false;
  }

  private void follow(int place) {
    if (place != getSelectionModel().getSelectedIndex()) {
      isFollowing = true;
      getSelectionModel().clearSelection();
      if (place >= 0) {
        getSelectionModel().select(place);
        scrollTo(Math.max(0, place - (int) (getHeight() / ROW_HEIGHT / 3)));
      }
      isFollowing = false;
    }
  }

  /** Gets its text when it is laid out, which happens only to the columns in view. */
  private final class Cell extends TableCell<Integer, Integer> {
    private final ObjectColumn column;

    Cell(ObjectColumn column) {
      this.column = column;
      cells.add(this);
      indexProperty().subscribe(this::requestLayout);
    }

    @Override
    protected void layoutChildren() {
      int place = getIndex();
      setText(place >= 0 && place < model.rowCount() ? model.textAt(place, column) : "");
      super.layoutChildren();
    }
  }

  /** The numbers from 0, which take no memory. */
  private static final class Places extends ObservableListBase<Integer> {
    private final int size;

    Places(int size) {
      this.size = size;
    }

    @Override
    public Integer get(int index) {
      return Objects.checkIndex(index, size);
    }

    @Override
    public int size() {
      return size;
    }
  }
}
