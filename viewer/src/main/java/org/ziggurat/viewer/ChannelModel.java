package org.ziggurat.viewer;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.viewer.render.ChannelStyle;
import org.ziggurat.viewer.render.DisplayHistogram;
import org.ziggurat.viewer.render.Frame;

/** How one channel is shown. None of this changes the image. */
public final class ChannelModel {
  private final String name;
  private final ChannelStyle initial;
  private final boolean integral;
  private final BooleanProperty visible = new SimpleBooleanProperty();
  private final ObjectProperty<ChannelStyle> style = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable DisplayHistogram> histogram = new SimpleObjectProperty<>();
  private double least = Double.POSITIVE_INFINITY;
  private double most = Double.NEGATIVE_INFINITY;

  ChannelModel(ImageInfo info, int index) {
    name = info.channels().get(index).name();
    integral = !info.type().isFloat();
    initial = ChannelStyle.initial(info, index);
    style.set(initial);
    visible.set(index < ChannelStyle.initialCount(info) && !isHidden(info, index));
    if (!initial.isAutomatic()) {
      least = initial.low();
      most = initial.high();
    }
  }

  /** A file that hides every channel would open as a black picture. */
  private static boolean isHidden(ImageInfo info, int index) {
    return info.channels().get(index).display().isHidden()
        && info.channels().stream()
            .limit(ChannelStyle.initialCount(info))
            .anyMatch(channel -> !channel.display().isHidden());
  }

  public String name() {
    return name;
  }

  /** Its colour, as 0xRRGGBB. */
  public int rgb() {
    return initial.rgb();
  }

  public BooleanProperty visibleProperty() {
    return visible;
  }

  /** The value that is drawn black; NaN until a slice has been seen. */
  public double low() {
    return style.get().low();
  }

  /** The value that is drawn in the full colour; NaN until a slice has been seen. */
  public double high() {
    return style.get().high();
  }

  public void setRange(double low, double high) {
    style.set(initial.withRange(low, high));
  }

  /** Fits the range to what is in view, as soon as that has loaded. */
  public void autoContrast() {
    setRange(Double.NaN, Double.NaN);
  }

  ReadOnlyObjectProperty<ChannelStyle> styleProperty() {
    return style;
  }

  ReadOnlyObjectProperty<@Nullable DisplayHistogram> histogramProperty() {
    return histogram;
  }

  /** The lowest value seen so far. */
  double least() {
    return least;
  }

  /** The highest value seen so far. */
  double most() {
    return most;
  }

  boolean isIntegral() {
    return integral;
  }

  /** Takes a frame's histogram. An automatic range is set by the first whole, non-blank slice. */
  void observe(Frame frame) {
    DisplayHistogram seen = frame.histograms().get(initial.channel());
    if (seen == null) {
      return;
    }
    least = Math.min(least, seen.min());
    most = Math.max(most, seen.max());
    histogram.set(seen);
    if (frame.complete() && style.get().isAutomatic() && !seen.isFlat()) {
      style.set(seen.fit(initial));
    }
  }

  /** Takes over the user's choices for the same channel of another version of the image. */
  void adopt(ChannelModel other) {
    visible.set(other.visible.get());
    setRange(other.low(), other.high());
    least = other.least;
    most = other.most;
  }
}
