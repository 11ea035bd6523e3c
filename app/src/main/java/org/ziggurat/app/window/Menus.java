package org.ziggurat.app.window;

import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import javafx.stage.Stage;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.data.Host;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.window.bench.BenchmarkWindow;
import org.ziggurat.app.window.model.Action;
import org.ziggurat.app.window.model.LocationPrompt;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.Preferences.Size;
import org.ziggurat.app.window.model.Preferences.Theme;
import org.ziggurat.app.window.model.QueueModel;
import org.ziggurat.app.window.model.Selection;
import org.ziggurat.app.window.model.WatchPrompt;
import org.ziggurat.image.Location;
import org.ziggurat.viewer.Camera;

/** The menu bar, which also gives the window its keyboard shortcuts. */
final class Menus {
  private Menus() {}

  static MenuBar of(MainModel model, Stage stage, Runnable quit, Host host) {
    Runnable benchmark = () -> BenchmarkWindow.show(model, stage);
    Menu file = file(model);
    MenuBar bar =
        new MenuBar(
            file,
            queue(model),
            view(model),
            menu(
                "_Tools",
                item("Bio-Formats…", "", model::showPlugins),
                item("Benchmark…", "", benchmark)),
            menu(
                "_Help",
                item("Guide", "F1", () -> GuideWindow.show(stage)),
                item("Show Log", "Shortcut+L", model::showLog),
                item("About Ziggurat", "", model::showAbout)));
    // On macOS, Quit is in the application menu, and Window comes before Help.
    if (host == Host.MACOS) {
      bar.getMenus().add(bar.getMenus().size() - 1, window(stage));
    } else {
      file.getItems().addAll(new SeparatorMenuItem(), item("Quit", "Shortcut+Q", quit));
    }
    bar.setUseSystemMenuBar(true);
    // Disables the shortcuts while a prompt is open.
    bar.getMenus().stream()
        .flatMap(menu -> menu.getItems().stream())
        .forEach(
            item -> item.disableProperty().bind(model.messages().promptProperty().isNotNull()));
    bar.getMenus().add(1, new EditMenu(model));
    return bar;
  }

  private static Menu file(MainModel model) {
    return menu(
        "_File",
        item("Open…", "Shortcut+O", model::chooseFiles),
        item("Open Folder…", "Shortcut+Shift+O", model::chooseInputFolder),
        item("Open Location…", "Shortcut+U", () -> LocationPrompt.ask(model)),
        recent(model),
        item("Open Sample", "", () -> model.open(List.of(Ziggurat.SAMPLE))),
        item("Watch Folder…", "", () -> WatchPrompt.ask(model)),
        new SeparatorMenuItem(),
        item("Copy as Command", "Shortcut+Shift+C", model::copyCommand),
        item("Remove from List", "Shortcut+W", model::removeSelected));
  }

  private static Menu recent(MainModel model) {
    Menu menu = new Menu("Open Recent");
    ObjectProperty<List<Location>> recent = model.preferences().recentProperty();
    recent.subscribe(
        inputs -> {
          MenuItem clear = item("Clear", "", () -> recent.set(List.of()));
          clear.setDisable(inputs.isEmpty());
          menu.getItems()
              .setAll(
                  inputs.stream()
                      .map(
                          input ->
                              item(
                                  new Action(
                                      input.text(), () -> model.open(List.of(input.text())))))
                      .toList());
          menu.getItems().addAll(new SeparatorMenuItem(), clear);
        });
    return menu;
  }

  private static Menu window(Stage stage) {
    return menu(
        "Window",
        item("Minimise", "Shortcut+M", () -> stage.setIconified(true)),
        item("Zoom", "", () -> stage.setMaximized(!stage.isMaximized())),
        item("Full Screen", "Ctrl+Meta+F", () -> stage.setFullScreen(!stage.isFullScreen())));
  }

  private static Menu queue(MainModel model) {
    QueueModel queue = model.queue();
    Selection selection = model.selection();
    CheckMenuItem pause = new CheckMenuItem("Pause");
    pause.selectedProperty().bindBidirectional(queue.pausedProperty());
    return menu(
        "_Queue",
        item("Convert", "Shortcut+Enter", model::convert),
        item("Convert All", "Shortcut+Shift+Enter", model::convertAll),
        pause,
        item("Cancel Selected", "", model::cancelSelected),
        item("Retry Failed", "", model.results()::retryFailed),
        new SeparatorMenuItem(),
        item("Verify All", "", model.results()::verifyAll),
        item("Save Report…", "", model.results()::saveReport),
        new SeparatorMenuItem(),
        item("Select All", "", selection::selectAll),
        item("Move Up", "Alt+Up", () -> selection.move(-1)),
        item("Move Down", "Alt+Down", () -> selection.move(1)),
        new SeparatorMenuItem(),
        item("Clear Finished", "", () -> queue.remove(queue.inState(State.DONE))));
  }

  private static Menu view(MainModel model) {
    Camera camera = model.preview().viewer().camera();
    ObjectProperty<Theme> theme = model.preferences().themeProperty();
    return menu(
        "_View",
        item("Zoom In", "Shortcut+Equals", () -> camera.zoom(2)),
        item("Zoom Out", "Shortcut+Minus", () -> camera.zoom(0.5)),
        item("Fit", "Shortcut+0", camera::fit),
        item("Actual Size", "Shortcut+1", camera::actualSize),
        new SeparatorMenuItem(),
        item(
            "Reset Panes",
            "",
            () ->
                Stream.of(Size.values())
                    .forEach(size -> model.preferences().sizeProperty(size).set(0))),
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

  /** Its label may hold a file's name, in which an underscore is no mnemonic. */
  static MenuItem item(Action action) {
    MenuItem item = item(action.label(), "", action.effect());
    item.setMnemonicParsing(false);
    return item;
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
