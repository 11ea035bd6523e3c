package org.ziggurat.app.window;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import org.ziggurat.app.window.model.Fact;
import org.ziggurat.viewer.Controls;

/** Names and values in two columns. Its labels are reused, since counters change many times. */
final class FactTable extends GridPane {
  FactTable(String id) {
    setId(id);
    getStyleClass().add("facts");
  }

  static FactTable following(String id, ObservableValue<List<Fact>> facts) {
    FactTable table = new FactTable(id);
    facts.subscribe(table::show);
    return table;
  }

  void show(List<Fact> facts) {
    List<Node> cells = getChildren();
    cells.subList(Math.min(cells.size(), 2 * facts.size()), cells.size()).clear();
    while (cells.size() < 2 * facts.size()) {
      Label name = Controls.label("", "name");
      name.setMinWidth(USE_PREF_SIZE);
      setValignment(name, VPos.TOP);
      addRow(cells.size() / 2, name, Controls.paragraph("", "value"));
    }
    for (int row = 0; row < facts.size(); row++) {
      ((Label) cells.get(2 * row)).setText(facts.get(row).name());
      ((Label) cells.get(2 * row + 1)).setText(facts.get(row).value());
    }
  }
}
