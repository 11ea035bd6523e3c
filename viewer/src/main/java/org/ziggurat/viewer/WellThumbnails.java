package org.ziggurat.viewer;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.viewer.render.ChannelStyle;
import org.ziggurat.viewer.tile.TileLoader;

/**
 * Draws the first field of each well, on a thread of its own. All wells share one range for each
 * channel, so that a dim well looks dim.
 */
final class WellThumbnails {
  private static final long REDRAW_NANOS = 300_000_000;

  /** The share of the plate's values that saturate at each end. */
  private static final double SATURATED = 0.002;

  /** The most values from which a range is found. */
  private static final int RANGE_VALUES = 50_000;

  private final List<Source> images;
  private final int side;
  private final ReadMeter meter;
  private final Receiver receiver;
  private final CompletableFuture<Void> released = new CompletableFuture<>();
  private volatile boolean closed;

  // Only the drawing thread uses these.
  private final Map<Integer, WellSample> samples = new TreeMap<>();
  private final Set<Integer> undrawn = new TreeSet<>();
  private List<ChannelStyle> styles = List.of();

  /** Takes the results, by each image's index, on the JavaFX thread. */
  interface Receiver {
    void draw(int index, Image picture);

    void fail(int index, String sentence);
  }

  WellThumbnails(List<Source> images, int side, ReadMeter meter, Receiver receiver) {
    this.images = images;
    this.side = side;
    this.meter = meter;
    this.receiver = receiver;
    Thread.ofPlatform().name("viewer-wells").daemon().start(this::run);
  }

  /** Returns at once. The future completes when the last reader is closed. */
  CompletableFuture<Void> close() {
    closed = true;
    return released;
  }

  private void run() {
    try {
      long drawnAt = System.nanoTime();
      for (int index = 0; index < images.size() && !closed; index++) {
        read(index);
        if (index == images.size() - 1 || System.nanoTime() - drawnAt > REDRAW_NANOS) {
          draw();
          drawnAt = System.nanoTime();
        }
      }
    } finally {
      released.complete(null);
    }
  }

  private void read(int index) {
    try {
      samples.put(index, WellSample.read(images.get(index), side, meter, () -> !closed));
      undrawn.add(index);
    } catch (RuntimeException e) {
      deliver(() -> receiver.fail(index, TileLoader.sentenceFor(e)));
    }
  }

  /** Draws the new wells, and the others again if the new ones have moved a range. */
  private void draw() {
    if (samples.isEmpty()) {
      return;
    }
    ImageInfo first = images.getFirst().info();
    List<ChannelStyle> fitted =
        IntStream.range(0, ChannelStyle.initialCount(first))
            .mapToObj(c -> fit(ChannelStyle.initial(first, c)))
            .toList();
    if (!fitted.equals(styles)) {
      styles = fitted;
      undrawn.addAll(samples.keySet());
    }
    Map<Integer, Image> pictures = new HashMap<>();
    undrawn.forEach(index -> pictures.put(index, picture(requireNonNull(samples.get(index)))));
    undrawn.clear();
    deliver(() -> pictures.forEach(receiver::draw));
  }

  private ChannelStyle fit(ChannelStyle style) {
    if (images.getFirst().info().kind() == ImageInfo.Kind.RGB && !style.isAutomatic()) {
      return style;
    }
    // An odd stride does not keep to a few columns.
    int stride = (samples.size() * side * side / RANGE_VALUES) | 1;
    double[] sorted =
        samples.values().stream()
            .filter(sample -> style.channel() < sample.channels().size())
            .map(sample -> sample.channels().get(style.channel()))
            .flatMapToDouble(
                values ->
                    IntStream.iterate(0, at -> at < values.length, at -> at + stride)
                        .mapToDouble(at -> values[at]))
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    int cut = (int) (sorted.length * SATURATED);
    return sorted.length == 0
        ? style.withRange(0, 1)
        : style.withRange(sorted[cut], sorted[sorted.length - 1 - cut]);
  }

  private Image picture(WellSample sample) {
    int[] argb = new int[sample.width() * sample.height()];
    Arrays.fill(argb, 0xFF000000);
    for (ChannelStyle style :
        styles.subList(0, Math.min(styles.size(), sample.channels().size()))) {
      float[] values = sample.channels().get(style.channel());
      for (int at = 0; at < argb.length; at++) {
        double share = (values[at] - style.low()) / (style.high() - style.low());
        share = Double.isNaN(share) ? 0 : Math.clamp(share, 0, 1);
        argb[at] = lighten(argb[at], style.rgb(), style.isInverted() ? 1 - share : share);
      }
    }
    WritableImage picture = new WritableImage(sample.width(), sample.height());
    picture
        .getPixelWriter()
        .setPixels(
            0,
            0,
            sample.width(),
            sample.height(),
            PixelFormat.getIntArgbInstance(),
            argb,
            0,
            sample.width());
    return picture;
  }

  /** Adds a share of a colour to a pixel. */
  private static int lighten(int argb, int rgb, double share) {
    int sum = 0xFF000000;
    for (int shift = 0; shift <= 16; shift += 8) {
      int part = ((argb >> shift) & 0xFF) + (int) (((rgb >> shift) & 0xFF) * share);
      sum |= Math.min(part, 0xFF) << shift;
    }
    return sum;
  }

  private void deliver(Runnable result) {
    Platform.runLater(
        () -> {
          if (!closed) {
            result.run();
          }
        });
  }
}
