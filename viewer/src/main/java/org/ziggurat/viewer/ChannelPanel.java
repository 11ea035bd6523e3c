package org.ziggurat.viewer;

import java.util.List;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.ziggurat.image.ImageInfo;

/** The controls of a viewer's channels and masks. Put it in a scroll pane. */
public final class ChannelPanel extends VBox {
  /** Spectral images have hundreds of channels, which are shown a page at a time. */
  private static final int PAGE = 16;

  private final ViewerModel model;
  private final ComboBox<String> pages =
      Controls.named("channel-pages", "Channels to list", new ComboBox<>());
  private final VBox rows = Controls.styled(new VBox(), "channel-rows");

  public ChannelPanel(ViewerModel model) {
    this.model = model;
    getStylesheets().add(Controls.stylesheet());
    getStyleClass().add("channel-panel");
    pages.setMaxWidth(Double.MAX_VALUE);
    getChildren().addAll(pages, rows);
    pages.getSelectionModel().selectedIndexProperty().subscribe(page -> list(page.intValue()));
    model.seriesProperty().subscribe(_ -> paginate());
  }

  private void paginate() {
    int count = model.seriesProperty().get() == null ? 0 : model.channels().size();
    pages.getSelectionModel().clearSelection();
    pages.getItems().clear();
    for (int first = 0; first < count; first += PAGE) {
      pages.getItems().add("Channels " + first + " to " + (Math.min(count, first + PAGE) - 1));
    }
    Controls.setShown(pages, count > PAGE);
    pages.getSelectionModel().selectFirst();
  }

  private void list(int page) {
    rows.getChildren().clear();
    if (page < 0) {
      return;
    }
    ImageInfo.Kind kind = model.info().orElseThrow().kind();
    boolean hasContrast = kind == ImageInfo.Kind.INTENSITY || kind == ImageInfo.Kind.RGB;
    List<ChannelModel> channels = model.channels();
    for (int c = page * PAGE; c < Math.min(channels.size(), (page + 1) * PAGE); c++) {
      rows.getChildren().add(new ChannelRow(channels.get(c), c, hasContrast));
    }
    for (int i = 0; i < model.masks().size(); i++) {
      MaskDisplay mask = model.masks().get(i);
      CheckBox toggle = ChannelRow.toggle("mask-" + i, mask.name(), mask.visibleProperty());
      toggle.setGraphic(new FontIcon(Feather.TAG));
      rows.getChildren().add(toggle);
    }
  }
}
