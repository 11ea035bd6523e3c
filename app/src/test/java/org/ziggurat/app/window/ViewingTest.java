package org.ziggurat.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ColorPicker;
import javafx.scene.input.KeyCode;
import javafx.scene.input.ZoomEvent;
import javafx.scene.paint.Color;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.window.model.FxThread;
import org.ziggurat.app.window.model.Stacks;
import org.ziggurat.image.Box;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.testing.Outputs;
import org.ziggurat.viewer.Coverage;
import org.ziggurat.viewer.geometry.Viewport;

class ViewingTest extends WindowFixture {
  private Viewport viewport() {
    return FxThread.get(model.preview().viewer().camera()::viewport);
  }

  private void readSlicesAs(String meaning) {
    click("tab-image");
    click("section-axes");
    choose("axis-z", meaning);
  }

  @Test
  void slicesAndPlanesFollowTheirControls() throws IOException {
    drop(stack("a.tif"));
    assertThat(colourAt(20, 30)).isEqualTo(grey(Stacks.value(3, 30, 20)));
    FxThread.run(find("slice-slider")::requestFocus);
    robot.type(KeyCode.LEFT, 2);
    assertThat(colourAt(20, 30)).isEqualTo(grey(Stacks.value(1, 30, 20)));
    awaitText("slice-slider-index", "2 of 6");
    robot.moveTo(onScreen(70.5, 30.5));
    awaitText("readout", "x 70, y 30, z 1 +Channel 0: 60");
    click("xz");
    assertThat(colourAt(70, 4.5)).isEqualTo(grey(Stacks.value(4, 32, 70)));
    click("yz");
    assertThat(colourAt(3, 2.5)).isEqualTo(grey(255));

    readSlicesAs("Time points");
    FxThread.run(find("time-slider")::requestFocus);
    robot.type(KeyCode.END);
    assertThat(colourAt(20, 30)).isEqualTo(grey(Stacks.value(5, 30, 20)));
  }

  @Test
  void mouseTrackpadAndKeysZoomAndPan() throws IOException {
    drop(stack("a.tif"));
    colourAt(0, 0);
    Viewport fitted = viewport();
    Node slice = find("slice");
    Point2D anchor = onScreen(70, 30);
    robot.moveTo(anchor).scrollUp(2);
    FxThread.await(
        "the zoom", () -> model.preview().viewer().camera().viewport().zoom() != fitted.zoom());
    assertThat(onScreen(70, 30).distance(anchor)).isLessThan(2);

    double before = viewport().zoom();
    FxThread.run(
        () ->
            slice.fireEvent(
                new ZoomEvent(
                    ZoomEvent.ZOOM,
                    400,
                    300,
                    400,
                    300,
                    false,
                    false,
                    false,
                    false,
                    false,
                    false,
                    2,
                    2,
                    null)));
    assertThat(viewport().zoom()).isEqualTo(2 * before);

    click("fit");
    assertThat(viewport()).isEqualTo(fitted);
    robot.drag(anchor, anchor.add(-40, 0));
    assertThat(onScreen(70, 30).getX()).isCloseTo(anchor.getX() - 40, within(1.5));
    robot.type(KeyCode.LEFT);
    assertThat(onScreen(70, 30).getX()).isCloseTo(anchor.getX() + 8, within(1.5));
    robot.write("1");
    awaitText("zoom", "100%");
    robot.write("++");
    awaitText("zoom", "200%");
    assertThat(colourAt(70, 30)).isEqualTo(grey(Stacks.value(3, 30, 70)));
  }

  @Test
  void theResultShowsTheContrastThatItHolds() throws IOException {
    drop(stack("a.tif"));
    int plain = colourAt(70, 30);
    Node thumb = FxThread.get(() -> showing("#range-0 .high-thumb").orElseThrow());
    robot.drag(centreOf(thumb), centreOf(thumb).add(-170, 0));
    assertThat(colourAt(70, 30)).isEqualTo(0xFFFFFF);
    click("auto-0");
    assertThat(colourAt(70, 30)).isEqualTo(plain);
    robot.type(KeyCode.TAB).type(KeyCode.RIGHT, 5);
    assertThat(colourAt(70, 30)).as("with the low end raised").isLessThan(plain);
    robot.type(KeyCode.TAB).type(KeyCode.LEFT, 10);
    assertThat(colourAt(70, 30)).as("with the high end lowered").isGreaterThan(plain);

    type("high-0", "");
    type("gamma-0", "2");
    robot.type(KeyCode.ENTER);
    assertThat(colourAt(70, 30)).isEqualTo(grey(Math.round(120 * 120 / 255f)));

    // Slice 3 of these rows alone would be stretched from 110 to 120, and the stack is from 20 to
    // 180.
    click("tab-image");
    type("crop-1", "8");
    click("convert");
    click("view-result");
    FxThread.await(
        "the result", () -> model.preview().viewer().info().orElseThrow().shape().y() == 56);
    awaitText("low-0", "20");
    awaitText("high-0", "180");
    assertThat(colourAt(70, 30)).isEqualTo(grey(Math.round(255 * 100 / 160f)));
  }

  @Test
  void channelsAreTickedNamedOrderedAndShownAsTheyAreSaved() throws IOException {
    drop(Stacks.write(folder.resolve("a.tif"), 0, 3));
    readSlicesAs("Channels");
    click("solo-0");
    assertThat(colourAt(70, 30)).as("channel 0, in green").isEqualTo(Stacks.value(0, 30, 70) << 8);
    click("solo-0");
    type("high-2", "180");
    robot.type(KeyCode.ENTER);
    ColorPicker colour = (ColorPicker) find("colour-2");
    FxThread.run(() -> colour.setValue(Color.RED));
    type("channels-name-2", "Actin");
    click("channels-keep-1");
    click("channels-up-2");
    labelled("Actin");
    assertThat(colourAt(70, 30)).isEqualTo(128 << 16 | Stacks.value(0, 30, 70) << 8);

    click("copy-command");
    assertThat(desktop.clipboard)
        .endsWith(
            "--axes=cyx --channels=2,0 --channel-names=Actin --channel-colours=ff0000"
                + " --display-ranges=0:180");
    click("convert");
    awaitStates(State.DONE);
    Path output = folder.resolve("a.ome.zarr");
    assertThat(Stacks.info(output).channels())
        .extracting(Channel::name, Channel::rgb, channel -> channel.display().range())
        .containsExactly(
            tuple("Actin", 0xFF0000, Optional.of(new ChannelDisplay.Window(0, 180))),
            tuple("Channel 0", 0x00FF00, Optional.empty()));
    assertThat(Outputs.read(output).valueAt(new Coords(0, 0, 0, 30, 70)))
        .isEqualTo(Stacks.value(2, 30, 70));
  }

  @Test
  void theChunkGridAndTheWrittenRegionsAreDrawnOverTheImage() throws IOException {
    drop(stack("a.tif"));
    int plain = colourAt(20, 30);
    Coverage coverage = new Coverage(Box.of(Coords.zyx(6, 64, 96)), Coords.zyx(6, 64, 32));
    coverage.mark(Coords.ZEROS);
    FxThread.run(() -> model.preview().viewer().overlay().coverageProperty().set(coverage));
    assertThat(colourAt(20, 30) & 0xFF00).as("the tint").isGreaterThan(plain & 0xFF00);
    assertThat(colourAt(40, 30)).isEqualTo(plain);

    click("tab-advanced");
    type("option-chunks", "2,32,32");
    click("convert");
    click("view-result");
    find("level");
    assertThat(colourAt(32, 20)).isEqualTo(plain);
    click("chunk-grid");
    int blue = Math.min(colourAt(31.9, 20) & 0xFF, colourAt(32.1, 20) & 0xFF);
    assertThat(blue).as("a yellow line").isLessThan(plain & 0xFF);
    assertThat(colourAt(30, 20)).isEqualTo(plain);
  }

  @Test
  void seriesHaveThumbnailsAndCanBeChosen() throws IOException {
    drop(twoSeries());
    assertThat(colourAt(20, 30)).isEqualTo(grey(Stacks.value(0, 30, 20)));
    FxThread.run(find("series")::requestFocus);
    robot.type(KeyCode.RIGHT);
    assertThat(colourAt(20, 30)).isEqualTo(grey(Stacks.value(1, 30, 20)));
    FxThread.await(
        "the thumbnail",
        () ->
            showing("#series .list-cell:selected ImageView")
                .filter(
                    view -> colourOf(view.localToScene(10, 28)) == grey(Stacks.value(1, 30, 20)))
                .isPresent());
    click("tab-image");
    click("keep-series");
    click("convert");
    awaitStates(State.DONE);
    Stacks.assertConverted(
        folder.resolve("both.ome.zarr"), new Box(new Coords(0, 0, 1, 0, 0), Coords.zyx(2, 64, 96)));
  }

  @Test
  void aPhotographKeepsItsColoursInTheViewAndInItsPicture() throws IOException {
    BufferedImage photo = new BufferedImage(2, 1, BufferedImage.TYPE_INT_RGB);
    photo.setRGB(0, 0, 0xC86432);
    Path file = folder.resolve("photo.png");
    ImageIO.write(photo, "png", file.toFile());
    drop(file);
    assertThat(colourAt(0.5, 0.5)).isEqualTo(0xC86432);

    desktop.chosen = List.of(folder.resolve("view"));
    robot.moveTo(onScreen(0.5, 0.5)).rightClick();
    robot.moveTo(centreOf(labelled("Save View as PNG…"))).click();
    awaitText("notice-text", "The view is saved as view.png.");
    BufferedImage saved = ImageIO.read(folder.resolve("view.png").toFile());
    Viewport view = viewport();
    assertThat(saved.getRGB((int) view.toX(0.5), (int) view.toY(0.5))).isEqualTo(0xFFC86432);
    Node bar = FxThread.get(() -> showing(".scale-bar > .bar").orElseThrow());
    Point2D onBar =
        centreOf(bar).subtract(centreOf(find("slice"))).add(view.width() / 2, view.height() / 2);
    assertThat(saved.getRGB((int) onBar.getX(), (int) onBar.getY())).isEqualTo(0xFFFFFFFF);
  }

  @Test
  void theThemeIsChosenAndRemembered() {
    Supplier<Integer> brightness =
        () ->
            FxThread.get(
                () -> showing("*").map(_ -> colourOf(new Point2D(5, 400)) & 0xFF).orElseThrow());
    menu("_View", "Light Theme");
    assertThat(brightness.get()).isGreaterThan(200);
    menu("_View", "Dark Theme");
    restart();
    assertThat(brightness.get()).isLessThan(50);
  }
}
