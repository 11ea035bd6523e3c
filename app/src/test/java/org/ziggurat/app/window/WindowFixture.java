package org.ziggurat.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableRow;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.ContextMenuEvent;
import javafx.stage.Stage;
import javafx.stage.StageStyle;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.window.model.FxThread;
import org.ziggurat.app.window.model.MainModelFixture;
import org.ziggurat.settings.Settings;
import org.ziggurat.viewer.ViewerModel;
import org.ziggurat.viewer.geometry.Viewport;

/** The real window, operated by a robot. */
abstract class WindowFixture extends MainModelFixture {
  FxRobot robot;
  Stage stage;

  @BeforeEach
  @Override
  protected void start() {
    super.start();
    FxThread.run(
        () -> {
          stage = new Stage(StageStyle.UNDECORATED);
          stage.setX(0);
          stage.setY(0);
          stage.setWidth(1000);
          stage.setHeight(720);
          MainWindow.show(model, stage);
        });
    robot = new FxRobot(stage.getScene());
  }

  @AfterEach
  @Override
  protected void stop() {
    FxThread.run(() -> List.copyOf(Window.getWindows()).reversed().forEach(Window::hide));
    super.stop();
  }

  void drop(Path... paths) {
    assertThat(
            FxThread.get(
                () -> Drops.drop(stage.getScene().getRoot().lookup(".menu-bar"), List.of(paths))))
        .isTrue();
    awaitScan();
  }

  /** A collection of two series: slices 0 and 1 of a stack. */
  Path twoSeries() throws IOException {
    Path both = Files.createDirectories(folder.resolve("both.zarr"));
    Files.writeString(both.resolve(".zgroup"), "{\"zarr_format\":2}");
    Files.writeString(both.resolve(".zattrs"), "{\"bioformats2raw.layout\":3}");
    String input = stack("a.tif").toString();
    for (int series = 0; series < 2; series++) {
      Settings slice =
          Settings.parse(
              List.of("--format=ome-zarr-0.4", "--crop=z=" + series + ":" + (series + 1)));
      Ziggurat.convert(new Job(input, both.resolve("" + series).toString(), slice));
    }
    return both;
  }

  static boolean isShowing(Node node) {
    return Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible);
  }

  /** Call it on the JavaFX thread. */
  Optional<Node> showing(String selector) {
    return allShowing(selector).findFirst();
  }

  private Stream<Node> allShowing(String selector) {
    return Window.getWindows().stream()
        .map(window -> window.getScene().getRoot())
        .peek(Parent::applyCss)
        .peek(Parent::layout)
        .flatMap(root -> root.lookupAll(selector).stream())
        .filter(WindowFixture::isShowing);
  }

  /** Waits until a control is showing and enabled. */
  Node find(String id) {
    return awaitNode("#" + id, () -> showing("#" + id).filter(node -> !node.isDisabled()));
  }

  private static Node awaitNode(String what, Supplier<Optional<Node>> search) {
    AtomicReference<Node> found = new AtomicReference<>();
    FxThread.await(
        what,
        () -> {
          search.get().ifPresent(found::set);
          return found.get() != null;
        });
    return found.get();
  }

  /** Focuses it first, which scrolls it into view. */
  void click(String id) {
    Node node = find(id);
    if (node instanceof Control) {
      FxThread.run(node::requestFocus);
    }
    clickOn(find(id));
  }

  Point2D centreOf(Node node) {
    return FxThread.get(
        () ->
            node.localToScreen(
                node.getLayoutBounds().getCenterX(), node.getLayoutBounds().getCenterY()));
  }

  void rightClick(Node node) {
    Point2D at = centreOf(node);
    robot.moveTo(at).click();
    // The headless toolkit makes no such event of the second button.
    FxThread.run(
        () ->
            node.fireEvent(
                new ContextMenuEvent(
                    ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                    0,
                    0,
                    at.getX(),
                    at.getY(),
                    false,
                    null)));
  }

  private void clickOn(Node node) {
    robot.moveTo(centreOf(node)).click();
  }

  /** Chooses the entry of a list with this text, without the time that opening it takes. */
  void choose(String id, String text) {
    ComboBox<?> list = (ComboBox<?>) find(id);
    FxThread.await("'" + text + "' in #" + id, () -> list.getItems().toString().contains(text));
    FxThread.run(
        () ->
            list.getSelectionModel()
                .select(list.getItems().stream().map(Object::toString).toList().indexOf(text)));
  }

  /** Replaces a field's text. Boxes of numbers take theirs with commas between. */
  void type(String id, String text) {
    Node node = find(id);
    if (node instanceof NumberBoxes boxes) {
      List<String> numbers = NumberBoxes.atCommas(text);
      IntStream.range(0, numbers.size())
          .filter(i -> !numbers.get(i).isEmpty())
          .forEach(i -> type(boxes.box(i).getId(), numbers.get(i)));
      return;
    }
    TextInputControl field = (TextInputControl) node;
    FxThread.run(
        () -> {
          node.requestFocus();
          field.clear();
        });
    robot.write(text);
    FxThread.await("the typing", () -> field.getText().equals(text));
  }

  /** Opens a menu or a list, and clicks the entry with this text. */
  void pick(Node opener, String text) {
    clickOn(opener);
    clickOn(labelled(text));
  }

  void menu(String title, String entry) {
    pick(labelled(title), entry);
  }

  Node labelled(String text) {
    return awaitNode(
        "'" + text + "'",
        () ->
            allShowing("*")
                .filter(node -> node instanceof Labeled label && text.equals(label.getText()))
                .findFirst());
  }

  /** Waits until a node, or the labels in it joined by spaces, match a pattern. */
  void awaitText(String id, String regex) {
    FxThread.await(
        "#" + id + " to match " + regex,
        () -> showing("#" + id).filter(node -> textOf(node).matches(regex)).isPresent());
  }

  private static String textOf(Node node) {
    return switch (node) {
      case TableCell<?, ?> cell -> Objects.toString(cell.getAccessibleText(), "");
      case TableRow<?> row -> textOfChildren(row);
      case Labeled label -> label.getText();
      case TextInputControl field -> field.getText();
      case Parent parent -> textOfChildren(parent);
      default -> "";
    };
  }

  private static String textOfChildren(Parent parent) {
    return parent.getChildrenUnmodifiable().stream()
        .map(WindowFixture::textOf)
        .collect(Collectors.joining(" "));
  }

  /** Where a point of the slice, in voxels, is on the screen. */
  Point2D onScreen(double u, double v) {
    Node slice = find("slice");
    return FxThread.get(() -> slice.localToScreen(onCanvas(u, v)));
  }

  /** The rendered colour there as 0xRRGGBB, once the view has loaded. */
  int colourAt(double u, double v) {
    ViewerModel viewer = model.preview().viewer();
    find("slice");
    FxThread.await("the slice", () -> viewer.info().isPresent() && !viewer.loadingProperty().get());
    return FxThread.get(
        () -> colourOf(showing("#slice").orElseThrow().localToScene(onCanvas(u, v))));
  }

  int colourOf(Point2D inScene) {
    SnapshotParameters pixel = new SnapshotParameters();
    pixel.setViewport(
        new Rectangle2D(Math.floor(inScene.getX()), Math.floor(inScene.getY()), 1, 1));
    return stage.getScene().getRoot().snapshot(pixel, null).getPixelReader().getArgb(0, 0)
        & 0xFFFFFF;
  }

  private Point2D onCanvas(double u, double v) {
    Viewport view = model.preview().viewer().camera().viewport();
    return new Point2D(view.toX(u), view.toY(v));
  }

  static int grey(int value) {
    return value * 0x010101;
  }
}
