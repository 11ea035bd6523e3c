package org.ziggurat.viewer;

import atlantafx.base.theme.Tweaks;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.geometry.Orientation;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tooltip;
import javafx.scene.image.ImageView;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Series;

/** A row of a dataset's series, with thumbnails. It shows only when there are several. */
public final class SeriesStrip extends StackPane {
  private final ListView<Integer> list = Controls.named("series", "Series", new ListView<>());
  private final IntegerProperty selected = new SimpleIntegerProperty();
  private final IntegerProperty arrivals = new SimpleIntegerProperty();
  private final ReadMeter meter;
  private List<Series> series = List.of();
  private Thumbnails thumbnails;
  private CompletableFuture<Void> released = CompletableFuture.completedFuture(null);

  /** Thumbnails are read on the given meter. */
  public SeriesStrip(ReadMeter meter) {
    this.meter = meter;
    thumbnails = new Thumbnails(series, meter, () -> {});
    getStylesheets().add(Controls.stylesheet());
    getStyleClass().add("series-strip");
    getChildren().add(list);
    list.getStyleClass().add(Tweaks.EDGE_TO_EDGE);
    list.setOrientation(Orientation.HORIZONTAL);
    list.setCellFactory(_ -> new Tile());
    list.getSelectionModel()
        .selectedIndexProperty()
        .subscribe(
            index -> {
              if (index.intValue() >= 0) {
                selected.setValue(index);
              }
            });
    selected.subscribe(index -> list.getSelectionModel().select(index.intValue()));
    Controls.setShown(this, false);
  }

  public void show(List<Series> next) {
    released = CompletableFuture.allOf(released, thumbnails.close());
    list.getSelectionModel().clearSelection();
    list.getItems().clear();
    series = next.size() > 1 ? next : List.of();
    thumbnails = new Thumbnails(series, meter, () -> arrivals.set(arrivals.get() + 1));
    list.getItems().setAll(IntStream.range(0, series.size()).boxed().toList());
    list.getSelectionModel().select(selected.get());
    list.refresh();
    Controls.setShown(this, !series.isEmpty());
  }

  /** The index of the chosen series. */
  public IntegerProperty selectedProperty() {
    return selected;
  }

  /** Completes when nothing reads the series that are no longer shown. */
  public CompletableFuture<Void> released() {
    return released.copy();
  }

  private final class Tile extends ListCell<Integer> {
    private final ImageView picture = new ImageView();
    private final Tooltip fullName = new Tooltip();
    private final InvalidationListener refresher = _ -> refresh();

    Tile() {
      picture.setFitWidth(Thumbnails.PIXELS / 2.0);
      picture.setFitHeight(Thumbnails.PIXELS / 2.0);
      setContentDisplay(ContentDisplay.TOP);
      fullName.textProperty().bind(textProperty());
      setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
      arrivals.addListener(new WeakInvalidationListener(refresher));
    }

    @Override
    protected void updateItem(@Nullable Integer index, boolean empty) {
      super.updateItem(index, empty);
      refresh();
    }

    private void refresh() {
      arrivals.get();
      Integer index = getItem();
      boolean blank = isEmpty() || index == null || index >= series.size();
      setText(blank ? null : index + ": " + series.get(index).image().info().name());
      setGraphic(blank ? null : picture);
      setTooltip(blank ? null : fullName);
      picture.setImage(blank ? null : thumbnails.get(index));
    }
  }
}
