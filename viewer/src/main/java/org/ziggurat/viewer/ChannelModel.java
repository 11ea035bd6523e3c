package org.ziggurat.viewer;

import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.viewer.render.ChannelStyle;
import org.ziggurat.viewer.render.DisplayHistogram;
import org.ziggurat.viewer.render.Frame;

/** How one channel is shown. An application may save the part of that which is a choice. */
public final class ChannelModel {
  private final String name;
  private final ChannelStyle initial;
  private final boolean integral;
  private final BooleanProperty visible = new SimpleBooleanProperty();
  private final ObjectProperty<ChannelStyle> style = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable DisplayHistogram> histogram = new SimpleObjectProperty<>();
  private final ObjectProperty<ChannelChoice> choice =
      new SimpleObjectProperty<>(ChannelChoice.NONE);
  private final boolean isShownAtFirst;
  private boolean choosesFittedRange;
  private double least = Double.POSITIVE_INFINITY;
  private double most = Double.NEGATIVE_INFINITY;

  ChannelModel(Source image, int index) {
    ImageInfo info = image.info();
    name = info.channels().get(index).name();
    integral = !info.type().isFloat();
    ChannelStyle stated = ChannelStyle.initial(info, index);
    ChannelDisplay.Window stored = image.automaticRanges().get(index);
    initial =
        stated.isAutomatic() && stored != null
            ? stated.withRange(stored.start(), stored.end())
            : stated;
    style.set(initial);
    isShownAtFirst = index < ChannelStyle.initialCount(info) && !isHidden(info, index);
    visible.set(isShownAtFirst);
    choice.subscribe(this::apply);
    if (!initial.isAutomatic()) {
      least = initial.low();
      most = initial.high();
    }
  }

  private void apply(ChannelChoice before, ChannelChoice now) {
    ChannelStyle next = style.get().withRgb(now.rgb().orElse(initial.rgb()));
    if (!now.range().equals(before.range())) {
      next =
          next.withRange(
              now.range().map(ChannelDisplay.Window::start).orElse(initial.low()),
              now.range().map(ChannelDisplay.Window::end).orElse(initial.high()));
    }
    style.set(next);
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
    return style.get().rgb();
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

  /** Shows a range without making it the choice, as while a slider is dragged. */
  public void setRange(double low, double high) {
    style.set(style.get().withRange(low, high));
  }

  /** Makes the range in view the choice, unless it is empty. */
  public void chooseRange() {
    ChannelDisplay.USUAL
        .withRange(low(), high())
        .range()
        .ifPresent(range -> choice.set(choice.get().withRange(Optional.of(range))));
  }

  /** Chooses the range that fits what is in view, as soon as that has loaded. */
  public void autoContrast() {
    choosesFittedRange = true;
    setRange(Double.NaN, Double.NaN);
  }

  public ObjectProperty<ChannelChoice> choiceProperty() {
    return choice;
  }

  public double gamma() {
    return style.get().gamma();
  }

  /** See {@link ChannelStyle#gamma}. It is never part of the choice. */
  public void setGamma(double gamma) {
    style.set(style.get().withGamma(gamma));
  }

  /** Shows the channel just as its image says. */
  public void reset() {
    choice.set(ChannelChoice.NONE);
    style.set(initial);
    visible.set(isShownAtFirst);
  }

  /** Whether its range only follows the view: neither the image nor the user has stated it. */
  boolean isFitted() {
    return initial.isAutomatic() && choice.get().range().isEmpty();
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
      ChannelStyle fitted = seen.fit(style.get());
      style.set(fitted);
      if (choosesFittedRange) {
        choosesFittedRange = false;
        chooseRange();
      }
    }
  }

  /** Takes over the user's choices for the same channel of another version of the image. */
  void adopt(ChannelModel other) {
    visible.set(other.visible.get());
    choice.set(other.choice.get());
    // A range that this image states is the one that a conversion keeps.
    if (isFitted() && other.isFitted()) {
      setRange(other.low(), other.high());
    }
    setGamma(other.gamma());
    least = other.least;
    most = other.most;
  }
}
