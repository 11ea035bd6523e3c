package org.ziggurat.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.javafx.stage.WindowHelper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ProgressBar;
import javafx.scene.input.KeyCode;
import javafx.scene.shape.Polyline;
import javafx.stage.WindowEvent;
import org.junit.jupiter.api.Test;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.window.model.FxThread;
import org.ziggurat.app.window.model.Stacks;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

class ConvertingTest extends WindowFixture {
  @Test
  void aDroppedTiffIsShownConvertedViewedAndVerified() throws IOException {
    labelled("Drop images here");
    drop(stack("embryo 1.tif"));
    assertThat(colourAt(70, 30)).isEqualTo(grey(Stacks.value(3, 30, 70)));
    click("tab-advanced");
    type("option-chunks", "2,32,32");
    awaitText("headline", "3 levels.*");

    holdNextConversion();
    click("convert");
    awaitText("status", "Paused.*");
    find("level-2");
    click("slice");
    robot.type(KeyCode.PAGE_UP);
    assertThat(colourAt(70, 30))
        .as("the viewer stays live")
        .isEqualTo(grey(Stacks.value(4, 30, 70)));
    click("continue");
    awaitText("status", "Done in .*");
    Path output = folder.resolve("embryo 1.ome.zarr");
    Stacks.assertConverted(output);
    assertThat(((ProgressBar) find("level-2")).getProgress()).isEqualTo(1);
    awaitText(
        "counters", "Read 36.0 KiB of 36.0 KiB Written .* Compression .* to 1 .*Limited by .*");
    assertThat(
            FxThread.get(
                () ->
                    List.copyOf(
                        ((Polyline) showing(".rate-chart .plot .writing").orElseThrow())
                            .getPoints())))
        .isNotEmpty();
    awaitText("notice-text", "embryo 1.tif is converted.");
    assertThat(desktop.notifications).hasSize(1);

    click("notice-show-in-folder");
    assertThat(desktop.revealed).containsExactly(output);
    click("view-result");
    pick(find("level"), "Level 1");
    assertThat(colourAt(70, 30))
        .as("the mean of slices 4 and 5")
        .isEqualTo(grey(Stacks.value(4, 30, 70) + 15));
    click("compare");
    pick(find("level"), "Level 1");
    assertThat(colourAt(20, 30)).as("the source").isEqualTo(grey(Stacks.value(4, 30, 20)));
    assertThat(colourAt(70, 30)).as("the result").isEqualTo(grey(Stacks.value(4, 30, 70) + 15));
    click("verify");
    awaitText("outcome", "Verified.*");
  }

  @Test
  void aNotificationWaitsInTheCornerUntilTheUserIsBack() {
    SystemDesktopServices desktop = FxThread.get(() -> new SystemDesktopServices(stage));
    // With no window manager, nothing else takes the focus away.
    FxThread.run(() -> WindowHelper.setFocused(stage, false));
    FxThread.run(() -> desktop.notifyIfAway("Ziggurat", "a.tif is converted."));
    FxThread.await("the notification", () -> showing(".notification-bar").isPresent());
    labelled("a.tif is converted.");

    FxThread.run(() -> WindowHelper.setFocused(stage, true));
    FxThread.await("it to go", () -> showing(".notification-bar").isEmpty());
  }

  @Test
  void theViewersReadsAreCountedApartEvenAfterTheJob() throws IOException {
    drop(stack("a.tif"));
    colourAt(0, 0);
    click("convert");
    awaitText("counters", "Read 36.0 KiB of 36.0 KiB .*Viewer read 6.0 KiB");
    awaitStates(State.DONE);
    click("slice");
    robot.type(KeyCode.PAGE_UP);
    awaitText("counters", "Read 36.0 KiB of 36.0 KiB .*Viewer read 12.0 KiB");
  }

  @Test
  void verifyingNamesADamagedResult() throws IOException {
    drop(stack("a.tif"));
    click("convert");
    awaitStates(State.DONE);
    try (Stream<Path> files = Files.walk(folder.resolve("a.ome.zarr/0/c"))) {
      Files.delete(files.filter(Files::isRegularFile).findFirst().orElseThrow());
    }
    click("verify");
    awaitText("outcome", ".*a.ome.zarr.*");
    find("details");
  }

  @Test
  void aCancelledJobLeavesNoFinishedOutputAndCanBeRetried() throws IOException {
    drop(stack("a.tif"));
    holdNextConversion();
    click("convert");
    click("cancel");
    awaitText("status", "Cancelled");
    Path output = folder.resolve("a.ome.zarr");
    assertThatThrownBy(() -> Stacks.info(output)).isInstanceOf(ZigguratException.class);
    click("retry");
    awaitStates(State.DONE);
    Stacks.assertConverted(output);
  }

  @Test
  void anExistingOutputIsReplacedOnlyWhenTheUserSaysSo() throws IOException {
    drop(stack("a.tif"));
    click("convert");
    click("change-settings");
    click("tab-image");
    type("crop-5", "2");
    Path output = folder.resolve("a.ome.zarr");
    Box cropped = Box.of(Coords.zyx(2, Stacks.HEIGHT, Stacks.WIDTH));

    click("convert");
    awaitText("prompt-title", "Replace the existing output\\?");
    robot.type(KeyCode.ESCAPE);
    click("convert");
    click("answer-keep-both");
    awaitStates(State.DONE);
    Stacks.assertConverted(output);
    Stacks.assertConverted(folder.resolve("a-2.ome.zarr"), cropped);

    click("change-settings");
    click("tab-output");
    type("output-name", "a.ome.zarr");
    click("convert");
    click("answer-replace");
    awaitStates(State.DONE);
    Stacks.assertConverted(output, cropped);
  }

  @Test
  void aQueueIsReorderedAndOneBadFileFailsAlone() throws IOException {
    Path cut = stack("cut.tif");
    byte[] whole = Files.readAllBytes(cut);
    Files.write(cut, Arrays.copyOf(whole, 60));
    desktop.chosen = List.of(stack("a.tif"), cut, stack("b.tif"));
    menu("_File", "Open…");
    awaitScan();
    click("move-down");
    assertThat(titles()).containsExactly("cut.tif", "a.tif", "b.tif");
    desktop.chosen = List.of(folder.resolve("results"));
    click("choose-folder");
    click("apply");
    click("convert-all");
    awaitStates(State.FAILED, State.DONE, State.DONE);
    Stacks.assertConverted(folder.resolve("results/a.ome.zarr"));
    Stacks.assertConverted(folder.resolve("results/b.ome.zarr"));
    awaitText("notice-text", "2 images converted, 1 failed.");

    click("notice-show-why");
    awaitText("outcome", ".*cut.tif is damaged.*");
    click("details");
    awaitText("prompt-details", "(?s).*ZigguratException.*");
    click("answer-close");
    menu("_Help", "Show Log");
    awaitText("prompt-details", "(?s).*cut.tif is damaged.*Finished.*");
    click("answer-close");

    Files.write(cut, whole);
    click("retry");
    awaitStates(State.DONE, State.DONE, State.DONE);
    menu("_Queue", "Clear Finished");
    labelled("Drop images here");
  }

  @Test
  void closingDuringAJobAsksFirst() throws IOException {
    drop(stack("a.tif"));
    holdNextConversion();
    click("convert");
    awaitStates(State.PAUSED);
    FxThread.run(() -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
    click("answer-keep-converting");
    assertThat(FxThread.get(stage::isShowing)).isTrue();
    menu("_File", "Quit");
    click("answer-quit");
    FxThread.await("the window to close", () -> !stage.isShowing());
    restart();
    awaitText("status", "Done.*");
    Stacks.assertConverted(folder.resolve("a.ome.zarr"));
  }
}
