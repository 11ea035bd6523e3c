package org.ziggurat.app.window;

import java.util.List;
import java.util.Locale;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.ziggurat.app.window.model.MosaicPreview;
import org.ziggurat.app.window.model.NumberText;
import org.ziggurat.app.window.model.SettingsForm;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.Controls;
import org.ziggurat.viewer.TileOutlines;
import org.ziggurat.viewer.TileOutlines.Grade;

/** The window's controls for a mosaic: its tools, the key to its seams, and its options. */
final class MosaicControls {
  private MosaicControls() {}

  static Node tools(MosaicPreview mosaic) {
    HBox positions =
        Controls.segments(
            List.of(MosaicPreview.Positions.values()),
            mosaic.positionsProperty(),
            mosaic::choose,
            "Put the tiles at the positions:");
    ToggleButton outlines =
        Controls.iconToggle(
            "tile-outlines",
            Feather.COPY,
            "Outline the tiles and their seams",
            mosaic.outlinedProperty());
    return Controls.shownWhen(
        mosaic.presentProperty().or(mosaic.switchableProperty()),
        Widgets.row(
            Controls.shownWhen(mosaic.switchableProperty(), positions),
            Controls.shownWhen(mosaic.presentProperty(), outlines)));
  }

  /** Lies over the image, and counts the seams of each grade. */
  static Node legend(MosaicPreview mosaic) {
    HBox legend =
        Widgets.row(
            Controls.shownWhen(
                mosaic.matchingProperty(),
                Controls.label("Matching the overlaps…", "over-image", "side")));
    for (Grade grade : Grade.values()) {
      ObservableValue<Integer> count =
          mosaic.drawn().map(drawn -> drawn == null ? 0 : drawn.seams(grade).size()).orElse(0);
      String name = grade.name().toLowerCase(Locale.ROOT);
      Label label = Controls.label("", "over-image", "side");
      label.setId("seams-" + name);
      label.setGraphic(TileOutlines.swatch(grade));
      label.textProperty().bind(count.map(seams -> NumberText.count(seams, name + " seam")));
      legend.getChildren().add(Controls.shownWhen(count.map(seams -> seams > 0), label));
    }
    legend.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
    legend.setMouseTransparent(true);
    StackPane.setAlignment(legend, Pos.TOP_LEFT);
    StackPane.setMargin(legend, new Insets(54, 12, 0, 12));
    return legend;
  }

  static Node options(SettingsForm form) {
    Node[] rows =
        form.fields(Option.Group.SOURCE).stream()
            .filter(field -> Options.mosaics().contains(field.option()))
            .map(OptionRow::new)
            .toArray(Node[]::new);
    return Controls.styled(Widgets.section("Tiles and uneven light", rows), "options");
  }
}
