package org.ziggurat.app.window;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.layout.HBox;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.NoiseTiff;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Settings;
import org.ziggurat.viewer.ChannelPanel;
import org.ziggurat.viewer.SliceViewer;
import org.ziggurat.viewer.ViewerModel;

/**
 * Opens, plans and draws a small OME-TIFF, out of sight, while the user is finding a file. Loading
 * and compiling that code takes longer than showing the first slice of a real image does.
 */
final class WindowWarmup {
  private final Background thread = new Background("warm-up", Platform::runLater);
  private final ViewerModel viewer = new ViewerModel(Platform::runLater);
  private final Path file;

  private WindowWarmup(Path file) {
    this.file = file;
  }

  /** Keeps its file in the folder for a second or so. */
  static void start(Path folder) {
    WindowWarmup warmup =
        new WindowWarmup(folder.resolve("warm-up-" + ProcessHandle.current().pid() + ".tif"));

    warmup.thread.call(
        warmup::open,
        warmup::draw,
        failure ->
            AppLog.failure("The warm-up failed, so the first image will be slower.", failure));
  }

  private Dataset open() {
    file.toFile().deleteOnExit();
    NoiseTiff.write(file, 1024);
    Dataset dataset = Ziggurat.open(file.toString());
    Ziggurat.plan(dataset, Settings.DEFAULTS);
    return dataset;
  }

  private void draw(Dataset dataset) {
    Scene scene = new Scene(new HBox(new ChannelPanel(viewer), new SliceViewer(viewer)), 640, 560);
    viewer.show(dataset.series().getFirst());
    scene.getRoot().applyCss();
    scene.getRoot().layout();
    viewer
        .loadingProperty()
        .subscribe(
            (_, loading) -> {
              if (!loading && viewer.info().isPresent()) {
                Platform.runLater(() -> finish(scene, dataset));
              }
            });
  }

  private void finish(Scene scene, Dataset dataset) {
    if (viewer.info().isEmpty()) {
      return;
    }
    scene.snapshot(null);
    viewer.clear();
    CompletableFuture<Void> released = viewer.released();
    thread.run(
        () -> {
          released.join();
          dataset.close();
          file.toFile().delete();
        });
  }
}
