package org.ziggurat.viewer;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.viewer.geometry.Plane;
import org.ziggurat.viewer.geometry.Viewport;
import org.ziggurat.viewer.render.ChannelStyle;
import org.ziggurat.viewer.render.Frame;
import org.ziggurat.viewer.render.ObjectStyle;
import org.ziggurat.viewer.render.Renderer;
import org.ziggurat.viewer.render.View;

/** Draws small pictures of series, one at a time, the most recently asked for first. */
final class Thumbnails {
  /** Enough for a screen of 2 pixels to the unit. */
  static final int PIXELS = 112;

  private static final int MOST_KEPT = 256;
  private static final int MOST_WAITING = 32;

  private final List<Series> series;
  private final ReadMeter meter;
  private final Runnable onArrival;
  private final SequencedMap<Integer, WritableImage> drawn = new LinkedHashMap<>();
  private final SequencedSet<Integer> waiting = new LinkedHashSet<>();
  private CompletableFuture<Void> released = CompletableFuture.completedFuture(null);
  private @Nullable Renderer renderer;

  Thumbnails(List<Series> series, ReadMeter meter, Runnable onArrival) {
    this.series = series;
    this.meter = meter;
    this.onArrival = onArrival;
  }

  /** The picture, which may still be filling in; or null if its turn has not come. */
  @Nullable Image get(int index) {
    if (!drawn.containsKey(index)) {
      waiting.addFirst(index);
      if (waiting.size() > MOST_WAITING) {
        waiting.removeLast();
      }
      drawNext();
    }
    return drawn.get(index);
  }

  /** Completes when the last reader is closed. */
  CompletableFuture<Void> close() {
    waiting.clear();
    stop();
    return released;
  }

  private void drawNext() {
    if (renderer != null || waiting.isEmpty()) {
      return;
    }
    int index = waiting.removeFirst();
    WritableImage image = new WritableImage(PIXELS, PIXELS);
    drawn.put(index, image);
    if (drawn.size() > MOST_KEPT) {
      drawn.pollFirstEntry();
    }
    Source source = series.get(index).image();
    renderer =
        new Renderer(
            Series.of(source), Optional.empty(), meter, Platform::runLater, f -> accept(f, image));
    renderer.request(viewOf(source.info()));
  }

  private static View viewOf(ImageInfo info) {
    Coords shape = info.shape();
    Viewport viewport =
        Viewport.EMPTY.resized(PIXELS, PIXELS).fitting((double) shape.x(), (double) shape.y(), 1);
    List<ChannelStyle> styles =
        IntStream.range(0, ChannelStyle.initialCount(info))
            .mapToObj(c -> ChannelStyle.initial(info, c))
            .toList();
    Coords middle = Coords.ZEROS.with(Axis.Z, shape.z() / 2);
    return new View(
        Plane.XY,
        middle,
        viewport,
        ViewerModel.BEST_LEVEL,
        0,
        styles,
        List.of(),
        ObjectStyle.PLAIN);
  }

  private void accept(Frame frame, WritableImage image) {
    image
        .getPixelWriter()
        .setPixels(0, 0, PIXELS, PIXELS, PixelFormat.getIntArgbPreInstance(), frame.argb(), PIXELS);
    if (frame.complete()) {
      stop();
      drawNext();
      onArrival.run();
    }
  }

  private void stop() {
    if (renderer != null) {
      released = CompletableFuture.allOf(released, renderer.close());
      renderer = null;
    }
  }
}
