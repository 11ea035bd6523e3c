package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.objects.ObjectColumn;
import org.ziggurat.app.window.model.NumberText;
import org.ziggurat.app.window.model.ObjectTableModel;
import org.ziggurat.app.window.model.ObjectsModel;
import org.ziggurat.app.window.model.ObjectsModel.Origin;
import org.ziggurat.viewer.Controls;

/** Beside the viewer: the table of a mask's objects, or the button that measures them. */
final class ObjectsPane extends VBox {
  /** The first choice of a column to colour by. */
  private static final String NO_COLUMN = "No column";

  private final ObjectsModel model;
  private final VBox content = Controls.growing(new VBox());

  ObjectsPane(ObjectsModel model) {
    this.model = model;
    getStyleClass().add("objects-pane");
    getChildren().addAll(header(), content);
    Node invitation = invitation();
    model
        .tableProperty()
        .subscribe(
            table -> {
              if (table == null) {
                content.getChildren().setAll(invitation);
              } else {
                content
                    .getChildren()
                    .setAll(Controls.growing(new ObjectGrid(table)), colouring(table));
              }
            });
  }

  private ObservableValue<Boolean> is(Origin origin) {
    return model.originProperty().map(origin::equals);
  }

  private Node header() {
    ComboBox<ObjectsModel.@Nullable Layer> masks = new ComboBox<>();
    Controls.named("objects-mask", "Mask", masks);
    model.layersProperty().subscribe(layers -> masks.getItems().setAll(layers));
    masks.valueProperty().bindBidirectional(model.layerProperty());
    Label count = Widgets.heading("");
    count.setId("objects-count");
    count
        .textProperty()
        .bind(
            model
                .tableProperty()
                .map(table -> table == null ? null : NumberText.count(table.rowCount(), "object"))
                .orElse("Objects"));
    return Controls.styled(
        Widgets.row(
            count,
            Controls.gap(),
            Controls.shownWhen(model.layersProperty().map(layers -> layers.size() > 1), masks),
            Controls.shownWhen(
                is(Origin.STORED),
                Controls.button("measure-again", "Measure", model::measure, Styles.SMALL)),
            Controls.shownWhen(
                is(Origin.MEASURED),
                Controls.button("save-table", "Save…", model::save, Styles.SMALL))),
        "objects-header");
  }

  private Node invitation() {
    ProgressBar bar = Widgets.bar("measuring", "Measuring");
    bar.progressProperty().bind(model.fractionProperty());
    return Controls.styled(
        Widgets.column(
            "section",
            Controls.paragraph(
                "Measure each object's size, position and intensity in every channel. This reads"
                    + " the whole image once.",
                "hint"),
            Controls.shownWhen(
                is(Origin.NONE), Controls.button("measure", "Measure", model::measure)),
            Controls.shownWhen(
                is(Origin.MEASURING),
                Widgets.row(
                    bar, Controls.button("stop-measuring", "Cancel", model::drop, Styles.SMALL)))),
        "padded");
  }

  private static Node colouring(ObjectTableModel table) {
    ComboBox<Object> picker = Controls.named("colour-by", "Colour by", new ComboBox<>());
    picker.getItems().add(NO_COLUMN);
    picker.getItems().addAll(table.columns());
    picker.setValue(NO_COLUMN);
    picker.setMinWidth(0);
    picker
        .valueProperty()
        .subscribe(
            (_, chosen) -> table.colourBy(chosen instanceof ObjectColumn column ? column : null));
    Label label = Controls.label("Colour by");
    label.setMinWidth(USE_PREF_SIZE);
    VBox legend = new VBox();
    table
        .scaleProperty()
        .subscribe(
            scale ->
                legend
                    .getChildren()
                    .setAll(scale == null ? List.of() : List.of(new ColourLegend(scale))));
    VBox footer = Widgets.column("footer", Widgets.row(label, Controls.growing(picker)), legend);
    if (table.columns().size() > ObjectGrid.MOST_COLUMNS) {
      String note =
          "The table shows its first " + ObjectGrid.MOST_COLUMNS + " columns; any can colour.";
      footer.getChildren().addFirst(Controls.paragraph(note, "hint"));
    }
    return footer;
  }
}
