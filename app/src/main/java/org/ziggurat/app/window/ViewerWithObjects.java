package org.ziggurat.app.window;

import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.window.model.ObjectsModel;

/** The viewer, which shares its room with the table of objects while that is wanted. */
final class ViewerWithObjects extends SplitPane {
  /** In less than this, the table goes below the viewer. */
  private static final double SIDE_BY_SIDE_WIDTH = 660;

  private @Nullable ObjectsPane table;

  ViewerWithObjects(Node viewer, ObjectsModel model) {
    super(viewer);
    getStyleClass().add("viewer-with-objects");
    orientationProperty()
        .bind(
            widthProperty()
                .map(
                    width ->
                        width.doubleValue() < SIDE_BY_SIDE_WIDTH
                            ? Orientation.VERTICAL
                            : Orientation.HORIZONTAL));
    model.shownProperty().subscribe(() -> update(model));
    model.layersProperty().subscribe((_, _) -> Platform.runLater(() -> update(model)));
  }

  /** The viewer passes through showing nothing between two series, so changes wait a moment. */
  private void update(ObjectsModel model) {
    if (!model.shownProperty().get() || model.layersProperty().get().isEmpty()) {
      getItems().remove(1, getItems().size());
    } else if (getItems().size() == 1) {
      table = table == null ? new ObjectsPane(model) : table;
      getItems().add(table);
      setDividerPositions(0.55);
    }
  }
}
