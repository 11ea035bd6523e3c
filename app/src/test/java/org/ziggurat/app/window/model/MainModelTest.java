package org.ziggurat.app.window.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.queue.JobQueue;
import org.ziggurat.app.queue.RememberedSettings;
import org.ziggurat.app.window.model.QueueItem.State;
import org.ziggurat.plan.Plan;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.viewer.ViewerModel;
import org.ziggurat.viewer.tile.NativeBuffer;

/** The view models, with no window. */
class MainModelTest extends MainModelFixture {
  private void type(Option<?> option, String text) {
    FxThread.run(() -> field(option).textProperty().set(text));
  }

  private OptionField field(Option<?> option) {
    return workspace.form().fields(option.group()).stream()
        .filter(field -> field.option().equals(option))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aFolderThatIsNoImageGivesWayToTheImagesInIt() throws IOException {
    Ziggurat.convert(Job.of(stack("a.tif"), folder.resolve("lab/day 1/a.zarr")));
    Ziggurat.convert(Job.of(stack("b.tif"), folder.resolve("lab/day 2/b.zarr")));
    Files.writeString(folder.resolve("lab/notes.txt"), "Fixed on Tuesday.");
    Files.createDirectories(folder.resolve("lab/empty"));
    open(folder.resolve("lab"));
    assertThat(titles()).containsExactly("a.zarr", "b.zarr");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void nothingInAFolderIsPassedOverForBeingALinkOrHavingAnOddName() throws IOException {
    Ziggurat.convert(Job.of(stack("a.tif"), folder.resolve("share/a.zarr")));
    Path lab = Files.createDirectory(folder.resolve("lab"));
    Files.createSymbolicLink(lab.resolve("circle"), lab);
    Files.createSymbolicLink(lab.resolve("day 1"), folder.resolve("share"));
    Files.createSymbolicLink(lab.resolve("day 2"), folder.resolve("gone"));
    Files.writeString(Path.of(URI.create(lab.toUri() + "e%B5.czi")), "Pixels");
    open(lab);
    assertThat(titles()).containsExactly("a.zarr", "day 2", "e\uFFFD.czi");
    assertThat(FxThread.get(() -> workspace.queue().items().getLast().problemProperty().get()))
        .asString()
        .contains("UTF-8");
  }

  @Test
  void hundredsOfFilesAreListedOnceEach() throws IOException {
    Path[] files = new Path[300];
    Path first = stack("first.tif");
    for (int i = 0; i < files.length; i++) {
      files[i] = Files.copy(first, folder.resolve(i + ".tif"));
    }
    open(files);
    open(files[7], first);
    assertThat(titles()).hasSize(301);
    assertThat(FxThread.get(() -> workspace.selection().current())).contains(item(7));
    assertThat(JobSummary.status(item(299))).isEqualTo("TIFF · 36.0 KiB");
  }

  @Test
  void inputsOfOneNameGetOutputsOfTheirOwn() throws IOException {
    Path out = folder.resolve("out");
    FxThread.run(
        () ->
            workspace
                .preferences()
                .recipeProperty()
                .set(new RememberedSettings(Settings.DEFAULTS, out.toString())));
    open(stack("one/a.tif"), stack("two/a.tif"));
    FxThread.run(workspace::convertAll);
    awaitStates(State.DONE, State.DONE);
    Stacks.assertConverted(out.resolve("a.ome.zarr"));
    Stacks.assertConverted(out.resolve("a-2.ome.zarr"));
    open(out.resolve("a.ome.zarr"));
    assertThat(FxThread.get(item(2)::output))
        .as("a result never names itself")
        .isNotEqualTo(out.resolve("a.ome.zarr"));
  }

  @Test
  void everyOptionHasAField() {
    assertThat(
            Stream.of(Option.Group.values())
                .flatMap(group -> workspace.form().fields(group).stream()))
        .<Option<?>>map(OptionField::option)
        .containsExactlyInAnyOrderElementsOf(Options.all());
  }

  @Test
  void onlyWhatSuitsAnyImageIsRemembered() throws IOException {
    open(stack("a.tif"));
    type(Options.COMPRESSION, "ZSTD:5 ");
    type(Options.CROP, "z=1:3");
    type(Options.OVERWRITE, "true");
    assertThat(FxThread.get(() -> field(Options.COMPRESSION).textProperty().get()))
        .isEqualTo("ZSTD:5 ");
    restart();
    open(stack("b.tif"));
    assertThat(item(0).settings().toArguments())
        .containsExactly("--compression=zstd:5", "--crop=z=1:3", "--overwrite");
    assertThat(item(1).settings().toArguments()).containsExactly("--compression=zstd:5");
  }

  @Test
  void aConversionThatQuittingCutShortIsTakenUpAtTheNextStart() throws IOException {
    open(stack("a é.tif"), stack("b.tif"));
    holdNextConversion();
    FxThread.run(workspace::convertAll);
    awaitStates(State.PAUSED, State.WAITING);
    restart();
    awaitStates(State.DONE, State.DONE);
    Stacks.assertConverted(folder.resolve("a é.ome.zarr"));
    Stacks.assertConverted(folder.resolve("b.ome.zarr"));
    assertThat(folder.resolve("data/logs/ziggurat-0.log"))
        .content(UTF_8)
        .contains("a é.ome.zarr' --resume");
  }

  @Test
  void aSecondWindowLeavesTheSavedQueueAlone() throws IOException {
    open(stack("a.tif"));
    restart();
    JobQueue second = FxThread.get(() -> new JobQueue(folder.resolve("data"), _ -> {}));
    assertThat(second.items()).isEmpty();
    FxThread.join(FxThread.get(second::close));
    restart();
    assertThat(titles()).containsExactly("a.tif");
  }

  @Test
  void storedFilesOfAnotherVersionAreSetAside() throws IOException {
    stop();
    Files.writeString(folder.resolve("data/queue.properties"), "version=2\n0.input=a.tif\n");
    Files.write(
        folder.resolve("data/preferences.properties"), new byte[] {(byte) 0xFF, 0, '\\', 'u'});
    start();
    assertThat(titles()).isEmpty();
    assertThat(folder.resolve("data/queue.properties.unread")).content().contains("version=2");
    assertThat(workspace.preferences().recipeProperty().get())
        .isEqualTo(RememberedSettings.DEFAULT);
  }

  @Test
  void aSavedJobWithAnUnknownSettingDoesNotRunWithoutIt() throws IOException {
    stop();
    Files.writeString(
        folder.resolve("data/queue.properties"),
        "version=1\n0.input=sample:cells\n0.state=RUNNING\n0.setting.0=--sharpen=2\n");
    start();
    awaitStates(State.FAILED);
    assertThat(item(0).problemProperty().get().sentence()).contains("--sharpen");
  }

  @Test
  void newChannelNamesStayWithTheirChannels() {
    Settings named = Settings.parse(List.of("--channels=2,0", "--channel-names=GFP,DAPI"));
    assertThat(SourceChoices.corrections(named).get(Options.CHANNEL_NAMES))
        .contains(List.of("DAPI", "", "GFP"));
    assertThat(SourceChoices.withChannels(named, List.of(1, 2)).toArguments())
        .containsExactly("--channels=1,2", "--channel-names=,GFP");
  }

  @Test
  void aPlanWarnsOfTooManyFilesAndTooLittleSpace() {
    Settings tiny = Settings.parse(List.of("--chunks=1,16,16", "--shards=none"));
    Plan plan = Ziggurat.plan(Ziggurat.open(Ziggurat.SAMPLE), tiny);
    PlanSummary summary =
        PlanSummary.of(plan, 0, new OutputStatus(false, true, OptionalLong.of(1 << 20)));
    assertThat(summary.levels().getFirst())
        .isEqualTo(new Fact("48 × 768 × 1024", "0.5 × 0.25 × 0.25 µm"));
    assertThat(summary.notes())
        .filteredOn(note -> note.tone() == Note.Tone.WARNING)
        .map(Note::text)
        .satisfiesExactly(
            text -> assertThat(text).contains("may not fit", "1.0 MiB is free"),
            text -> assertThat(text).contains("files are slow to copy"));
  }

  @Test
  void closingAnImageFreesItsMemoryAndFilesAtOnce() throws IOException {
    Path file = stack("a.tif");
    ViewerModel viewer = workspace.preview().viewer();
    FxThread.run(() -> viewer.camera().resize(64, 64, 1));
    long before = NativeBuffer.liveBytes();
    for (int i = 0; i < 200; i++) {
      open(file);
      FxThread.await(
          "the slice", () -> viewer.info().isPresent() && !viewer.loadingProperty().get());
      FxThread.run(workspace::removeSelected);
    }
    FxThread.join(FxThread.get(workspace::released));
    assertThat(NativeBuffer.liveBytes()).isEqualTo(before);
    Path handles = Path.of("/proc/self/fd");
    if (Files.isDirectory(handles)) {
      for (File handle : requireNonNull(handles.toFile().listFiles())) {
        assertThat(handle.getCanonicalPath()).doesNotEndWith("a.tif");
      }
    }
  }
}
