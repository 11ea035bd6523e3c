package org.ziggurat.app.window;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.beans.property.DoubleProperty;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.Host;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.instance.SingleInstance;
import org.ziggurat.app.window.model.Environment;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.Preferences;

/** The JavaFX application: one window, on the user's own data. */
public final class WindowApplication extends Application {
  /** How long quitting waits for a conversion to stop and for the queue to be saved. */
  private static final long QUIT_SECONDS = 15;

  private static final double WIDTH = 1280;
  private static final double HEIGHT = 800;

  /** Static, since JavaFX makes the application and passes it nothing but text. */
  private static volatile SingleInstance instance = SingleInstance.alone();

  private @Nullable MainModel model;

  /** Only JavaFX calls this. */
  public WindowApplication() {}

  /** Shows the window with these inputs in its queue, and returns when it has been closed. */
  public static void run(List<String> files, SingleInstance claimed) {
    instance = claimed;
    SystemDesktopServices.silenceClassPathWarning();
    launch(WindowApplication.class, files.toArray(String[]::new));
  }

  @Override
  public void start(Stage stage) {
    Environment environment = Environment.ofUser(new SystemDesktopServices(stage));
    IconFont.ensureLoaded(environment.dataFolder());
    MainModel opened = new MainModel(environment);
    model = opened;
    Thread.setDefaultUncaughtExceptionHandler(
        (_, failure) -> {
          Problem problem = Problem.of("the window", failure);
          Platform.runLater(() -> opened.messages().report(problem));
        });
    opened.open(getParameters().getRaw());
    Consumer<List<String>> openInFront =
        files -> {
          opened.open(files);
          stage.setIconified(false);
          stage.toFront();
        };
    instance.serve(files -> Platform.runLater(() -> openInFront.accept(files)));
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    DoubleProperty width = opened.preferences().sizeProperty(Preferences.Size.WINDOW_WIDTH);
    DoubleProperty height = opened.preferences().sizeProperty(Preferences.Size.WINDOW_HEIGHT);
    stage.setWidth(Math.min(width.get() > 0 ? width.get() : WIDTH, screen.getWidth()));
    stage.setHeight(Math.min(height.get() > 0 ? height.get() : HEIGHT, screen.getHeight()));
    stage.setOnHiding(
        _ -> {
          width.set(stage.getWidth());
          height.set(stage.getHeight());
        });
    MainWindow.show(opened, stage);
    if (Host.HERE == Host.MACOS) {
      MacApplication.onOpenFiles(openInFront);
      MacApplication.addAbout(opened::showAbout);
    }
    if (opened.queue().items().isEmpty()) {
      WindowWarmup.start(environment.dataFolder());
    }
  }

  @Override
  public void stop() throws InterruptedException {
    instance.close();
    try {
      if (model != null) {
        model.close().get(QUIT_SECONDS, TimeUnit.SECONDS);
      }
    } catch (ExecutionException | TimeoutException e) {
      AppLog.failure("Ziggurat quit before all its work had stopped.", e);
    }
  }
}
