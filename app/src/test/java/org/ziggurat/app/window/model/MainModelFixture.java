package org.ziggurat.app.window.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.plugin.Plugins;
import org.ziggurat.plugin.Release;

/**
 * The window's model, on a data folder of its own. An exception on any of its threads fails the
 * test.
 */
public abstract class MainModelFixture {
  @TempDir protected Path folder;
  protected final FakeDesktopServices desktop = new FakeDesktopServices();
  protected volatile Optional<Release> release = Optional.empty();
  protected MainModel model;
  private final List<Throwable> uncaught = new CopyOnWriteArrayList<>();

  @BeforeEach
  protected void start() {
    FxThread.start();
    Thread.setDefaultUncaughtExceptionHandler((_, failure) -> uncaught.add(failure));
    Plugins plugins = Plugins.in(folder.resolve("data/plugins"));
    model =
        FxThread.get(
            () ->
                new MainModel(
                    new Environment(folder.resolve("data"), desktop, plugins, _ -> release)));
  }

  @AfterEach
  protected void stop() {
    FxThread.join(FxThread.get(model::close));
    Thread.setDefaultUncaughtExceptionHandler(null);
    uncaught.removeIf(MainModelFixture::isOffTheHeadlessScreen);
    if (!uncaught.isEmpty()) {
      throw new AssertionError("An exception was not caught", uncaught.getFirst());
    }
  }

  /** JavaFX's headless screen does not clip a window that overhangs it, as a notification may. */
  private static boolean isOffTheHeadlessScreen(Throwable failure) {
    return failure instanceof IndexOutOfBoundsException
        && Stream.of(failure.getStackTrace())
            .anyMatch(
                frame ->
                    frame.getClassName().endsWith(".HeadlessWindow")
                        && frame.getMethodName().equals("blit"));
  }

  protected void restart() {
    stop();
    start();
  }

  protected Path stack(String name) throws IOException {
    return Stacks.write(folder.resolve(name));
  }

  /** Opens inputs, and waits until all have been scanned. */
  protected void open(Path... inputs) {
    FxThread.run(() -> model.open(Stream.of(inputs).map(Path::toString).toList()));
    awaitScan();
  }

  protected void awaitScan() {
    FxThread.await("the scan", () -> model.scanner().pendingProperty().get() == 0);
    FxThread.await(
        "a plan or a problem",
        () ->
            model.selection().current().isEmpty()
                || !model.setup().observe(SetupSummary::plan).getValue().levels().isEmpty()
                || model.preview().selectedItem().problemProperty().get() != null);
  }

  protected QueueItem item(int index) {
    return FxThread.get(() -> model.queue().items().get(index));
  }

  protected List<String> titles() {
    return FxThread.get(() -> model.queue().items().stream().map(QueueItem::title).toList());
  }

  protected void awaitStates(State... states) {
    FxThread.await(
        Arrays.toString(states),
        () ->
            model.queue().items().stream().map(QueueItem::state).toList().equals(List.of(states)));
  }

  /** Pauses the next conversion as it starts, so that the test finds it under way. */
  protected void holdNextConversion() {
    AtomicBoolean armed = new AtomicBoolean(true);
    QueueModel queue = model.queue();
    FxThread.run(
        () ->
            queue
                .activeProperty()
                .subscribe(
                    (_, active) -> {
                      if (active != null && armed.getAndSet(false)) {
                        queue.pausedProperty().set(true);
                      }
                    }));
  }
}
