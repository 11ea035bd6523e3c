package org.ziggurat.app.window;

import com.sun.glass.ui.Application;
import com.sun.glass.ui.Menu;
import com.sun.glass.ui.MenuItem;
import java.io.File;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import org.ziggurat.app.data.AppLog;

/**
 * What macOS expects of an application, and JavaFX offers only in Glass, its layer over the system.
 * AWT's {@code Desktop} gets no such events while JavaFX runs. Use it on JavaFX's thread.
 */
final class MacApplication {
  private MacApplication() {}

  /**
   * Takes the files that are opened from Finder or dropped on the Dock's icon. Glass sends those
   * that started the program again, to each new handler.
   */
  static void onOpenFiles(Consumer<List<String>> open) {
    Application glass = Application.GetApplication();
    glass.setEventHandler(new OpenFilesHandler(glass.getEventHandler(), open));
  }

  /** Puts About at the top of the application menu, to which JavaFX gives Hide and Quit. */
  static void addAbout(Runnable show) {
    Application glass = Application.GetApplication();
    try {
      Method getter = glass.getClass().getMethod("getAppleMenu");
      getter.setAccessible(true);
      if (getter.invoke(glass) instanceof Menu menu) {
        menu.insert(glass.createMenuItem("About Ziggurat", new MenuAction(show)), 0);
        menu.insert(MenuItem.Separator, 1);
      }
    } catch (ReflectiveOperationException e) {
      AppLog.failure("The application menu has no About.", e);
    }
  }

  private record MenuAction(Runnable run) implements MenuItem.Callback {
    @Override
    public void action() {
      run.run();
    }

    @Override
    public void validate() {}
  }

  /** Passes on the two events that JavaFX's own handler takes. */
  static final class OpenFilesHandler extends Application.EventHandler {
    private final Application.EventHandler toolkit;
    private final Consumer<List<String>> open;

    OpenFilesHandler(Application.EventHandler toolkit, Consumer<List<String>> open) {
      this.toolkit = toolkit;
      this.open = open;
    }

    /** Started from a terminal, the program is also sent the words of Java's command line. */
    @Override
    public void handleOpenFilesAction(Application glass, long time, String[] names) {
      List<String> files =
          Stream.of(names)
              .filter(name -> new File(name).exists() && !name.endsWith(".jar"))
              .toList();
      if (!files.isEmpty()) {
        Platform.runLater(() -> open.accept(files));
      }
    }

    @Override
    public void handleQuitAction(Application glass, long time) {
      toolkit.handleQuitAction(glass, time);
    }

    @Override
    public void handlePreferencesChanged(Map<String, Object> preferences) {
      toolkit.handlePreferencesChanged(preferences);
    }
  }
}
