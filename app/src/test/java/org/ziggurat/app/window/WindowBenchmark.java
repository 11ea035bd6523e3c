package org.ziggurat.app.window;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.application.Platform;
import javafx.stage.Stage;
import javax.management.JMException;
import javax.management.ObjectName;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.queue.RememberedSettings;
import org.ziggurat.app.window.model.Environment;
import org.ziggurat.app.window.model.FakeDesktopServices;
import org.ziggurat.app.window.model.FxThread;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.QueueItem;
import org.ziggurat.image.Axis;
import org.ziggurat.plugin.Plugins;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Settings;
import org.ziggurat.viewer.ViewerModel;

/**
 * Times the real window on a large stack: the first slice after a drop, stepping through z, the
 * longest that the JavaFX thread is held during a conversion, and Cancel. After {@code ./mvnw
 * verify}, with a display:
 *
 * <pre>{@code
 * java @config/jvm.args -XX:AOTCache=app/target/ziggurat.aot -XX:NativeMemoryTracking=summary \
 *   -cp "$PWD/app/target/ziggurat.jar:app/target/test-classes" \
 *   org.ziggurat.app.window.WindowBenchmark stack.ome.tif NEW_FOLDER
 * }</pre>
 */
final class WindowBenchmark {
  private static final long MILLISECOND = 1_000_000;

  private final MainModel model;
  private final ViewerModel viewer;
  private final Stage stage = new Stage();

  private WindowBenchmark(Path scratch) {
    model =
        new MainModel(
            new Environment(
                scratch, new FakeDesktopServices(), Plugins.in(scratch), _ -> Optional.empty()));
    viewer = model.preview().viewer();
    model
        .preferences()
        .rememberedProperty()
        .set(new RememberedSettings(Settings.DEFAULTS, scratch.toString()));
    stage.setWidth(1280);
    stage.setHeight(720);
    MainWindow.show(model, stage);
    WindowWarmup.start(scratch);
    viewer.loadingProperty().subscribe(_ -> Platform.requestNextPulse());
  }

  /** The arguments are the image, and a new folder for the output and the window's own files. */
  public static void main(String[] arguments) throws JMException {
    FxThread.start();
    Path scratch = Path.of(arguments[1]).toAbsolutePath();
    WindowBenchmark benchmark = FxThread.get(() -> new WindowBenchmark(scratch));
    // The time that a user takes to find a file and drag it over.
    LockSupport.parkNanos(3000 * MILLISECOND);
    benchmark.drop(Path.of(arguments[0]));
    benchmark.step();
    benchmark.convert();
    benchmark.cancel();
    benchmark.openAndClose(Path.of(arguments[0]));
    FxThread.join(FxThread.get(benchmark.model::close));
    Platform.exit();
  }

  private void drop(Path image) {
    long start = System.nanoTime();
    show(() -> Drops.drop(stage.getScene().getRoot(), List.of(image)));
    System.out.printf(
        "First slice after the drop: %d ms%n", (System.nanoTime() - start) / MILLISECOND);
  }

  /** Visits each slice once, so that none comes from the cache. */
  private void step() {
    long depth = FxThread.get(() -> viewer.info().orElseThrow().shape().z());
    long start = System.nanoTime();
    for (long z = 0; z < depth; z++) {
      long slice = z;
      show(() -> viewer.camera().moveTo(Axis.Z, slice));
    }
    System.out.printf(
        "Stepping through %d slices: %.1f a second%n",
        depth, depth * 1e9 / (System.nanoTime() - start));
  }

  /** Does something, and waits for the pulse that draws the whole of the resulting view. */
  private void show(Runnable action) {
    CompletableFuture<Void> drawn = new CompletableFuture<>();
    Runnable check =
        () -> {
          if (viewer.info().isPresent() && !viewer.loadingProperty().get()) {
            drawn.complete(null);
          }
        };
    Platform.runLater(
        () -> {
          action.run();
          stage.getScene().addPostLayoutPulseListener(check);
        });
    FxThread.join(drawn);
    Platform.runLater(() -> stage.getScene().removePostLayoutPulseListener(check));
  }

  /** Needs -XX:NativeMemoryTracking=summary, whose "Other" is what arenas have allocated. */
  private void openAndClose(Path image) throws JMException {
    close();
    String before = held();
    for (int i = 0; i < 200; i++) {
      show(() -> model.open(List.of(image.toString())));
      close();
    }
    System.out.printf("Before 200 opens and closes: %s; after: %s%n", before, held());
  }

  private void close() {
    FxThread.await("the scan", () -> model.scanner().pendingProperty().get() == 0);
    FxThread.run(model::removeSelected);
    FxThread.join(FxThread.get(model::released));
  }

  private static String held() throws JMException {
    // The JDK keeps a transfer buffer for each thread that has read, and these idle for a second.
    FxThread.await(
        "idle threads",
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getName)
                .noneMatch(Set.of("scanner", "preview", "store")::contains));
    Object summary =
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "vmNativeMemory",
                new Object[] {new String[] {"summary"}},
                new String[] {String[].class.getName()});
    Matcher other = Pattern.compile("Other \\(reserved=(\\d+)KB").matcher(summary.toString());
    long files =
        ManagementFactory.getPlatformMXBean(UnixOperatingSystemMXBean.class)
            .getOpenFileDescriptorCount();
    // Direct buffers are counted apart, since JavaFX keeps its pictures of the window in them.
    long direct =
        ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .filter(pool -> pool.getName().equals("direct"))
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum()
            / 1024;
    String arenas = other.find() ? Long.parseLong(other.group(1)) - direct + " KiB" : "untracked";
    return arenas + " native, " + direct + " KiB in direct buffers, " + files + " open files";
  }

  /** Starts the job again under another name, and cancels it a third of the way through. */
  private void cancel() {
    QueueItem item = FxThread.get(() -> model.selection().current().orElseThrow());
    FxThread.run(
        () -> {
          model.queue().jobs().reopen(item.entry());
          item.entry().setName("cancelled.ome.zarr");
          model.queue().jobs().enqueue(List.of(item.entry()), Set.of());
        });
    FxThread.await(
        "a third",
        () -> item.progressProperty().map(Progress::fraction).orElse(0.0).getValue() > 0.33);
    long start = System.nanoTime();
    FxThread.run(() -> model.queue().jobs().cancel(item.entry()));
    FxThread.await("the end", () -> !item.state().isQueued());
    System.out.printf(
        "Cancel: %s after %d ms%n",
        FxThread.get(item::state), (System.nanoTime() - start) / MILLISECOND);
  }

  /** Posts an event every 2 ms, and steps to another slice ten times a second. */
  private void convert() {
    Platform.runLater(model::convert);
    long start = System.nanoTime();
    long stepped = start;
    List<Long> waits = new ArrayList<>();
    State state;
    do {
      LockSupport.parkNanos(2 * MILLISECOND);
      long posted = System.nanoTime();
      if (posted - stepped > 100 * MILLISECOND) {
        stepped = posted;
        Platform.runLater(() -> viewer.camera().step(Axis.Z, -1));
      }
      state = FxThread.get(model.selection().state()::getValue);
      waits.add((System.nanoTime() - posted) / MILLISECOND);
    } while (state == State.READY || state.isQueued());
    Collections.sort(waits);
    System.out.printf(
        "Conversion: %s in %.1f s; the JavaFX thread answered within %d ms, and 99%% of %d times"
            + " within %d ms%n",
        state,
        (System.nanoTime() - start) / 1e9,
        waits.getLast(),
        waits.size(),
        waits.get(waits.size() * 99 / 100));
  }
}
