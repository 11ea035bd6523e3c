package org.ziggurat.app.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.ziggurat.Job;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.queue.ShellCommand;
import org.ziggurat.app.window.model.FxThread;
import org.ziggurat.app.window.model.Stacks;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.plugin.Installation;
import org.ziggurat.plugin.Plugin;
import org.ziggurat.plugin.Plugins;
import org.ziggurat.testing.PluginJars;
import org.ziggurat.testing.ReleaseServer;
import org.ziggurat.testing.Slides;

class SettingUpTest extends WindowFixture {
  @Test
  void aMistakeIsNamedAsItIsTypedAndStopsTheConversion() throws IOException {
    drop(stack("a.tif"));
    Node convert = find("convert");
    click("tab-advanced");
    choose("option-compression", "Zstandard");
    type("compression-level", "99");
    awaitText("error-compression", ".*takes a level from 1 to 22, not 99.");
    assertThat(FxThread.get(convert::isDisabled)).isTrue();
    click("tab-output");
    click("mend-compression");
    type("compression-level", "9");

    click("tab-image");
    type("crop-5", "7");
    awaitText("obstacle", "The crop reaches past the image's 6 slices.");
    assertThat(FxThread.get(convert::isDisabled)).isTrue();
    type("crop-5", "");
    click("copy-command");
    assertThat(desktop.clipboard)
        .isEqualTo(
            ShellCommand.of(Job.of(folder.resolve("a.tif"), folder.resolve("a.ome.zarr")))
                + " --compression=zstd:9");
  }

  @Test
  void aSlideThatWouldGrowIsWarnedOfAndOneClickKeepsItSmall() {
    drop(Slides.write(folder.resolve("slide.tif")));
    click("conversion"); // Ziggurat wrote it, so its receipt comes first.
    awaitText("growth", "The output will take about .* OME-TIFF keeps the source's JPEG tiles.*");
    awaitText("plan", ".*Source .* on disk.*");

    click("choose-compact");

    awaitText("plan", "Format ome-tiff, JPEG tiles copied.*Size about .* KiB.*");
    assertThat(FxThread.get(() -> showing("#growth"))).isEmpty();
  }

  @Test
  void aRawFileOpensOnceItsShapeAndTypeAreEntered() throws IOException {
    drop(Files.write(folder.resolve("scan.raw"), new byte[2 * 48 * 64]));
    awaitText("open-problem", ".*has no header.*");
    click("open-raw-shape");
    robot.write("64");
    type("raw-shape-1", "48");
    choose("option-raw-type", "16-bit unsigned");
    click("convert");
    awaitStates(State.DONE);
    assertThat(Stacks.info(folder.resolve("scan.ome.zarr")).shape())
        .isEqualTo(Coords.zyx(1, 48, 64));
  }

  @Test
  void correctionsAndADrawnCropReachTheOutput() throws IOException {
    drop(stack("a.tif"));
    awaitText("uncalibrated", "The voxel size is not recorded.*");
    awaitText("scale-bar", ".* px");
    click("set-voxel-size");
    robot.write("2000");
    type("voxel-size-1", "500");
    choose("voxel-unit", "nm");
    awaitText("scale-bar", ".* µm");
    type("channels-name-0", "DAPI");
    labelled("DAPI");

    click("crop-tool");
    robot.drag(onScreen(16, 4), onScreen(60, 30));
    awaitText("option-crop", "Left 16 Top 4 Width 44 Height 26 .*");
    robot.drag(onScreen(60, 30), onScreen(80, 40));
    awaitText("option-crop", "Left 16 Top 4 Width 64 Height 36 .*");
    robot.drag(onScreen(48, 22), onScreen(90, 22));
    awaitText("option-crop", "Left 32 Top 4 Width 64 Height 36 .*");
    menu("_Edit", "Undo");
    menu("_Edit", "Undo");
    awaitText("crop-2", "44");
    menu("_Edit", "Redo");
    assertThat(colourAt(70, 30)).isEqualTo(grey(Stacks.value(3, 30, 70)));
    assertThat(colourAt(90, 30)).as("outside the crop").isLessThan(grey(70));
    click("tab-info");
    awaitText("info", "(?s).*In the output Kept Voxel size.*Channels' names.*");
    click("tab-output");
    awaitText("levels", "6 × 36 × 64 2 × 0.5 × 0.5 µm");
    assertThat(FxThread.get(() -> showing("#uncalibrated"))).isEmpty();

    click("convert");
    awaitStates(State.DONE);
    Path output = folder.resolve("a.ome.zarr");
    Stacks.assertConverted(output, new Box(new Coords(0, 0, 0, 4, 16), Coords.zyx(6, 40, 80)));
    assertThat(Stacks.info(output).calibration().z().step()).isEqualTo(2);
    assertThat(Stacks.info(output).channels().getFirst().name()).isEqualTo("DAPI");
  }

  @Test
  void presetsSetTheFormatAndAUsersOwnOutlivesTheWindow() throws IOException {
    drop(stack("a.tif"));
    pick(find("preset"), "QuPath");
    awaitText("plan", "Format ome-zarr-0.4.*");
    type("output-folder", folder.resolve("lab").toString());
    click("save-preset");
    type("prompt-entry", "Ann's = best");
    robot.type(KeyCode.ENTER);
    find("delete-preset");
    pick(find("preset"), "napari");
    awaitText("plan", "Format ome-zarr-0.5.*");
    type("output-folder", "");

    restart();
    pick(find("preset"), "Ann's = best");
    click("convert");
    awaitStates(State.DONE);
    assertThat(folder.resolve("lab/a.ome.zarr/.zattrs")).exists();
  }

  @Test
  void aFolderOfSlicesIsCorrectedOrTakenApart() throws IOException {
    for (int z : new int[] {1, 2, 3, 5, 6}) {
      Stacks.write(folder.resolve("slices/s_z" + z + ".tif"), z - 1, z);
    }
    drop(folder.resolve("slices"));
    awaitText("open-problem", ".*s_z4.*");
    find("split-folder");
    click("open-fill-gaps");
    robot.type(KeyCode.SPACE);
    awaitText("slice-slider-index", "4 of 6");
    click("slice");
    robot.type(KeyCode.END);
    colourAt(0, 0);
    robot.moveTo(onScreen(70.5, 30.5));
    awaitText("readout", ".*z 5 .*: " + Stacks.value(5, 30, 70));
    type("option-pattern", "s_z1.tif");
    TextField pattern = (TextField) find("option-pattern");
    FxThread.run(() -> pattern.selectRange(3, 4));
    click("mark-time");
    awaitText("time-slider-index", ". of 6");
    click("split-slices");
    awaitText("count", "5 images");
  }

  @Test
  void foldersAndHundredsOfFilesAreDroppedTogether() throws IOException {
    Path first = stack("day 1/well A/a.tif");
    List<Path> dropped = new ArrayList<>(List.of(folder.resolve("day 1")));
    Files.writeString(folder.resolve("day 1/notes.txt"), "No image, so it is skipped.");
    for (int i = 0; i < 200; i++) {
      dropped.add(Files.copy(first, folder.resolve(i + ".tif")));
    }
    drop(dropped.toArray(Path[]::new));
    awaitText("count", "201 images");
  }

  @Test
  void aFileThatIsNoImageGetsASentence() throws IOException {
    drop(Files.writeString(folder.resolve("notes.txt"), "Fixed on Tuesday."));
    awaitText("open-problem", ".*notes.txt is not an image.*");
    click("open-remove");
    labelled("Drop images here");
  }

  @Test
  void aMissingPluginIsOneClickAway() throws Exception {
    assumeTrue(Plugins.onThisMachine().find(Plugin.BIO_FORMATS).isEmpty());
    byte[] jar =
        Files.readAllBytes(PluginJars.bioFormats(folder.resolve("served/plugin.jar"), "8.5.0"));
    AtomicReference<byte[]> served = new AtomicReference<>(Arrays.copyOf(jar, 10));
    try (ReleaseServer server =
        new ReleaseServer(exchange -> ReleaseServer.sending(200, served.get()).handle(exchange))) {
      release = Optional.of(server.releaseOf("8.5.0", jar));
      drop(
          Files.write(
              folder.resolve("a.oir"), Arrays.copyOf("OLYMPUSRAWFORMAT".getBytes(UTF_8), 1024)));
      awaitText("open-problem", "a.oir needs the Bio-Formats plug-in.*");
      awaitText("licence", ".*GNU General Public License.*");
      click("download");
      awaitText("install-error", "Cannot download.*10 bytes arrived.*");
      served.set(jar);
      click("download");
      awaitText("notice-text", "Bio-Formats is ready to use.");
    }
    assertThat(folder.resolve("data/plugins/bio-formats-8.5.0.jar")).hasBinaryContent(jar);
    click("dismiss");
    desktop.chosen = List.of(folder.resolve("served/plugin.jar"));
    click("choose-jar");
    awaitText("notice-text", "Bio-Formats is ready to use.");
    assertThat(
            Plugins.in(folder.resolve("data/plugins"))
                .find(Plugin.BIO_FORMATS)
                .map(Installation::location))
        .contains(desktop.chosen.getFirst());
  }
}
