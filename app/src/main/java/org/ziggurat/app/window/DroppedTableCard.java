package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.ziggurat.app.window.model.DroppedTable;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.Note;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.table.TableContainer;
import org.ziggurat.table.TableOutline;
import org.ziggurat.viewer.Controls;

/** Says what a dropped table holds, and offers to turn it into the other container. */
final class DroppedTableCard extends VBox {
  private static final double TALLEST_OUTLINE = 260;

  DroppedTableCard(MainModel model, QueueItem item) {
    getStyleClass().add("card");
    Label headline = Controls.paragraph("Reading the table…");
    headline.setId("table-headline");
    FlowPane buttons =
        Controls.styled(
            new FlowPane(
                Controls.button("verify-table", "Verify", () -> model.droppedTable().verify(item)),
                Controls.button(
                    "compare-table",
                    "Verify against the source…",
                    () -> model.droppedTable().verifyAgainstSource(item)),
                Controls.button("open-remove", "Remove from the list", model::removeSelected)),
            "flow");
    getChildren()
        .addAll(
            Widgets.row(
                Widgets.badge(Note.Tone.INFO), Controls.label("This is a table", Styles.TITLE_4)),
            headline,
            buttons);
    DroppedTable table = model.droppedTable();
    table.describe(
        item,
        description -> {
          headline.setText(description.headline());
          getChildren().add(2, outline(description.elements()));
          buttons.getChildren().addAll(0, actions(table, item, description.other()));
        },
        problem -> headline.setText(problem.sentence()));
  }

  private static List<Node> actions(DroppedTable table, QueueItem item, TableContainer other) {
    return List.of(
        Controls.shownWhen(
            table.busyProperty().not(),
            Controls.button(
                "convert-table",
                "Save as " + other + "…",
                () -> table.convert(item, other),
                Styles.ACCENT)),
        Controls.shownWhen(
            table.busyProperty().map(busy -> !busy && other == TableContainer.ZARR_V3),
            Controls.button(
                "convert-table-v2",
                "Save as " + TableContainer.ZARR_V2 + "…",
                () -> table.convert(item, TableContainer.ZARR_V2))),
        Controls.shownWhen(
            table.busyProperty(),
            Widgets.row(
                Controls.label("Saving…"),
                Controls.button("cancel-table", "Cancel", table::cancel))));
  }

  private static ScrollPane outline(List<TableOutline.Entry> elements) {
    GridPane grid = new GridPane(16, 2);
    for (int row = 0; row < elements.size(); row++) {
      TableOutline.Entry element = elements.get(row);
      grid.addRow(row, Controls.label(element.path()), Controls.label(element.summary(), "hint"));
    }
    ScrollPane scroll = new ScrollPane(grid);
    scroll.setId("table-outline");
    scroll.setMaxHeight(TALLEST_OUTLINE);
    return scroll;
  }
}
