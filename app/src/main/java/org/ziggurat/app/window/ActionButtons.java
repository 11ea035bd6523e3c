package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.FlowPane;
import org.ziggurat.app.window.model.Action;

/** The buttons of what can be done with an item, which change as it does. */
final class ActionButtons extends FlowPane {
  ActionButtons() {
    getStyleClass().add("flow");
  }

  /** If one of the old buttons had the focus, the first new one gets it. */
  void show(List<Action> actions, boolean accentFirst) {
    boolean focused = isFocusWithin();
    getChildren().setAll(actions.stream().map(Widgets::button).toList());
    if (!actions.isEmpty()) {
      Node first = getChildren().getFirst();
      if (accentFirst) {
        first.getStyleClass().add(Styles.ACCENT);
      }
      if (focused) {
        first.requestFocus();
      }
    }
  }
}
