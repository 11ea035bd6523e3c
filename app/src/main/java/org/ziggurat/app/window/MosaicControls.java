package org.ziggurat.app.window;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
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
import org.ziggurat.app.window.model.DesktopServices;
import org.ziggurat.app.window.model.InputTraits;
import org.ziggurat.app.window.model.MosaicPreview;
import org.ziggurat.app.window.model.NumberText;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.image.Axis;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.settings.Mosaic;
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

  static Node tiles(SettingRows rows) {
    Predicate<InputTraits> hasGrid = now -> now.has(Options.GRID);
    Predicate<InputTraits> stitches =
        now -> now.settings().get(Options.MOSAIC).equals(Optional.of(Mosaic.STITCH));
    return new FoldingSection(
            "tiles",
            "Join tiles",
            rows.choice(Options.MOSAIC, InputTraits::mayHoldTiles, "As the file says", ""),
            rows.add(
                Options.GRID,
                InputTraits::mayHoldTiles,
                MosaicControls::grid,
                "For tiles that have no positions, taken in their order."),
            rows.add(Options.OVERLAP, hasGrid, MosaicControls::overlap, ""),
            rows.choice(Options.GRID_ORDER, hasGrid, "Row by row", ""),
            rows.add(
                Options.STITCH_CHANNEL,
                stitches.and(now -> now.size(Axis.C) > 1),
                field -> channel(field, rows.traits()),
                ""),
            rows.choice(Options.BLEND, InputTraits::isMosaic, "Feather only when stitching", ""),
            rows.choice(
                Options.STAGE_AXES,
                InputTraits::isMosaic,
                "Automatic",
                "Change this if the tiles lie mirrored or turned."))
        .openWhen(rows.traits().map(InputTraits::isMosaic));
  }

  static Node light(SettingRows rows, DesktopServices desktop) {
    Function<OptionField, Node> flatField =
        field -> {
          Node file =
              FieldControls.file(
                  field, desktop, Map.of("", "None", "auto", "Estimated from the images"));
          Node estimate =
              Widgets.link(
                  "estimate-flat-field", "Estimate it from the images", () -> field.enter("auto"));
          return Widgets.column(
              "option",
              file,
              Controls.shownWhen(field.textProperty().isNotEqualTo("auto"), estimate));
        };
    return new FoldingSection(
        "light",
        "Correct uneven light",
        rows.add(
            Options.FLAT_FIELD,
            InputTraits::isOpen,
            flatField,
            "A picture of an even specimen, by which each frame is divided."),
        rows.add(
            Options.DARK_FRAME,
            InputTraits::isOpen,
            field -> FieldControls.file(field, desktop, Map.of("", "None")),
            "A picture taken without light, which is subtracted first."));
  }

  private static Node grid(OptionField field) {
    return new NumberBoxes(
        field,
        NumberBoxes.Rule.COUNT,
        List.of("Columns", "Rows"),
        sizes -> String.join("x", NumberBoxes.filled(sizes)),
        text -> List.of(text.split("x", -1)));
  }

  /** One number stands for both directions. */
  private static Node overlap(OptionField field) {
    NumberBoxes boxes =
        new NumberBoxes(
            field,
            NumberBoxes.Rule.ANY,
            List.of("Across, in %", "Down, in %"),
            both ->
                (both.getLast().isEmpty() ? "" : both.getLast() + ",")
                    + (both.getFirst().isEmpty() ? "0" : both.getFirst())
                    + "%",
            text -> NumberBoxes.atCommas(text.replace("%", "")).reversed());
    boxes.box(0).setPromptText("0");
    boxes.box(1).setPromptText("The same");
    return boxes;
  }

  private static Node channel(OptionField field, ObservableValue<InputTraits> traits) {
    ChoiceList list = new ChoiceList(field, "Automatic");
    traits
        .map(now -> now.stored().map(ImageInfo::channels).orElse(List.of()))
        .subscribe(
            all ->
                list.offer(
                    IntStream.range(0, all.size())
                        .mapToObj(c -> new ChoiceList.Entry(Integer.toString(c), all.get(c).name()))
                        .toList()));
    return list;
  }
}
