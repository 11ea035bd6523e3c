package org.ziggurat.viewer;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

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
    model.soloProperty().subscribe(this::showSolo);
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

    List<ChannelModel> channels = model.channels();
    for (int c = page * PAGE; c < Math.min(channels.size(), (page + 1) * PAGE); c++) {
      rows.getChildren().add(new ChannelRow(model, c));
    }
    for (int i = 0; i < model.masks().size(); i++) {
      rows.getChildren().add(maskRow(model.masks().get(i), i));
    }
    showSolo();
  }

  private void showSolo() {
    int solo = model.soloProperty().get();
    int channel = pages.getSelectionModel().getSelectedIndex() * PAGE;
    for (Node row : rows.getChildren()) {
      if (row instanceof ChannelRow each) {
        each.showSolo(solo == channel, solo != channel && solo != ViewerModel.NO_SOLO);
      }
      channel++;
    }
  }

  private static Node maskRow(MaskDisplay mask, int index) {
    Label name = Controls.growing(Controls.label(mask.name(), "name"));
    name.setGraphic(new FontIcon(Feather.TAG));
    ToggleButton outlines =
        Controls.tool(
            "outlines-" + index,
            "Draw only the outlines of " + mask.name(),
            new ToggleButton("Outlines"));
    outlines.setMinWidth(USE_PREF_SIZE);
    outlines.selectedProperty().bindBidirectional(mask.outlinedProperty());
    Slider opacity =
        Controls.named("opacity-" + index, "Opacity of " + mask.name(), new Slider(0, 1, 0));
    opacity.setBlockIncrement(0.1);
    opacity.valueProperty().bindBidirectional(mask.opacityProperty());
    Label caption = Controls.label("Opacity", "readout");
    caption.setMinWidth(USE_PREF_SIZE);
    HBox header =
        new HBox(
            ChannelRow.eye("mask-" + index, mask.name(), mask.visibleProperty()), name, outlines);
    HBox blend = new HBox(caption, Controls.styled(Controls.growing(opacity), Styles.SMALL));
    return Controls.styled(
        new VBox(
            Controls.styled(header, "header"),
            Controls.shownWhen(mask.visibleProperty(), Controls.styled(blend, "axis-slider"))),
        "channel-row");
  }
}
