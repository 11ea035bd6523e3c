package org.ziggurat.app.window;

import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.app.window.model.ReceiptSummary;
import org.ziggurat.viewer.Controls;

/** The right of the window for an output that has been opened: its receipt, and verifying it. */
final class ReceiptPane extends VBox {
  private final MainModel model;
  private final OutcomeBox outcome;
  private final ActionButtons buttons = new ActionButtons();
  private final ObjectProperty<ReceiptSummary> summary =
      new SimpleObjectProperty<>(ReceiptSummary.of(List.of()));
  private Subscription following = Subscription.EMPTY;

  ReceiptPane(MainModel model) {
    this.model = model;
    outcome = new OutcomeBox(model.messages());
    VBox page =
        Widgets.column(
            "page",
            outcome,
            Widgets.section(
                "Made from",
                FactTable.following("receipt-origin", summary.map(ReceiptSummary::origin))),
            Widgets.section(
                "Holds",
                FactTable.following("receipt-images", summary.map(ReceiptSummary::images))),
            Controls.shownWhen(
                summary.map(now -> !now.settings().isEmpty()),
                Widgets.section(
                    "Settings",
                    FactTable.following(
                        "receipt-settings", summary.map(ReceiptSummary::settings)))),
            Widgets.notes(summary.map(ReceiptSummary::notes)));
    getChildren().addAll(Widgets.scrolling(page), Widgets.column("footer", buttons));
    model.selection().currentProperty().subscribe(this::follow);
  }

  private void follow(@Nullable QueueItem item) {
    following.unsubscribe();
    if (item != null) {
      following =
          Subscription.combine(
              item.verdict().subscribe((_, _) -> show(item)),
              item.observe(QueueEntry::state).subscribe((_, _) -> show(item)),
              item.receiptsProperty().subscribe(_ -> show(item)));
    }
  }

  private void show(QueueItem item) {
    if (item.isOpenedOutput()) {
      summary.set(ReceiptSummary.of(item.receiptsProperty().get()));
      outcome.show(item);
      buttons.show(model.completions().actions(item), true);
    }
  }
}
