package org.ziggurat.viewer;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;

/** A map of a plate with a thumbnail of each well, to browse the wells and to choose among them. */
public final class PlateMap extends HBox {
  /** The pixels of all thumbnails together, and the least and the most along one's side. */
  private static final double PIXELS = 1 << 20;

  private static final int LEAST_SIDE = 16;
  private static final int MOST_SIDE = 128;

  private final PlateModel model;
  private final ReadMeter meter;
  private final WellGrid grid;
  private final Label well =
      Controls.named("well-name", "Well in view", Controls.label("", "well-name"));
  private final Label field = Controls.named("field-number", "Field in view", Controls.label(""));
  private final Label count = Controls.named("wells-chosen", "Chosen wells", Controls.label(""));
  private CompletableFuture<Void> released = CompletableFuture.completedFuture(null);
  private @Nullable WellThumbnails thumbnails;

  /** Thumbnails are read on the given meter. */
  public PlateMap(PlateModel model, ReadMeter meter) {
    this.model = model;
    this.meter = meter;
    grid = Controls.growing(new WellGrid(model));
    getStylesheets().add(Controls.stylesheet());
    getStyleClass().add("plate-map");
    getChildren().addAll(grid, side());
    model.datasetProperty().subscribe(this::show);
    model.seriesProperty().subscribe((_, _) -> describe());
    model.chosenProperty().subscribe((_, _) -> describe());
  }

  /** Completes when nothing reads the plates that are no longer shown. */
  public CompletableFuture<Void> released() {
    return released.copy();
  }

  private VBox side() {
    HBox fields =
        new HBox(
            Controls.iconButton(
                "previous-field",
                Feather.CHEVRON_LEFT,
                "Previous field",
                () -> model.moveField(-1)),
            field,
            Controls.iconButton(
                "next-field", Feather.CHEVRON_RIGHT, "Next field", () -> model.moveField(1)));
    VBox choosing =
        new VBox(
            count,
            new HBox(
                Controls.button(
                    "only-well", "This one", () -> model.chooseCurrent(false), Styles.SMALL),
                Controls.button(
                    "all-wells", "All", () -> model.choose(_ -> true, false), Styles.SMALL)),
            Controls.paragraph(
                "Drag over wells or headings to choose. Hold Shift to add or remove.", "readout"));
    return Controls.styled(
        new VBox(well, fields, Controls.shownWhen(model.choosableProperty(), choosing)),
        "plate-side");
  }

  private void show(@Nullable Dataset dataset) {
    if (thumbnails != null) {
      released = CompletableFuture.allOf(released, thumbnails.close());
      thumbnails = null;
    }
    if (dataset == null) {
      return;
    }
    grid.rebuild(dataset.plate().orElseThrow());
    List<Source> firstFields =
        model.wells().values().stream()
            .map(each -> dataset.series().get(each.fields().getFirst()).image())
            .toList();
    int side = Math.clamp((long) Math.sqrt(PIXELS / firstFields.size()), LEAST_SIDE, MOST_SIDE);
    thumbnails = new WellThumbnails(firstFields, side, meter, grid);
    describe();
  }

  private void describe() {
    List<Integer> fields = model.fields();
    well.setText(model.current().map(name -> "Well " + name).orElse(""));
    field.setText(
        "Field " + (fields.indexOf(model.seriesProperty().get()) + 1) + " of " + fields.size());
    count.setText(model.chosenWells().size() + " of " + model.wells().size() + " chosen");
  }
}
