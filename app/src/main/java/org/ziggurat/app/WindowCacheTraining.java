package org.ziggurat.app;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.collections.ListChangeListener;
import javafx.stage.Window;
import javafx.util.Duration;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.instance.SingleInstance;
import org.ziggurat.app.window.WindowApplication;

/**
 * Runs {@link CacheTraining}, then shows the sample in the window for a moment. Packaging runs this
 * without a display, so that an installed program's start-up cache holds the window's classes too.
 */
public final class WindowCacheTraining {
  private static final Duration SHOWN = Duration.seconds(5);

  private WindowCacheTraining() {}

  /** The one argument is a folder to work in. */
  public static void main(String[] args) throws IOException {
    CacheTraining.convertIn(Path.of(args[0]));
    Platform.startup(
        () -> {
          PauseTransition moment = new PauseTransition(SHOWN);
          moment.setOnFinished(_ -> Platform.exit());
          Window.getWindows().addListener((ListChangeListener<Window>) _ -> moment.play());
        });
    WindowApplication.run(List.of(Ziggurat.SAMPLE), SingleInstance.alone());
    System.exit(0);
  }
}
