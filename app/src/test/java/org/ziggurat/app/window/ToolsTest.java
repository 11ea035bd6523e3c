package org.ziggurat.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.window.model.FxThread;
import org.ziggurat.app.window.model.Stacks;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

class ToolsTest extends WindowFixture {
  @Test
  void aMaskDroppedOnTheImageIsWrittenAsItsLabels() throws IOException {
    drop(stack("a.tif"));
    find("convert");
    Path mask = stack("nuclei.ome.tif");
    Node slice = find("slice");

    FxThread.run(() -> Drops.drop(slice, List.of(mask)));
    click("answer-add-as-labels");
    click("convert");

    Path labels = folder.resolve("a.ome.zarr/labels/nuclei");
    FxThread.await("the conversion", () -> !model.queue().inState(State.DONE).isEmpty());
    Stacks.assertConverted(labels);
  }

  @Test
  void aMaskIsFittedToTheChosenSeriesAndShownOnItAlone() throws IOException {
    drop(twoSeries());
    addMask();
    awaitText("obstacle", "“Masks” needs one image.*");
    click("mend-series");
    robot.type(KeyCode.SPACE);
    find("convert");
    assertThat(colourAt(20, 30)).isEqualTo(grey(Stacks.value(0, 30, 20)));

    FxThread.run(find("series")::requestFocus);
    robot.type(KeyCode.RIGHT);
    find("mask-0");
    colourAt(0, 0);
    robot.moveTo(onScreen(20.5, 30.5));
    awaitText("readout", ".*: " + Stacks.value(1, 30, 20) + " +cells: " + Stacks.value(4, 30, 20));
    assertThat(colourAt(20, 30)).isNotEqualTo(grey(Stacks.value(1, 30, 20)));
    click("outlines-0");
    assertThat(colourAt(20, 30)).as("inside an outline").isEqualTo(grey(Stacks.value(1, 30, 20)));
    click("outlines-0");
    FxThread.run(find("opacity-0")::requestFocus);
    robot.type(KeyCode.HOME);
    assertThat(colourAt(20, 30)).as("under a clear mask").isEqualTo(grey(Stacks.value(1, 30, 20)));
    click("convert");
    awaitStates(State.DONE);
    Stacks.assertConverted(
        folder.resolve("both.ome.zarr/labels/cells"),
        new Box(new Coords(0, 0, 4, 0, 0), Coords.zyx(5, 64, 96)));
  }

  @Test
  void aMaskIsFittedOnceTheAxesAreRight() throws IOException {
    drop(stack("a.tif"));
    addMask();
    awaitText("obstacle", ".*m.tif has the shape.*");
    click("section-axes");
    choose("axis-z", "Channels");
    find("mask-0");
    click("convert");
    awaitStates(State.DONE);
    assertThat(folder.resolve("a.ome.zarr/labels/cells")).isDirectory();
  }

  private void addMask() throws IOException {
    desktop.chosen = List.of(Stacks.write(folder.resolve("m.tif"), 4, 5));
    click("tab-image");
    click("add-mask");
    type("mask-name-0", "cells");
  }

  @Test
  void aboutNamesTheVersionAndTheLicences() {
    menu("_Help", "About Ziggurat");
    awaitText("prompt-title", "Ziggurat " + Ziggurat.version());
    awaitText("prompt-details", "(?s).*Apache License.*");
  }

  @Test
  void aFileOfAnotherSizeDroppedOnTheImageJustOpens() throws IOException {
    drop(stack("a.tif"));
    find("convert");
    Path other = Stacks.write(folder.resolve("b.tif"), 0, 2);
    Node slice = find("slice");

    FxThread.run(() -> Drops.drop(slice, List.of(other)));

    FxThread.await("the second item", () -> model.queue().items().size() == 2);
    assertThat(FxThread.get(() -> model.messages().promptProperty().get())).isNull();
  }

  @Test
  void benchmarkMeasuresAPieceOfTheOpenImageAndCleansUp() throws IOException {
    drop(stack("a.tif"));
    Path disk = Files.createDirectory(folder.resolve("disk"));
    FxThread.run(() -> model.form().folderProperty().set(disk.toString()));

    menu("_Tools", "Benchmark…");
    click("benchmark-image");
    click("benchmark-start");
    click("benchmark-json");

    FxThread.await("the JSON", () -> desktop.clipboard.contains("A piece of a"));
    assertThat(desktop.clipboard).contains("blosc-zstd", "writeMBPerSecond");
    assertThat(disk).isEmptyDirectory();
  }

  @Test
  void benchmarkTimesTheAffineCaseUntilItIsCancelled() {
    menu("_Tools", "Benchmark…");
    click("transform");
    awaitText("benchmark-status", ".*120 × 160 × 160.*");
    click("benchmark-start");
    labelled("CPU");
    click("benchmark-cancel");
    awaitText("benchmark-status", "The benchmark was cancelled.");
  }
}
