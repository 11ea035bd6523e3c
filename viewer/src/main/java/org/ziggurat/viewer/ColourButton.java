package org.ziggurat.viewer;

import java.util.List;
import java.util.function.IntConsumer;
import javafx.scene.control.ColorPicker;
import javafx.scene.paint.Color;

/** A patch of a channel's colour, which opens a palette. */
public final class ColourButton extends ColorPicker {
  /** The colours that channels usually have, which the palette offers by themselves. */
  private static final List<Integer> USUAL =
      List.of(0x00FF00, 0xFF00FF, 0x00FFFF, 0xFFFF00, 0xFF0000, 0x0000FF, 0xFF8000, 0xFFFFFF);

  private boolean updating;

  /** Tells {@code onChoice} of each colour that the user picks, as 0xRRGGBB. */
  public ColourButton(IntConsumer onChoice) {
    getStyleClass().addAll(STYLE_CLASS_BUTTON, "colour-button");
    setMinWidth(USE_PREF_SIZE);
    USUAL.forEach(rgb -> getCustomColors().add(colourOf(rgb)));
    valueProperty()
        .subscribe(
            (_, colour) -> {
              if (!updating && colour != null) {
                onChoice.accept(
                    byteOf(colour.getRed()) << 16
                        | byteOf(colour.getGreen()) << 8
                        | byteOf(colour.getBlue()));
              }
            });
  }

  public void setRgb(int rgb) {
    updating = true;
    setValue(colourOf(rgb));
    updating = false;
  }

  private static Color colourOf(int rgb) {
    return Color.rgb(rgb >> 16, (rgb >> 8) & 0xFF, rgb & 0xFF);
  }

  private static int byteOf(double share) {
    return (int) Math.round(255 * share);
  }
}
