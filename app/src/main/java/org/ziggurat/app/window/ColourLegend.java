package org.ziggurat.app.window;

import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import org.ziggurat.app.objects.ColourScale;
import org.ziggurat.viewer.Controls;

/** The histogram of the column that colours a mask, above what each colour stands for. */
final class ColourLegend extends VBox {
  private static final double PLOT_HEIGHT = 52;
  private static final double RAMP_HEIGHT = 9;

  ColourLegend(ColourScale scale) {
    Controls.styled(this, "colour-legend").setId("legend");
    int most = scale.bars().stream().mapToInt(ColourScale.Bar::count).max().orElse(1);
    HBox plot = Controls.styled(new HBox(), "plot");
    plot.setMinHeight(PLOT_HEIGHT);
    for (ColourScale.Bar bar : scale.bars()) {
      double height = bar.count() == 0 ? 0 : Math.max(1, PLOT_HEIGHT * bar.count() / most);
      plot.getChildren().add(Controls.growing(block(bar.rgb(), height)));
    }
    getChildren().addAll(plot, scale.isText() ? keys(scale) : ramp(scale));
  }

  private static Node ramp(ColourScale scale) {
    HBox ramp = new HBox();
    scale
        .bars()
        .forEach(bar -> ramp.getChildren().add(Controls.growing(block(bar.rgb(), RAMP_HEIGHT))));
    return new VBox(
        ramp,
        new HBox(
            Controls.label(scale.lowText(), "hint"),
            Controls.gap(),
            Controls.label(scale.highText(), "hint")));
  }

  private static Node keys(ColourScale scale) {
    FlowPane keys = Controls.styled(new FlowPane(), "keys");
    for (ColourScale.Bar bar : scale.bars()) {
      Label key = Controls.label(bar.name() + " (" + bar.count() + ")", "hint");
      Region swatch = block(bar.rgb(), RAMP_HEIGHT);
      swatch.setMinWidth(RAMP_HEIGHT);
      key.setGraphic(swatch);
      keys.getChildren().add(key);
    }
    return keys;
  }

  private static Region block(int rgb, double height) {
    Region block = new Region();
    block.setBackground(
        javafx.scene.layout.Background.fill(Color.rgb(rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF)));
    block.setMinHeight(height);
    block.setMaxHeight(height);
    return block;
  }
}
