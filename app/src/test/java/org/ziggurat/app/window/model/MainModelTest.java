package org.ziggurat.app.window.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.queue.RememberedSettings;
import org.ziggurat.app.report.JobReport;
import org.ziggurat.format.dicom.DicomWriter;
import org.ziggurat.format.fluoview.FluoViewWriter;
import org.ziggurat.format.gatan.DmWriter;
import org.ziggurat.format.nifti.NiftiWriter;
import org.ziggurat.format.nrrd.NrrdWriter;
import org.ziggurat.image.Location;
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
    return model.form().fields(option.group()).stream()
        .filter(field -> field.option().equals(option))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aFolderThatIsNoImageIsReplacedByTheImagesInIt() throws IOException {
    Ziggurat.convert(Job.of(stack("a.tif"), folder.resolve("lab/day 1/a.zarr")));
    Ziggurat.convert(Job.of(stack("b.tif"), folder.resolve("lab/day 2/b.zarr")));
    Files.writeString(folder.resolve("lab/notes.txt"), "Fixed on Tuesday.");
    Files.createDirectories(folder.resolve("lab/empty"));
    open(folder.resolve("lab"));
    assertThat(titles()).containsExactly("a.zarr", "b.zarr");
  }

  @Test
  void aDicomSeriesIsOneEntryWhetherItsFolderOrItsFilesAreDropped() throws IOException {
    Path[] files = new Path[3];
    for (int z = 0; z < files.length; z++) {
      DicomWriter.slice(z, z).write(folder.resolve("scan/IM" + z));
      files[z] = DicomWriter.slice(z, z).write(folder.resolve("loose/IM" + z));
    }
    open(folder.resolve("scan"));
    open(files);
    assertThat(titles()).containsExactly("scan", "IM0");
    assertThat(item(1).entry().description())
        .isEqualTo(item(0).entry().description())
        .contains("DICOM");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void nothingInAFolderIsSkippedForBeingALinkOrHavingAnOddName() throws IOException {
    Ziggurat.convert(Job.of(stack("a.tif"), folder.resolve("share/a.zarr")));
    Path lab = Files.createDirectory(folder.resolve("lab"));
    Files.createSymbolicLink(lab.resolve("circle"), lab);
    Files.createSymbolicLink(lab.resolve("day 1"), folder.resolve("share"));
    Files.createSymbolicLink(lab.resolve("day 2"), folder.resolve("gone"));
    Files.writeString(Path.of(URI.create(lab.toUri() + "e%B5.czi")), "Pixels");
    open(lab);
    assertThat(titles()).containsExactly("a.zarr", "day 2", "e\uFFFD.czi");
    assertThat(FxThread.get(() -> model.queue().items().getLast().entry().problem()))
        .asString()
        .contains("UTF-8");
  }

  @Test
  void aVolumeOfSeveralFilesIsListedOnce() throws IOException {
    Path lab = Files.createDirectory(folder.resolve("lab"));
    for (Map<String, byte[]> files :
        List.of(NiftiWriter.pair(), NrrdWriter.seeds(), DmWriter.seeds(), FluoViewWriter.oif())) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        Path path = lab.resolve(file.getKey());
        Files.createDirectories(path.getParent());
        Files.write(path, file.getValue());
      }
    }
    open(lab);
    assertThat(titles())
        .containsExactly(
            "bzip2.nrrd",
            "cells.oif",
            "detached.nhdr",
            "gzip.nrrd",
            "image.dm3",
            "pair.hdr",
            "spectra.dm4",
            "text.nrrd");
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
    assertThat(FxThread.get(() -> model.selection().current())).contains(item(7));
    assertThat(item(299).entry().description()).isEqualTo("TIFF · 36.0 KiB");
  }

  @Test
  void inputsOfOneNameGetOutputsOfTheirOwn() throws IOException {
    Path out = folder.resolve("out");
    FxThread.run(
        () ->
            model
                .preferences()
                .rememberedProperty()
                .set(new RememberedSettings(Settings.DEFAULTS, out.toString())));
    open(stack("one/a.tif"), stack("two/a.tif"));
    assertThat(FxThread.get(item(1).entry()::usualName)).isEqualTo("two_a.ome.zarr");
    FxThread.run(model::convertAll);
    awaitStates(State.DONE, State.DONE);
    JobReport report = FxThread.get(item(1).entry()::report).orElseThrow();
    restart();
    assertThat(FxThread.get(item(1).entry()::report)).as("after a restart").contains(report);
    assertThat(report.job().output()).endsWith("two_a.ome.zarr");
    assertThat(model.preferences().recentProperty().get())
        .containsExactly(item(0).entry().input(), item(1).entry().input());
    Stacks.assertConverted(out.resolve("one_a.ome.zarr"));
    open(out.resolve("one_a.ome.zarr"));
    assertThat(FxThread.get(item(2).entry()::output))
        .as("a result never names itself")
        .isNotEqualTo(Location.of(out.resolve("one_a.ome.zarr")));
  }

  @Test
  void aChangeReachesTheSelectionAndConvertAllAsksBeforeUndoingIt() throws IOException {
    open(stack("a.tif"), stack("b.tif"), stack("c.tif"));
    List<QueueItem> two = List.of(item(0), item(1));
    FxThread.run(() -> model.selection().select(two));
    change("--format=n5", "--crop=z=0:2", "--overwrite");
    assertThat(item(1).settings()).hasToString("--format=n5");
    assertThat(item(2).settings()).isEqualTo(Settings.DEFAULTS);

    QueueItem third = item(2);
    FxThread.run(() -> model.selection().select(third));
    FxThread.run(model::convertAll);
    answer("Keep their own");

    awaitStates(State.DONE, State.DONE, State.DONE);
    Stacks.assertConverted(folder.resolve("b.n5"));
    Stacks.assertConverted(folder.resolve("c.ome.zarr"));
  }

  @Test
  void aSourcesSettingsGoOnlyToImagesThatTheyFit() throws IOException {
    Path twoChannels = folder.resolve("c.zarr");
    Ziggurat.convert(
        new Job(
            Ziggurat.SAMPLE,
            twoChannels.toString(),
            Settings.parse(List.of("--crop=z=0:6,y=0:64,x=0:96"))));
    open(stack("a.tif"), stack("b.tif"), twoChannels, Stacks.write(folder.resolve("d.tif"), 0, 4));
    change(
        "--levels=1", "--crop=z=0:2", "--channel-names=DAPI", "--labels=cells=" + stack("m.tif"));

    FxThread.run(model::applyToOthers);
    answer("Apply these too");

    FxThread.await("a notice", () -> model.messages().noticeProperty().get() != null);
    assertThat(model.messages().noticeProperty().get().note().text())
        .contains("not fit c.zarr, d.tif");
    assertThat(item(1).settings().toArguments())
        .containsExactlyInAnyOrder("--levels=1", "--crop=z=0:2", "--channel-names=DAPI");
    assertThat(List.of(item(2).settings(), item(3).settings()))
        .allMatch(each -> each.toString().equals("--levels=1"));
  }

  private void change(String... arguments) {
    FxThread.run(() -> model.form().change(own -> own.withAll(Settings.parse(List.of(arguments)))));
  }

  private void answer(String label) {
    FxThread.await("a prompt", () -> model.messages().promptProperty().get() != null);
    FxThread.run(
        () ->
            model
                .messages()
                .answer(
                    model.messages().promptProperty().get().answers().stream()
                        .filter(each -> each.label().equals(label))
                        .findFirst()
                        .orElseThrow()));
  }

  /** Converts a stack, and returns a file that the user then adds to the output. */
  private Path convertAndAddAFile() throws IOException {
    open(stack("a.tif"));
    FxThread.run(model::convert);
    awaitStates(State.DONE);
    return Files.writeString(folder.resolve("a.ome.zarr/counts.csv"), "12 cells");
  }

  @Test
  void replacingAnOutputThatHoldsAUsersFileIsRefusedAndNamesIt() throws IOException {
    Path added = convertAndAddAFile();
    QueueEntry entry = item(0).entry();
    FxThread.run(() -> model.queue().jobs().reopen(entry));
    type(Options.CROP, "z=0:2");

    FxThread.run(model::convert);
    answer("Replace");

    awaitStates(State.FAILED);
    assertThat(entry.problem().orElseThrow().sentence()).contains("counts.csv", "never replaces");
    assertThat(added).hasContent("12 cells");
    Stacks.assertConverted(folder.resolve("a.ome.zarr"));
  }

  @Test
  void anOutputThatWouldReplaceAnotherEntrysInputIsRefused() throws IOException {
    Path other = folder.resolve("a.ome.zarr");
    Ziggurat.convert(Job.of(stack("b.tif"), other));
    open(Stacks.write(folder.resolve("a.tif"), 0, 2), other);

    FxThread.run(model::convertAll);
    answer("Replace");

    FxThread.await("a notice", () -> model.messages().noticeProperty().get() != null);
    assertThat(model.messages().noticeProperty().get().note().text())
        .contains("would replace the input " + other);
    awaitStates(State.READY, State.READY);
    Stacks.assertConverted(other);
  }

  @Test
  void verifyingShowsItsNotesUntilTheItemIsReopened() throws IOException {
    convertAndAddAFile();
    QueueItem item = item(0);

    FxThread.run(item::verify);

    FxThread.await(
        "the verdict", () -> item.verdict().getValue() == VerificationTask.Verdict.PASSED);
    assertThat(item.verification().orElseThrow().summary())
        .startsWith("Verified")
        .contains("bit for bit")
        .contains("counts.csv");
    FxThread.run(() -> model.queue().jobs().reopen(item.entry()));
    assertThat(item.verification()).isEmpty();
  }

  @Test
  void verifyingAJpegOutputDoesNotCallItAnExactCopy() throws IOException {
    open(stack("a.tif"));
    type(Options.FORMAT, "ome-tiff");
    type(Options.COMPRESSION, "jpeg");
    FxThread.run(model::convert);
    awaitStates(State.DONE);
    QueueItem item = item(0);

    FxThread.run(item::verify);

    FxThread.await(
        "the verdict", () -> item.verdict().getValue() == VerificationTask.Verdict.PASSED);
    assertThat(item.verification().orElseThrow().summary())
        .contains("JPEG is lossy")
        .doesNotContain("bit for bit");
  }

  @Test
  void preferencesAndPresetsOfTheFirstVersionOpenWhole() throws IOException {
    Path data = Files.createDirectory(folder.resolve("old"));
    try (InputStream saved = getClass().getResourceAsStream("preferences-1.properties")) {
      Files.copy(saved, data.resolve("preferences.properties"));
    }

    Preferences preferences = new Preferences(data);

    assertThat(preferences.themeProperty().get()).isEqualTo(Preferences.Theme.DARK);
    assertThat(preferences.rememberedProperty().get())
        .isEqualTo(remembered("/tmp/lab/résultats", "--preset=qupath", "--threads=2"));
    assertThat(preferences.presets())
        .containsExactly(
            Map.entry("Ann's = best", remembered("", "--format=n5", "--chunks=64,64,64")),
            Map.entry(
                "Zürich",
                remembered("s3://lab/out", "--compression=zstd:9", "--s3-region=eu-west-2")));
  }

  private static RememberedSettings remembered(String folder, String... arguments) {
    return new RememberedSettings(Settings.parse(List.of(arguments)), folder);
  }

  @Test
  void everyOptionHasAField() {
    assertThat(
            Stream.of(Option.Group.values()).flatMap(group -> model.form().fields(group).stream()))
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
  void aConversionThatQuittingStoppedResumesAtTheNextStart() throws IOException {
    open(stack("a é.tif"), stack("b.tif"));
    holdNextConversion();
    FxThread.run(model::convertAll);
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
    QueueModel second = FxThread.get(() -> new QueueModel(folder.resolve("data"), _ -> {}));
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
    assertThat(model.preferences().rememberedProperty().get())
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
    assertThat(item(0).entry().problem().orElseThrow().sentence()).contains("--sharpen");
  }

  @Test
  void newChannelNamesStayWithTheirChannels() {
    Settings named = Settings.parse(List.of("--channels=2,0", "--channel-names=GFP,DAPI"));
    assertThat(SourceChoices.corrections(named).get(Options.CHANNEL_NAMES))
        .contains(List.of("DAPI", "", "GFP"));
    assertThat(
            ChannelSettings.of(named, 3)
                .withOrder(new IndexOrder(3, List.of(1, 2)))
                .writtenTo(named)
                .toArguments())
        .containsExactly("--channels=1,2", "--channel-names=,GFP");
  }

  @Test
  void aPlanWarnsOfTooManyFilesAndTooLittleSpace() {
    Settings tiny = Settings.parse(List.of("--chunks=1,16,16", "--shards=none"));
    Plan plan = Ziggurat.plan(Ziggurat.open(Ziggurat.SAMPLE), tiny);
    PlanSummary summary =
        PlanSummary.of(
            plan, 0, new OutputStatus(false, true, OptionalLong.of(1 << 20)), Optional.empty());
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
    ViewerModel viewer = model.preview().viewer();
    FxThread.run(() -> viewer.camera().resize(64, 64, 1));
    long before = NativeBuffer.liveBytes();
    for (int i = 0; i < 200; i++) {
      open(file);
      FxThread.await(
          "the slice", () -> viewer.info().isPresent() && !viewer.loadingProperty().get());
      FxThread.run(model::removeSelected);
    }
    FxThread.join(FxThread.get(model::released));
    assertThat(NativeBuffer.liveBytes()).isEqualTo(before);
    Path handles = Path.of("/proc/self/fd");
    if (Files.isDirectory(handles)) {
      for (File handle : requireNonNull(handles.toFile().listFiles())) {
        assertThat(handle.getCanonicalPath()).doesNotEndWith("a.tif");
      }
    }
  }
}
