package org.ziggurat.app.window.model;

import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;

/** Runs an action four times a second on the JavaFX thread, while a condition holds. */
final class ProgressPoller {
  private static final Duration TICK = Duration.millis(250);

  private ProgressPoller() {}

  static void whileTrue(ObservableValue<Boolean> condition, Runnable tick) {

    Timeline ticks = new Timeline(new KeyFrame(TICK, _ -> tick.run()));
    ticks.setCycleCount(Animation.INDEFINITE);
    condition.subscribe(
        holds -> {
          if (holds) {
            ticks.play();
          } else {
            ticks.stop();
          }
        });
  }
}
