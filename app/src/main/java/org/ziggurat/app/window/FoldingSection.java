package org.ziggurat.app.window;

import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.ziggurat.viewer.Controls;

/**
 * Rows under a heading that folds them away. It opens when one is in use, and goes if none shows.
 */
final class FoldingSection extends VBox {
  private final ToggleButton heading;

  FoldingSection(String id, String title, OptionRow... rows) {
    getStyleClass().add("folding-section");
    heading = Controls.named("section-" + id, title, Controls.growing(new ToggleButton(title)));
    heading
        .selectedProperty()
        .subscribe(
            open ->
                heading.setGraphic(
                    new FontIcon(open ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT)));
    getChildren()
        .addAll(
            Controls.styled(heading, "fold"),
            Controls.shownWhen(heading.selectedProperty(), Widgets.column("options", rows)));
    for (OptionRow row : rows) {
      row.visibleProperty()
          .subscribe(_ -> Controls.setShown(this, Stream.of(rows).anyMatch(Node::isVisible)));
      openWhen(row.inUseProperty());
    }
  }

  /** Opens each time that a condition comes true. */
  FoldingSection openWhen(ObservableValue<Boolean> condition) {
    condition.subscribe(holds -> heading.setSelected(heading.isSelected() || holds));
    return this;
  }

  FoldingSection opened() {
    heading.setSelected(true);
    return this;
  }
}
