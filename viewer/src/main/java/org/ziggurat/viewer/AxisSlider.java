package org.ziggurat.viewer;

import atlantafx.base.theme.Styles;
import java.util.function.Supplier;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.layout.HBox;
import org.ziggurat.image.Axis;

/** Steps along one axis. It shows only when that axis has more than one position. */
final class AxisSlider extends HBox {
  private final ViewerModel model;
  private final Supplier<Axis> axis;
  private final Label name = Controls.label("", "axis-name");
  private final Slider slider = Controls.styled(Controls.growing(new Slider()), Styles.SMALL);
  private final Label index = Controls.label("", "axis-index");
  private boolean updating;

  AxisSlider(String id, ViewerModel model, Supplier<Axis> axis) {
    this.model = model;
    this.axis = axis;
    getStyleClass().add("axis-slider");
    getChildren().addAll(name, slider, index);
    slider.setId(id);
    index.setId(id + "-index");
    index.setMinWidth(USE_PREF_SIZE);
    slider.setBlockIncrement(1);
    slider
        .valueProperty()
        .subscribe(
            (_, value) -> {
              if (!updating) {
                model.camera().moveTo(axis.get(), Math.round(value.doubleValue()));
              }
            });
    model.seriesProperty().subscribe(_ -> update());
    model.camera().planeProperty().subscribe(_ -> update());
    model.camera().positionProperty().subscribe(_ -> update());
  }

  private void update() {
    Axis along = axis.get();
    long last = model.info().map(info -> info.shape().get(along) - 1).orElse(0L);
    long at = model.camera().position().get(along);
    Controls.setShown(this, last > 0);
    name.setText(along == Axis.T ? "Time" : "Slice");
    slider.setAccessibleText(along == Axis.T ? "Time point" : "Slice along " + along.letter());
    index.setText((at + 1) + " of " + (last + 1));
    updating = true;
    slider.setMax((double) last);
    if (Math.round(slider.getValue()) != at) {
      slider.setValue((double) at);
    }
    updating = false;
  }
}
