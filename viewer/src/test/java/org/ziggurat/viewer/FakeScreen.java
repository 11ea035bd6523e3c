package org.ziggurat.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.ziggurat.image.Series;

/** A viewer model with no window. The test's own thread stands in for the UI thread. */
final class FakeScreen implements AutoCloseable {
  private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
  final ViewerModel model = new ViewerModel(events::add);
  private int[] pixels = new int[0];
  private int width;

  FakeScreen(int width, int height) {
    model.camera().resize(width, height, 1);
    model
        .frameProperty()
        .subscribe(
            frame -> {
              if (frame != null) {
                this.width = frame.view().width();
                pixels = new int[frame.view().width() * frame.view().height()];
                frame.argb().get(0, pixels);
              }
            });
  }

  /** Shows a source with every channel's range set to 0 to 255, and waits for all of it. */
  FakeScreen show(Series series) {
    model.show(series);
    model.channels().forEach(channel -> channel.setRange(0, 255));
    return settle();
  }

  FakeScreen settle() {
    return until(() -> !model.loadingProperty().get());
  }

  FakeScreen until(BooleanSupplier condition) {
    try {
      while (!condition.getAsBoolean()) {
        Runnable event = events.poll(60, TimeUnit.SECONDS);
        assertThat(event).as("a frame").isNotNull();
        event.run();
      }
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    return this;
  }

  int argb(int x, int y) {
    return pixels.length == 0 ? 0 : pixels[y * width + x];
  }

  int rgb(int x, int y) {
    assertThat(argb(x, y) >>> 24).as("opacity at %d, %d", x, y).isEqualTo(255);
    return argb(x, y) & 0xFFFFFF;
  }

  @Override
  public void close() {
    model.clear();
    model.released().join();
  }
}
