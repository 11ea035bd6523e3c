package org.ziggurat.viewer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.ClosePath;
import javafx.scene.shape.HLineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import javafx.scene.shape.VLineTo;
import org.ziggurat.image.Plate;
import org.ziggurat.image.WellName;

/** A plate's wells in their rows and columns, as large as its room allows. */
final class WellGrid extends Region implements WellThumbnails.Receiver {
  private static final double HEADER = 18;
  private static final double GAP = 2;
  private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");
  private static final PseudoClass LEFT_OUT = PseudoClass.getPseudoClass("left-out");
  private static final PseudoClass FAILED = PseudoClass.getPseudoClass("failed");

  private final PlateModel model;
  private final List<Cell> cells = new ArrayList<>();
  private final List<Label> rows = new ArrayList<>();
  private final List<Label> columns = new ArrayList<>();

  /** Draws every place of the plate, so that the wells without images need no nodes. */
  private final Path places = Controls.styled(new Path(), "places");

  private final Region band = Controls.styled(new Region(), "band");
  private double side = 1;
  private Place pressed = new Place(-1, -1);

  /** Indices into the plate's rows and columns; -1 over the headings. */
  private record Place(int row, int column) {}

  private record Cell(WellName name, Plate.Well well, StackPane node, ImageView picture) {}

  WellGrid(PlateModel model) {
    this.model = model;
    Controls.named(
        "wells", "Wells. Arrows move, Enter chooses one, and Space adds or removes it.", this);
    getStyleClass().add("well-grid");
    setFocusTraversable(true);
    setMinSize(0, 0);
    band.setVisible(false);
    model.seriesProperty().subscribe((_, _) -> restyle());
    model.chosenProperty().subscribe((_, _) -> restyle());
    setOnMousePressed(this::press);
    setOnMouseDragged(this::drag);
    setOnMouseReleased(this::release);
    setOnKeyPressed(this::key);
  }

  /** Makes a cell for each of the model's wells, in their order. */
  void rebuild(Plate plate) {
    cells.clear();
    model
        .wells()
        .forEach(
            (name, well) -> {
              ImageView picture = new ImageView();
              picture.setPreserveRatio(true);
              StackPane node = Controls.styled(new StackPane(picture), "well");
              cells.add(
                  new Cell(
                      name, well, Controls.named("well-" + name, "Well " + name, node), picture));
            });
    rows.clear();
    columns.clear();
    plate.rows().forEach(row -> rows.add(Controls.label(row, "heading")));
    plate.columns().forEach(column -> columns.add(Controls.label(column, "heading")));
    List<Node> nodes = new ArrayList<>(List.of(places));
    nodes.addAll(rows);
    nodes.addAll(columns);
    cells.forEach(cell -> nodes.add(cell.node));
    nodes.add(band);
    getChildren().setAll(nodes);
    side = 0;
    restyle();
  }

  @Override
  public void draw(int index, Image picture) {
    cells.get(index).picture.setImage(picture);
  }

  @Override
  public void fail(int index, String sentence) {
    cells.get(index).node.pseudoClassStateChanged(FAILED, true);
    Tooltip.install(cells.get(index).node, new Tooltip(sentence));
  }

  private void restyle() {
    Optional<WellName> current = model.current();
    for (Cell cell : cells) {
      cell.node.pseudoClassStateChanged(CURRENT, current.filter(cell.name::equals).isPresent());
      cell.node.pseudoClassStateChanged(LEFT_OUT, !model.chosenProperty().get().test(cell.name));
    }
  }

  @Override
  protected double computePrefWidth(double height) {
    return 0;
  }

  @Override
  protected double computePrefHeight(double width) {
    return 0;
  }

  @Override
  protected void layoutChildren() {
    double fitting =
        Math.min(
            (getWidth() - HEADER) / Math.max(1, columns.size()),
            (getHeight() - HEADER) / Math.max(1, rows.size()));
    double before = side;
    side = Math.max(GAP + 1, Math.floor(fitting));
    if (side != before) {
      outlinePlaces();
    }
    // Where wells are smaller than their headings, only every second or third has one.
    int every = (int) Math.ceil(HEADER * 0.8 / side);
    double room = Math.max(side, HEADER);
    for (int row = 0; row < rows.size(); row++) {
      rows.get(row).setVisible(row % every == 0);
      rows.get(row).resizeRelocate(0, edge(row) + (side - GAP - room) / 2, HEADER, room);
    }
    for (int column = 0; column < columns.size(); column++) {
      columns.get(column).setVisible(column % every == 0);
      columns.get(column).resizeRelocate(edge(column) + (side - GAP - room) / 2, 0, room, HEADER);
    }
    for (Cell cell : cells) {
      cell.picture.setFitWidth(side - GAP);
      cell.picture.setFitHeight(side - GAP);
      cell.node.resizeRelocate(
          edge(cell.well.column()), edge(cell.well.row()), side - GAP, side - GAP);
    }
  }

  private void outlinePlaces() {
    List<PathElement> squares = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < columns.size(); column++) {
        Collections.addAll(
            squares,
            new MoveTo(edge(column), edge(row)),
            new HLineTo(edge(column + 1) - GAP),
            new VLineTo(edge(row + 1) - GAP),
            new HLineTo(edge(column)),
            new ClosePath());
      }
    }
    places.getElements().setAll(squares);
  }

  private double edge(int index) {
    return HEADER + index * side;
  }

  private Place placeOf(MouseEvent event) {
    return new Place(
        Math.clamp((long) Math.floor((event.getY() - HEADER) / side), -1, rows.size() - 1),
        Math.clamp((long) Math.floor((event.getX() - HEADER) / side), -1, columns.size() - 1));
  }

  private void press(MouseEvent event) {
    requestFocus();
    pressed = placeOf(event);
  }

  /**
   * The corners of the wells from where the button went down. A heading stands for all its wells.
   */
  private List<Place> span(Place to) {
    return List.of(
        new Place(
            Math.max(0, Math.min(pressed.row, to.row)),
            Math.max(0, Math.min(pressed.column, to.column))),
        new Place(
            pressed.row < 0 ? rows.size() - 1 : Math.max(pressed.row, to.row),
            pressed.column < 0 ? columns.size() - 1 : Math.max(pressed.column, to.column)));
  }

  private void drag(MouseEvent event) {
    List<Place> span = span(placeOf(event));
    double left = edge(span.getFirst().column);
    double top = edge(span.getFirst().row);
    band.resizeRelocate(
        left,
        top,
        edge(span.getLast().column + 1) - left - GAP,
        edge(span.getLast().row + 1) - top - GAP);
    band.setVisible(model.choosableProperty().get());
  }

  private void release(MouseEvent event) {
    band.setVisible(false);
    List<Place> span = span(placeOf(event));
    Predicate<Plate.Well> inside =
        well ->
            span.getFirst().row <= well.row()
                && well.row() <= span.getLast().row
                && span.getFirst().column <= well.column()
                && well.column() <= span.getLast().column;
    boolean toggles = event.isShortcutDown() || event.isShiftDown();
    if (toggles || !span.getFirst().equals(span.getLast())) {
      model.choose(inside, toggles);
    } else {
      cells.stream().filter(cell -> inside.test(cell.well)).forEach(cell -> model.view(cell.name));
    }
  }

  private void key(KeyEvent event) {
    switch (event.getCode()) {
      case UP -> model.move(-1, 0);
      case DOWN -> model.move(1, 0);
      case LEFT -> model.move(0, -1);
      case RIGHT -> model.move(0, 1);
      case PAGE_UP -> model.moveField(-1);
      case PAGE_DOWN -> model.moveField(1);
      case ENTER -> model.chooseCurrent(false);
      case SPACE -> model.chooseCurrent(true);
      default -> {
        return;
      }
    }
    event.consume();
  }
}
