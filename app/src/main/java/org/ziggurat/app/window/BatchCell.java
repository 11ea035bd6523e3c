package org.ziggurat.app.window;

import java.util.function.Function;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TableCell;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.window.model.BatchRow;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.viewer.Controls;

/** One cell of the table of the batch, which follows its item for as long as it shows it. */
class BatchCell extends TableCell<QueueItem, QueueItem> {
  private final Function<BatchRow, BatchRow.Cell> column;
  private final Label text = Controls.label("");
  private final Label detail = Controls.growing(Controls.label("", "hint"));
  private final Tooltip tooltip = new Tooltip();
  private Subscription following = Subscription.EMPTY;

  final HBox content = Widgets.row(text, detail);

  BatchCell(Function<BatchRow, BatchRow.Cell> column) {
    this.column = column;
    text.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    // The detail gets only the room that the text leaves.
    detail.setMinWidth(0);
    detail.setPrefWidth(0);
    tooltip.setWrapText(true);
    tooltip.setMaxWidth(520);
    setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
  }

  @Override
  protected void updateItem(@Nullable QueueItem item, boolean empty) {
    super.updateItem(item, empty);
    following.unsubscribe();
    if (item == null || empty) {
      setGraphic(null);
      setTooltip(null);
      setAccessibleText(null);
    } else {
      setGraphic(content);
      following = item.onAnyChange(() -> show(item));
      show(item);
    }
  }

  void show(QueueItem item) {
    BatchRow.Cell cell = column.apply(BatchRow.of(item));
    text.setText(cell.text());
    detail.setText(cell.detail());
    tooltip.setText(cell.tooltip());
    setTooltip(cell.tooltip().isEmpty() ? null : tooltip);
    setAccessibleText((cell.text() + " " + cell.detail()).strip());
  }
}
