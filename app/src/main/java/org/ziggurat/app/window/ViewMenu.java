package org.ziggurat.app.window;

import java.util.List;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.ChannelModel;
import org.ziggurat.viewer.ViewerModel;

/** The menu that a right click on the image opens. */
final class ViewMenu extends ContextMenu {
  ViewMenu(MainModel model, Runnable savePicture) {
    ViewerModel viewer = model.preview().viewer();
    MenuItem draw = item("Draw a Crop", () -> viewer.overlay().croppingProperty().set(true));
    MenuItem remove = item("Remove the Crop", () -> model.form().clear(List.of(Options.CROP)));
    Runnable fitContrast =
        () ->
            viewer.channels().stream()
                .filter(channel -> channel.visibleProperty().get())
                .forEach(ChannelModel::autoContrast);
    MenuItem contrast = item("Fit the Contrast to This View", fitContrast);
    getItems()
        .addAll(
            item("Fit", viewer.camera()::fit),
            item("Actual Size", viewer.camera()::actualSize),
            contrast,
            draw,
            remove,
            new SeparatorMenuItem(),
            item("Save View as PNG…", savePicture));
    setOnShowing(
        _ -> {
          boolean isReady = viewer.overlay().cropAdjustableProperty().get();
          draw.setVisible(isReady);
          remove.setVisible(isReady && model.form().settingsProperty().get().has(Options.CROP));
          contrast.setVisible(
              viewer.info().filter(info -> info.kind() == ImageInfo.Kind.INTENSITY).isPresent());
        });
  }

  private static MenuItem item(String text, Runnable action) {
    MenuItem item = new MenuItem(text);
    item.setOnAction(_ -> action.run());
    return item;
  }
}
