package org.ziggurat.app.window;

import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.queue.JobQueue;
import org.ziggurat.app.window.model.LocationPrompt;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.Preferences.Theme;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.app.window.model.Selection;
import org.ziggurat.viewer.Camera;

/** The menu bar, which also gives the window its keyboard shortcuts. */
final class Menus {
  private Menus() {}

  static MenuBar of(MainModel workspace, Runnable quit, Runnable benchmark) {
    MenuBar bar =
        new MenuBar(
            file(workspace, quit),
            queue(workspace),
            view(workspace),
            menu("_Tools", item("Benchmark…", "", benchmark)),
            menu(
                "_Help",
                item("Show Log", "Shortcut+L", workspace::showLog),
                item("About Ziggurat", "", workspace::showAbout)));
    bar.setUseSystemMenuBar(true);
    // A shortcut would otherwise reach past an open question.
    bar.getMenus().stream()
        .flatMap(menu -> menu.getItems().stream())
        .forEach(
            item -> item.disableProperty().bind(workspace.messages().promptProperty().isNotNull()));
    return bar;
  }

  private static Menu file(MainModel workspace, Runnable quit) {
    return menu(
        "_File",
        item("Open…", "Shortcut+O", workspace::chooseFiles),
        item("Open Folder…", "Shortcut+Shift+O", workspace::chooseInputFolder),
        item("Open Location…", "Shortcut+U", () -> LocationPrompt.ask(workspace)),
        item("Open Sample", "", () -> workspace.open(List.of(Ziggurat.SAMPLE))),
        new SeparatorMenuItem(),
        item("Copy as Command", "Shortcut+Shift+C", workspace::copyCommand),
        item("Remove from List", "Shortcut+W", workspace::removeSelected),
        new SeparatorMenuItem(),
        item("Quit", "Shortcut+Q", quit));
  }

  private static Menu queue(MainModel workspace) {
    JobQueue queue = workspace.queue();
    Selection selection = workspace.selection();
    CheckMenuItem pause = new CheckMenuItem("Pause");
    pause.selectedProperty().bindBidirectional(queue.pausedProperty());
    return menu(
        "_Queue",
        item("Convert", "Shortcut+Enter", workspace::convert),
        item("Convert All", "Shortcut+Shift+Enter", workspace::convertAll),
        pause,
        item("Cancel Selected", "", () -> selection.all().reversed().forEach(queue::cancel)),
        item("Retry Failed", "", () -> queue.inState(QueueItem.State.FAILED).forEach(queue::retry)),
        new SeparatorMenuItem(),
        item(
            "Move Up", "Alt+Up", () -> selection.current().ifPresent(item -> queue.move(item, -1))),
        item(
            "Move Down",
            "Alt+Down",
            () -> selection.current().ifPresent(item -> queue.move(item, 1))),
        new SeparatorMenuItem(),
        item("Clear Finished", "", () -> queue.remove(queue.inState(QueueItem.State.DONE))));
  }

  private static Menu view(MainModel workspace) {
    Camera camera = workspace.preview().viewer().camera();
    ObjectProperty<Theme> theme = workspace.preferences().themeProperty();
    return menu(
        "_View",
        item("Zoom In", "Shortcut+Equals", () -> camera.zoom(2)),
        item("Zoom Out", "Shortcut+Minus", () -> camera.zoom(0.5)),
        item("Fit", "Shortcut+0", camera::fit),
        item("Actual Size", "Shortcut+1", camera::actualSize),
        new SeparatorMenuItem(),
        themeItem("System Theme", Theme.SYSTEM, theme),
        themeItem("Light Theme", Theme.LIGHT, theme),
        themeItem("Dark Theme", Theme.DARK, theme));
  }

  private static MenuItem themeItem(String text, Theme value, ObjectProperty<Theme> theme) {
    RadioMenuItem item = new RadioMenuItem(text);
    theme.subscribe(now -> item.setSelected(now == value));
    item.setOnAction(
        _ -> {
          theme.set(value);
          item.setSelected(true);
        });
    return item;
  }

  private static Menu menu(String text, MenuItem... items) {
    return new Menu(text, null, items);
  }

  private static MenuItem item(String text, String keys, Runnable action) {
    MenuItem item = new MenuItem(text);
    item.setOnAction(_ -> action.run());
    if (!keys.isEmpty()) {
      item.setAccelerator(KeyCombination.valueOf(keys));
    }
    return item;
  }
}
