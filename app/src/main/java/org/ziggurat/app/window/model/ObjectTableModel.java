package org.ziggurat.app.window.model;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.objects.ColourScale;
import org.ziggurat.app.objects.ColumnCache;
import org.ziggurat.app.objects.ColumnValues;
import org.ziggurat.app.objects.ObjectColumn;
import org.ziggurat.app.objects.ObjectRows;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.viewer.ViewerModel;
import org.ziggurat.viewer.render.ObjectStyle;

/**
 * One table of objects in the window: its order, its selected row, and the colours that it gives.
 */
public final class ObjectTableModel {
  private final ObjectRows objects;
  private final ViewerModel viewer;
  private final int layer;
  private final ImageInfo mask;
  private final Background thread;
  private final Messages messages;
  private final ColumnCache columns = new ColumnCache();
  private final Set<ObjectColumn> asked = new HashSet<>();
  private final IntegerProperty revision = new SimpleIntegerProperty();
  private final IntegerProperty selectedPlace = new SimpleIntegerProperty(-1);
  private final ObjectProperty<@Nullable ColourScale> scale = new SimpleObjectProperty<>();
  private Optional<ObjectStyle.Colours> colours = Optional.empty();
  private int[] order;
  private int selectedRow = -1;
  private volatile boolean isClosed;

  /**
   * Describes a layer of the viewer.
   *
   * @param thread the only one that reads the table
   */
  ObjectTableModel(
      ObjectRows objects,
      ViewerModel viewer,
      int layer,
      ImageInfo mask,
      Background thread,
      Messages messages) {
    this.objects = objects;
    this.viewer = viewer;
    this.layer = layer;
    this.mask = mask;
    this.thread = thread;
    this.messages = messages;
    order = objects.unsorted();
  }

  public int rowCount() {
    return objects.count();
  }

  public List<ObjectColumn> columns() {
    return objects.columns();
  }

  /** Changes whenever the text of a cell may have. */
  public ReadOnlyIntegerProperty revisionProperty() {
    return revision;
  }

  /** Where the selected row is in the present order; negative if there is none. */
  public ReadOnlyIntegerProperty selectedPlaceProperty() {
    return selectedPlace;
  }

  /** Null while the mask has its usual colours. */
  public ReadOnlyObjectProperty<@Nullable ColourScale> scaleProperty() {
    return scale;
  }

  /** The text at a place in the present order. A column is read when it is first asked for. */
  public String textAt(int place, ObjectColumn column) {
    Optional<ColumnValues> values = columns.find(column);
    if (values.isEmpty() && asked.add(column)) {
      read(
          () -> columns.read(column),
          _ -> {
            asked.remove(column);
            revision.set(revision.get() + 1);
          });
    }
    return values.map(found -> found.text(order[place])).orElse("…");
  }

  /** Without a column, goes back to the table's own order. */
  public void sortBy(@Nullable ObjectColumn column, boolean isDescending) {
    read(
        () ->
            column == null
                ? objects.unsorted()
                : objects.sortedBy(columns.read(column), isDescending),
        sorted -> {
          order = sorted;
          revision.set(revision.get() + 1);
          select(selectedRow);
        });
  }

  /** Without a column, gives the mask its usual colours. */
  public void colourBy(@Nullable ObjectColumn column) {
    read(
        () -> Optional.ofNullable(column).map(each -> new ColourScale(columns.read(each), objects)),
        made -> {
          scale.set(made.orElse(null));
          colours = made.map(each -> (time, label) -> each.colourOf(objects.rowOf(time, label)));
          restyle();
        });
  }

  /** Selects the row at a place in the present order, and moves the view to its object. */
  public void goTo(int place) {
    int row = order[place];
    select(row);
    read(
        () -> objects.locate(row, mask),
        box -> box.filter(_ -> row == selectedRow).ifPresent(viewer.camera()::show));
  }

  /** Selects the object at a point of the viewer, or nothing if there is none. */
  void pick(double x, double y) {
    viewer
        .labelAt(x, y, layer)
        .ifPresent(label -> select(objects.rowOf(viewer.camera().position().t(), label)));
  }

  private void select(int row) {
    selectedRow = row;
    int place = row < 0 ? -1 : order.length - 1;
    while (place >= 0 && order[place] != row) {
      place--;
    }
    selectedPlace.set(place);
    restyle();
  }

  private void restyle() {
    boolean hasRow = selectedRow >= 0;
    viewer
        .objectStyleProperty()
        .set(
            new ObjectStyle(
                layer,
                colours,
                hasRow ? objects.labelOf(selectedRow) : 0,
                hasRow ? objects.timeOf(selectedRow) : 0));
  }

  /** Drops the work that is still waiting. */
  void close() {
    isClosed = true;
    viewer.objectStyleProperty().set(ObjectStyle.PLAIN);
  }

  private <T> void read(Supplier<T> work, Consumer<T> onResult) {
    thread.<Optional<T>>call(
        () -> isClosed ? Optional.empty() : Optional.of(work.get()),
        result -> result.filter(_ -> !isClosed).ifPresent(onResult),
        failure -> messages.report(Problem.of("the table", failure)));
  }
}
