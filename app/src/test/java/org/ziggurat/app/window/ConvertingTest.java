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
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.window.model.FxThread;
import org.ziggurat.app.window.model.Stacks;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.settings.Options;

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
  void anOutputOpenedLaterShowsItsReceiptAndIsVerifiedWithOrWithoutItsSource() throws IOException {
    Path output = folder.resolve("a.ome.zarr");
    Ziggurat.convert(Job.of(stack("a.tif"), output).with(Options.LEVELS, 2));
    drop(output);
    awaitText("receipt-origin", "Source a.tif, 36.0 KiB Written by Ziggurat .+");
    awaitText("receipt-images", "(?s)Image .*6 × 64 × 96 uint8\n2 levels");
    awaitText("receipt-settings", ".*Levels 2.*");
    click("verify");
    awaitText("outcome", "Verified: every level matches the checksums in its receipt.");

    desktop.chosen = List.of(Stacks.write(folder.resolve("other.tif"), 1, 7));
    click("verify-against-the-source");
    click("answer-choose-a-file");
    find("details");
    click("verify-against-the-source");
    click("answer-verify");
    awaitText("outcome", "Verified: every level matches the source, bit for bit.");

    damage(output);
    click("verify");
    awaitText("outcome", ".*a.ome.zarr.*");
    click("conversion");
    find("convert");
  }

  private static void damage(Path output) throws IOException {
    try (Stream<Path> files = Files.walk(output.resolve("0/c"))) {
      Files.delete(files.filter(Files::isRegularFile).findFirst().orElseThrow());
    }
  }

  @Test
  void aStoppedConversionIsResumedAndItsCountersSaySo() throws IOException {
    Job job = Stacks.stopHalfway(stack("a.tif"), folder.resolve("a.ome.zarr"));
    drop(folder.resolve("a.tif"));
    QueueEntry entry = item(0).entry();
    FxThread.run(() -> entry.setSettings(job.settings()));
    click("convert");
    click("answer-resume");
    awaitText("status", "Resumed, and done in .*");
    awaitText("counters", "Resumed at [1-9]\\d% Read [\\d.]+ KiB since then Written .*");
    Stacks.assertConverted(folder.resolve("a.ome.zarr"));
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
  void aBatchTakesTheSettingsOnScreenAndEndsWithASummaryAndAReport() throws IOException {
    Path cut = stack("cut.tif");
    byte[] whole = Files.readAllBytes(cut);
    Files.write(cut, Arrays.copyOf(whole, 60));
    desktop.chosen = List.of(stack("day1/a.tif"), cut, stack("day2/a.tif"));
    menu("_File", "Open…");
    awaitScan();
    click("move-down");
    assertThat(titles()).containsExactly("cut.tif", "a.tif", "a.tif");
    desktop.chosen = List.of(folder.resolve("results"));
    click("choose-folder");
    pick(find("preset"), "QuPath");
    click("convert-all");
    awaitStates(State.FAILED, State.DONE, State.DONE);
    Stacks.assertConverted(folder.resolve("results/day1_a.ome.zarr"));
    Stacks.assertConverted(folder.resolve("results/day2_a.ome.zarr"));
    assertThat(folder.resolve("results/day2_a.ome.zarr/.zattrs")).as("QuPath's version").exists();
    awaitText(
        "queue", ".*a.tif day2 +36.0 KiB +QuPath +Done +[\\d.]+ s +day2_a.ome.zarr results.*");
    awaitText("notice-text", "2 images converted, 1 failed.");

    Files.delete(folder.resolve("results/day2_a.ome.zarr/0/.zarray"));
    click("verify-all");
    awaitText("count", "2 converted in .* s, 1 failed, 1 verified, 1 failed to verify");
    Path report = folder.resolve("report.json");
    desktop.chosen = List.of(report);
    click("save-report");
    FxThread.await("the report", () -> showing("#notice-show-in-folder").isPresent());
    assertThat(Files.readString(report).replaceAll("\\s", ""))
        .startsWith("{\"reportVersion\":1,")
        .containsSubsequence(
            "\"conversions\":[",
            "cut.tif",
            "\"succeeded\":false",
            "isdamaged",
            "day1_a.ome.zarr\",\"succeeded\":true,\"verified\":true",
            "\"sourceBytesRead\":36864",
            "day2_a.ome.zarr\",\"succeeded\":false");

    rightClick(labelled("cut.tif"));
    labelled("Change settings");
    robot.type(KeyCode.ESCAPE);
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
    click("recent-1");
    FxThread.await("the recent file", () -> !model.queue().items().isEmpty());
    assertThat(titles()).containsExactly("cut.tif");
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
