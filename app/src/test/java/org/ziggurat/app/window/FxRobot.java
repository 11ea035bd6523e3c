package org.ziggurat.app.window;

import java.util.List;
import java.util.stream.IntStream;
import javafx.event.Event;
import javafx.geometry.Point2D;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.robot.Robot;
import org.ziggurat.app.window.model.FxThread;

/** Works the mouse and the keys. Each call returns once JavaFX has handled its events. */
final class FxRobot {
  private final Robot robot = FxThread.get(Robot::new);
  private final Scene scene;

  FxRobot(Scene scene) {
    this.scene = scene;
  }

  FxRobot moveTo(Point2D onScreen) {
    return perform(() -> robot.mouseMove(onScreen));
  }

  void click() {
    perform(() -> robot.mousePress(MouseButton.PRIMARY));
    perform(() -> robot.mouseRelease(MouseButton.PRIMARY));
  }

  void rightClick() {
    perform(() -> robot.mousePress(MouseButton.SECONDARY));
    perform(() -> robot.mouseRelease(MouseButton.SECONDARY));
  }

  void drag(Point2D from, Point2D to) {
    moveTo(from).perform(() -> robot.mousePress(MouseButton.PRIMARY));
    moveTo(to).perform(() -> robot.mouseRelease(MouseButton.PRIMARY));
  }

  void scrollUp(int notches) {
    perform(() -> robot.mouseWheel(-notches));
  }

  /** Presses keys together, such as a modifier and a letter. */
  FxRobot type(KeyCode... keys) {
    List.of(keys).forEach(key -> perform(() -> robot.keyPress(key)));
    List.of(keys).reversed().forEach(key -> perform(() -> robot.keyRelease(key)));
    return this;
  }

  void type(KeyCode key, int times) {
    IntStream.range(0, times).forEach(_ -> type(key));
  }

  /** Sends characters, and not keys, so that no keyboard layout matters. */
  void write(String text) {
    text.chars()
        .mapToObj(Character::toString)
        .forEach(
            letter ->
                perform(
                    () ->
                        Event.fireEvent(
                            scene.getFocusOwner(),
                            new KeyEvent(
                                KeyEvent.KEY_TYPED,
                                letter,
                                "",
                                KeyCode.UNDEFINED,
                                false,
                                false,
                                false,
                                false))));
  }

  private FxRobot perform(Runnable action) {
    FxThread.run(action);
    FxThread.run(() -> {}); // The toolkit posts some of its events.
    return this;
  }
}
