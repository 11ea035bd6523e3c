package org.ziggurat.viewer;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Makes controls in the viewer's style, each with an id and with text for screen readers. */
public final class Controls {
  private Controls() {}

  /** A flat button with an icon alone. */
  public static Button iconButton(String id, Ikon icon, String text, Runnable action) {
    Button button = tool(id, text, new Button(null, new FontIcon(icon)));
    button.setOnAction(_ -> action.run());
    return button;
  }

  public static Button button(String id, String text, Runnable action, String... styles) {
    Button button = named(id, text, styled(new Button(text), styles));
    button.setMnemonicParsing(false);
    button.setMinWidth(Region.USE_PREF_SIZE);
    button.setOnAction(_ -> action.run());
    return button;
  }

  /** A flat toggle with an icon alone, which follows and sets a property. */
  public static ToggleButton iconToggle(String id, Ikon icon, String text, BooleanProperty on) {
    ToggleButton toggle = tool(id, text, new ToggleButton(null, new FontIcon(icon)));
    toggle.selectedProperty().bindBidirectional(on);
    return toggle;
  }

  /** Makes a control flat, and gives it a text as its tooltip and for screen readers. */
  static <T extends Control> T tool(String id, String text, T control) {
    control.setTooltip(new Tooltip(text));
    return named(id, text, styled(control, Styles.FLAT, "tool"));
  }

  /** Joined buttons of which one is always down. Each one's id is its label in lower case. */
  public static <T> HBox segments(
      List<T> values, ObservableValue<T> current, Consumer<T> choose, String description) {
    HBox row = new HBox();
    for (T value : values) {
      String label = String.valueOf(value);
      ToggleButton button = new ToggleButton(label);
      named(label.toLowerCase(Locale.ROOT), description + " " + label, button);
      String shape =
          value.equals(values.getFirst())
              ? Styles.LEFT_PILL
              : value.equals(values.getLast()) ? Styles.RIGHT_PILL : Styles.CENTER_PILL;
      button.getStyleClass().addAll(Styles.SMALL, shape);
      button.setMinWidth(Region.USE_PREF_SIZE);
      current.subscribe(now -> button.setSelected(value.equals(now)));
      button.setOnAction(
          _ -> {
            choose.accept(value);
            button.setSelected(value.equals(current.getValue()));
          });
      row.getChildren().add(button);
    }
    return styled(row, "segments");
  }

  public static Label label(String text, String... styles) {
    return styled(new Label(text), styles);
  }

  /** A label that takes as many lines as it needs. */
  public static Label paragraph(String text, String... styles) {
    Label label = label(text, styles);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  /** Takes up the spare width of a row. */
  public static Region gap() {
    return growing(new Region());
  }

  /** Lets a region take the spare width of a row, or the spare height of a column. */
  public static <T extends Region> T growing(T region) {
    HBox.setHgrow(region, Priority.ALWAYS);
    VBox.setVgrow(region, Priority.ALWAYS);
    region.setMaxWidth(Double.MAX_VALUE);
    return region;
  }

  public static <T extends Node> T named(String id, String accessibleText, T node) {
    node.setId(id);
    node.setAccessibleText(accessibleText);
    return node;
  }

  public static <T extends Node> T styled(T node, String... styles) {
    node.getStyleClass().addAll(styles);
    return node;
  }

  /** Shows a node, and gives it room, only while a condition holds. */
  public static <T extends Node> T shownWhen(ObservableValue<Boolean> condition, T node) {
    node.visibleProperty().bind(condition);
    node.managedProperty().bind(node.visibleProperty());
    return node;
  }

  /** Shows a node and gives it room, or does neither. */
  public static void setShown(Node node, boolean shown) {
    node.setVisible(shown);
    node.setManaged(shown);
  }

  static String stylesheet() {
    return requireNonNull(Controls.class.getResource("viewer.css")).toExternalForm();
  }
}
