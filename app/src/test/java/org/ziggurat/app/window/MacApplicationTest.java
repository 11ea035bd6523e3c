package org.ziggurat.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.glass.ui.Application;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import org.junit.jupiter.api.Test;
import org.ziggurat.app.data.Host;
import org.ziggurat.app.window.model.FxThread;

/** Glass has the same handler on every system, so macOS's events can be sent to it anywhere. */
class MacApplicationTest extends WindowFixture {
  @Test
  void filesFromFinderArriveAndJavaFxKeepsItsOwnEvents() throws IOException {
    String image = stack("a.tif").toString();
    List<List<String>> opened = new CopyOnWriteArrayList<>();
    Application glass = Application.GetApplication();
    Application.EventHandler toolkit = FxThread.get(glass::getEventHandler);
    FxThread.run(
        () -> {
          MacApplication.onOpenFiles(opened::add);
          glass
              .getEventHandler()
              .handleOpenFilesAction(glass, 0, new String[] {"@jvm.args", image});
          glass.setEventHandler(toolkit);
        });
    FxThread.await("the files", () -> !opened.isEmpty());
    assertThat(opened).containsExactly(List.of(image));
    assertThat(events(MacApplication.OpenFilesHandler.class))
        .containsAll(events(toolkit.getClass()));
  }

  private static List<String> events(Class<?> handler) {
    return Stream.of(handler.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .map(Method::getName)
        .toList();
  }

  @Test
  void quitIsLeftToTheApplicationMenuAndThereIsAWindowMenu() {
    MenuBar bar = FxThread.get(() -> Menus.of(model, stage, () -> {}, Host.MACOS));
    assertThat(bar.getMenus()).extracting(Menu::getText).endsWith("Window", "_Help");
    assertThat(bar.getMenus())
        .flatExtracting(Menu::getItems)
        .extracting(MenuItem::getText)
        .contains("Minimise")
        .doesNotContain("Quit");
  }
}
