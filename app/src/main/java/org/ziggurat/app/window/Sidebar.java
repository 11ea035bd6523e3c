package org.ziggurat.app.window;

import javafx.scene.layout.VBox;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.viewer.ChannelPanel;
import org.ziggurat.viewer.Controls;
import org.ziggurat.viewer.ViewerModel;

/** The left of the window: the channels and masks of the image in view. */
final class Sidebar extends VBox {
  Sidebar(MainModel model) {
    getStyleClass().add("sidebar");
    ViewerModel viewer = model.preview().viewer();
    VBox channels = Widgets.section("Channels", new ChannelPanel(viewer));
    channels.visibleProperty().bind(viewer.seriesProperty().isNotNull());
    getChildren().add(Widgets.scrolling(Controls.styled(channels, "padded")));
  }
}
