package org.ziggurat.viewer.render;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.viewer.tile.TileLoader;

/**
 * Draws frames of one series on its own thread. Only the latest view is ever worked on, and no
 * frame is begun until the one before has been taken, so a slow source or a slow screen builds up
 * no backlog.
 */
public final class Renderer {
  private static final long CACHE_BYTES = 256L << 20;

  private final Executor delivery;
  private final Consumer<Frame> screen;
  private final TileLoader loader;
  private final CompletableFuture<Void> released = new CompletableFuture<>();
  private volatile @Nullable FrameComposer composer;
  private @Nullable View latest;
  private boolean stale;
  private boolean finished;
  private boolean delivering;
  private volatile boolean closed;

  /**
   * Starts the threads, which wait for the first {@link #request}.
   *
   * @param reference an image of the same extent and channels, for the left of a split view
   * @param delivery where {@code screen} is called
   */
  public Renderer(
      Series series,
      Optional<Source> reference,
      ReadMeter meter,
      Executor delivery,
      Consumer<Frame> screen) {
    this.delivery = delivery;
    this.screen = screen;
    loader = new TileLoader(CACHE_BYTES, meter, this::markStale);
    Thread.ofPlatform().name("viewer-renderer").daemon().start(() -> run(series, reference));
  }

  public synchronized void request(View view) {
    if (!view.equals(latest)) {
      latest = view;
      finished = false;
      markStale();
    }
  }

  /** What each layer shows at a point, in physical pixels. */
  public List<PixelValues> read(double x, double y) {
    FrameComposer current = composer;
    return current == null ? List.of() : current.read(x, y);
  }

  /** Returns at once. The future completes when every reader is closed and every tile freed. */
  public synchronized CompletableFuture<Void> close() {
    closed = true;
    notifyAll();
    return released;
  }

  private synchronized void markStale() {
    stale = true;
    notifyAll();
  }

  private void run(Series series, Optional<Source> reference) {
    try (loader) {
      FrameComposer own = new FrameComposer(series, reference, loader);
      composer = own;

      for (View view = next(); view != null; view = next()) {
        deliver(own.compose(view));
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } finally {
      released.complete(null);
    }
  }

  private synchronized @Nullable View next() throws InterruptedException {
    while (!closed && (!stale || finished || delivering)) {
      wait();
    }
    stale = false;
    return closed ? null : latest;
  }

  private void deliver(Frame frame) {
    synchronized (this) {
      finished = frame.complete() && frame.view().equals(latest);
      delivering = true;
    }
    delivery.execute(
        () -> {
          try {
            if (!closed) {
              screen.accept(frame);
            }
          } finally {
            delivered();
          }
        });
  }

  private synchronized void delivered() {
    delivering = false;
    notifyAll();
  }
}
