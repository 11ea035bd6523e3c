package org.ziggurat.app.window;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.layout.HBox;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.Background;
import org.ziggurat.error.ZigguratException;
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
  private static final int SIDE = 1024;
  private static final String DESCRIPTION =
      "<OME xmlns='http://www.openmicroscopy.org/Schemas/OME/2016-06'><Image ID='Image:0'>"
          + "<Pixels ID='Pixels:0' DimensionOrder='XYZCT' Type='uint16' PhysicalSizeX='1'"
          + " SizeX='1024' SizeY='1024' SizeZ='1' SizeC='1' SizeT='1'><Channel ID='Channel:0:0'/>"
          + "<TiffData/></Pixels></Image></OME>\0";

  private final Background thread = new Background("rehearsal");
  private final ViewerModel viewer = new ViewerModel(Platform::runLater);
  private final Path file;

  private WindowWarmup(Path file) {
    this.file = file;
  }

  /** Keeps its file in the folder for a second or so. */
  static void start(Path folder) {
    WindowWarmup rehearsal =
        new WindowWarmup(folder.resolve("rehearsal-" + ProcessHandle.current().pid() + ".tif"));

    rehearsal.thread.call(
        rehearsal::open,
        rehearsal::draw,
        failure ->
            AppLog.failure("The rehearsal failed, so the first image will be slower.", failure));
  }

  private Dataset open() {
    try {
      file.toFile().deleteOnExit();
      Files.write(file, tiff());
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
    Dataset dataset = Ziggurat.open(file.toString());
    Ziggurat.plan(dataset, Settings.DEFAULTS);
    return dataset;
  }

  /** One uncompressed strip of noise, after the directory and the description. */
  private static byte[] tiff() {
    int text = 128;
    int pixels = 1024;
    int bytes = SIDE * SIDE * 2;
    int[][] tags = {
      {256, 4, 1, SIDE},
      {257, 4, 1, SIDE},
      {258, 3, 1, 16},
      {262, 3, 1, 1},
      {270, 2, DESCRIPTION.length(), text},
      {273, 4, 1, pixels},
      {279, 4, 1, bytes}
    };
    ByteBuffer tiff = ByteBuffer.allocate(pixels + bytes).order(LITTLE_ENDIAN);
    new SplittableRandom(0).nextBytes(tiff.array());
    tiff.put("II*\0".getBytes(UTF_8)).putInt(8).putShort((short) tags.length);
    for (int[] tag : tags) {
      tiff.putShort((short) tag[0]).putShort((short) tag[1]).putInt(tag[2]).putInt(tag[3]);
    }
    return tiff.putInt(0).put(text, DESCRIPTION.getBytes(UTF_8)).array();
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
