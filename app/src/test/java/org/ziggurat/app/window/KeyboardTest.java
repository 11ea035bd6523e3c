package org.ziggurat.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.event.Event;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuBar;
import javafx.scene.control.Slider;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.controlsfx.control.RangeSlider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.window.model.FxThread;
import org.ziggurat.image.Series;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.ViewerModel;

class KeyboardTest extends WindowFixture {
  private static final KeyCode SHORTCUT = OS.MAC.isCurrentOs() ? KeyCode.META : KeyCode.CONTROL;

  @Test
  void everyControlIsNamedAndReachedByTab() throws IOException {
    assertReachable(3);
    drop(stack("a.tif"), stack("b.tif"));
    colourAt(0, 0);
    assertReachable(20);
    click("tab-image");
    assertReachable(25);
    assertThat(FxThread.get(() -> showing("#section-tiles"))).as("what does not apply").isEmpty();
    Options.all().forEach(this::assertLeadsToItsControl);
    for (String tab : List.of("tab-image", "tab-transform", "tab-advanced")) {
      click(tab);
      assertReachable(30);
    }
    robot.type(SHORTCUT, KeyCode.ENTER);
    awaitStates(State.DONE, State.READY);
    ViewerModel viewer = model.preview().viewer();
    Series source = FxThread.get(viewer.seriesProperty()::get);
    click("notice-view-result");
    FxThread.await("the result", () -> !source.equals(viewer.seriesProperty().get()));
    find("compare");
    colourAt(0, 0);
    assertReachable(20);
    robot.type(SHORTCUT, KeyCode.L);
    find("answer-close");
    assertReachable(3);
    click("answer-close");
    drop(folder.resolve("a.ome.zarr"));
    find("verify-against-the-source");
    colourAt(0, 0);
    assertReachable(20);
  }

  @Test
  void panesAreResizedByKeyAndByDragAndKeepTheirSizes() throws IOException {
    drop(stack("a.tif"));
    FxThread.run(find("resize-channels")::requestFocus);
    robot.type(KeyCode.RIGHT);
    Point2D grip = centreOf(find("resize-table"));
    robot.drag(grip, grip.subtract(0, 100));

    restart();

    assertThat(sizeOfPane("channels").getWidth()).isEqualTo(276);
    assertThat(sizeOfPane("table").getHeight()).isEqualTo(BatchPane.LEAST_HEIGHT + 100);
  }

  private Bounds sizeOfPane(String name) {
    return FxThread.get(find("resize-" + name).getParent()::getLayoutBounds);
  }

  /** As an error's link does, whether or not the option applies to this image. */
  private void assertLeadsToItsControl(Option<?> option) {
    FxThread.run(
        () -> {
          showing("#slice").orElseThrow().requestFocus();
          model.setup().pointAt(option);
          Node focused = stage.getScene().getFocusOwner();
          assertThat(focused.getId()).as("%s", option).isNotEqualTo("slice");
          assertThat(isShowing(focused)).as("%s", option).isTrue();
          assertThat(controlsIn(stage.getScene().lookup("#tabs")))
              .allSatisfy(
                  control ->
                      assertThat(control.getAccessibleText()).as("%s", control).isNotBlank());
        });
  }

  /** Tabs round the window, and expects to reach every control that can be operated. */
  private void assertReachable(int atLeast) {
    // A control that has been removed or hidden keeps the focus until the next frame.
    FxThread.await(
        "the focus",
        () -> {
          Node focused = stage.getScene().getFocusOwner();
          return focused == null
              || (focused.getScene() != null && isShowing(focused) && !focused.isDisabled());
        });
    Set<Node> controls =
        FxThread.get(
            () ->
                showing("*")
                    .map(_ -> controlsIn(stage.getScene().getRoot()))
                    .orElseThrow()
                    .collect(Collectors.toSet()));
    assertThat(controls).hasSizeGreaterThanOrEqualTo(atLeast);
    assertThat(controls)
        .allSatisfy(
            control -> assertThat(control.getAccessibleText()).as("%s", control).isNotBlank());
    Set<Node> unreached = new HashSet<>(controls);
    for (int i = 0; i < 2 * controls.size() && !unreached.isEmpty(); i++) {
      FxThread.run(
          () -> {
            Scene scene = stage.getScene();
            Event.fireEvent(
                Objects.requireNonNullElse(scene.getFocusOwner(), scene.getRoot()),
                new KeyEvent(
                    KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, false, false, false, false));
            unreached.remove(scene.getFocusOwner());
          });
    }
    assertThat(unreached).isEmpty();
  }

  private static Stream<Node> controlsIn(Node node) {
    if (!node.isVisible() || node.isDisabled() || node instanceof MenuBar) {
      return Stream.empty();
    }
    boolean operable =
        node instanceof ButtonBase
            || node instanceof TextInputControl
            || node instanceof ComboBoxBase
            || node instanceof Slider
            || node instanceof RangeSlider
            || node instanceof ListView
            || node instanceof TableView
            || node.getStyleClass().contains("grip")
            || "slice".equals(node.getId());
    if (operable) {
      return Stream.of(node);
    }
    if (node instanceof TabPane tabs) {
      return Stream.concat(
          Stream.of(node), controlsIn(tabs.getSelectionModel().getSelectedItem().getContent()));
    }
    return node instanceof Parent parent
        ? parent.getChildrenUnmodifiable().stream().flatMap(KeyboardTest::controlsIn)
        : Stream.empty();
  }
}
