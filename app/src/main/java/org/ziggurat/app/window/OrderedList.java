package org.ziggurat.app.window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.ziggurat.app.window.model.IndexOrder;
import org.ziggurat.viewer.Controls;

/** Channels or images to tick and to reorder, a page at a time. */
final class OrderedList extends VBox {
  private static final int PAGE = 8;

  private final String id;
  private final Consumer<IndexOrder> onChange;
  private final IntFunction<Content> newContent;
  private final List<Row> rows = new ArrayList<>();
  private final VBox page = Widgets.column("rows");
  private final Label position = Controls.label("", "hint");
  private final HBox pager;
  private IndexOrder order = new IndexOrder(0, List.of());
  private int first;

  /** What a row has between its tick box and its arrows. */
  interface Content {
    Node node();

    /** Shows the channel or image with an index, and returns its name. */
    String show(int index, boolean isKept);
  }

  /** {@code newContent} is given a row's number on the page. */
  OrderedList(String id, Consumer<IndexOrder> onChange, IntFunction<Content> newContent) {
    this.id = id;
    this.onChange = onChange;
    this.newContent = newContent;
    pager =
        Widgets.row(
            Controls.iconButton(
                id + "-previous", Feather.CHEVRON_LEFT, "Previous page", () -> turn(-1)),
            position,
            Controls.iconButton(id + "-next", Feather.CHEVRON_RIGHT, "Next page", () -> turn(1)));
    getStyleClass().add("ordered-list");
    getChildren().addAll(page, pager);
  }

  void show(IndexOrder next) {
    order = next;
    first = first < order.count() ? first : 0;
    List<Integer> listed = order.rows().subList(first, Math.min(order.count(), first + PAGE));
    while (rows.size() < listed.size()) {
      rows.add(new Row(rows.size()));
      page.getChildren().add(rows.getLast());
    }
    for (int row = 0; row < rows.size(); row++) {
      Controls.setShown(rows.get(row), row < listed.size());
      if (row < listed.size()) {
        rows.get(row).show(listed.get(row));
      }
    }
    position.setText(
        "%d to %d of %d, with %d kept"
            .formatted(first + 1, first + listed.size(), order.count(), order.kept().size()));
    Controls.setShown(pager, order.count() > PAGE);
  }

  private void turn(int pages) {
    first = Math.floorMod(first / PAGE + pages, Math.ceilDiv(order.count(), PAGE)) * PAGE;
    show(order);
  }

  /** The page and the focus go along, so that pressing again moves the same one further. */
  private void move(int index, int by) {
    IndexOrder next = order.moved(index, by);
    int at = next.rows().indexOf(index);
    first = at / PAGE * PAGE;
    onChange.accept(next);
    Row row = rows.get(at - first);
    ((next.canMove(index, by) ? by : -by) < 0 ? row.up : row.down).requestFocus();
  }

  private final class Row extends HBox {
    private final CheckBox keep = new CheckBox();
    private final Content content;
    private final Button up;
    private final Button down;
    private int index;

    Row(int row) {
      content = newContent.apply(row);
      keep.setId(id + "-keep-" + row);
      keep.setOnAction(
          _ -> {
            onChange.accept(order.toggled(index));
            show(index);
          });
      up =
          Controls.iconButton(
              id + "-up-" + row, Feather.ARROW_UP, "Move up", () -> move(index, -1));
      down =
          Controls.iconButton(
              id + "-down-" + row, Feather.ARROW_DOWN, "Move down", () -> move(index, 1));
      getStyleClass().add("row");
      getChildren().addAll(keep, content.node(), up, down);
    }

    void show(int shown) {
      index = shown;
      keep.setSelected(order.kept().contains(index));
      String name = content.show(index, keep.isSelected());
      keep.setAccessibleText("Keep " + name);
      up.setAccessibleText("Move " + name + " up");
      down.setAccessibleText("Move " + name + " down");
      up.setDisable(!order.canMove(index, -1));
      down.setDisable(!order.canMove(index, 1));
      Stream.of(keep, up, down).forEach(control -> Controls.setShown(control, order.count() > 1));
    }
  }
}
