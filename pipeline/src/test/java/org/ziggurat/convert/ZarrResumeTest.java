package org.ziggurat.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.convert.input.SourceWatch;
import org.ziggurat.convert.output.FinishedOutput;
import org.ziggurat.format.ngff.write.NgffDriver;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Location;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Downsample;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.SmallTasks;
import org.ziggurat.testing.Voxels;
import org.ziggurat.testing.ZarrOracle;

class ZarrResumeTest {

  private static final Block IMAGE = Voxels.random(Coords.zyx(3, 30, 22), VoxelType.UINT16, 1);
  private static final Settings SETTINGS =
      Settings.parse(List.of("--chunks=2,8,8", "--levels=4", "--no-sync", "--memory=64m"));
  private static final Settings RESUME = SETTINGS.with(Options.RESUME, true);

  @TempDir Path folder;

  private NgffDriver driver = NgffDriver.V04;
  private int threads = 1;
  private Path input;
  private Path output;
  private ExecutionPlan plan;

  @BeforeEach
  void makeInput() throws IOException {
    input = Files.writeString(folder.resolve("input"), "stands for the source");
    output = folder.resolve("out.zarr");
  }

  @ParameterizedTest
  @CsvSource({"V04, false", "V04, true", "V05, false", "V05, true"})
  void afterAFailureOfAnyWriteResumingGivesTheUnbrokenResult(NgffDriver version, boolean tears)
      throws IOException {
    driver = version;
    Settings settings =
        version == NgffDriver.V05 ? SETTINGS.withText(Options.SHARDS, "2,8,16") : SETTINGS;
    AtomicInteger counter = new AtomicInteger(Integer.MAX_VALUE);
    convert(settings, store -> new FailingStore(store, counter, false));
    String attributes =
        Files.readString(output.resolve(version == NgffDriver.V05 ? "zarr.json" : ".zattrs"));
    int writes = Integer.MAX_VALUE - counter.get();
    assertThat(writes).isGreaterThan(40);
    assertThat(plan.parts().getFirst().stages()).hasSizeGreaterThan(1);

    for (int failing = 0; failing < writes; failing++) {
      Folders.delete(output);
      breakAfter(failing, tears, settings);
      assertThat(FinishedOutput.ifSound(StoragePath.of(output)))
          .as("looks finished after write %d", failing)
          .isEmpty();

      convert(settings.with(Options.RESUME, true), store -> store);

      assertWhole();
      assertThat(output.resolve(version == NgffDriver.V05 ? "zarr.json" : ".zattrs"))
          .hasContent(attributes);
    }
  }

  @ParameterizedTest
  @CsvSource({"12, 1", "1, 12", "12, 8"})
  void tasksDoneSideBySideResumeWithAnyThreads(int before, int after) throws IOException {
    driver = NgffDriver.V05;
    Settings settings = SETTINGS.withText(Options.SHARDS, "2,8,8");
    for (int failing = 0; failing < 60; failing += 7) {
      Folders.delete(output);
      threads = before;
      breakAfter(failing, true, settings);
      assertThat(plan.parts().getFirst().stages().getFirst().groups() > 1).isEqualTo(before > 1);

      threads = after;
      convert(settings.with(Options.RESUME, true), store -> store);

      assertWhole();
    }
  }

  @Test
  void resumingRedoesOnlyWhatWasNotJournalled() throws IOException {
    breakAfter(26, false, SETTINGS);
    Progress resumed = convert(RESUME, store -> store);
    assertThat(resumed.sourceBytesRead()).isLessThan(IMAGE.voxels().byteSize() * 3 / 4);
    assertThat(resumed.levels()).allMatch(level -> level.fraction() == 1);
    assertThat(convert(RESUME, store -> store).sourceBytesRead()).isZero();
  }

  @Test
  void aJournalTornAnywhereIsSurvived() throws IOException {
    for (double kept : List.of(0.0, 0.0005, 0.002, 0.3, 0.7, 0.9999)) {
      Folders.delete(output);
      breakAfter(26, true, SETTINGS);
      Path journal = output.resolve(".ziggurat/journal");
      byte[] bytes = Files.readAllBytes(journal);
      Arrays.fill(bytes, (int) (bytes.length * kept), bytes.length, (byte) 0);
      Files.write(journal, bytes);

      convert(RESUME, store -> store);

      assertWhole();
    }
  }

  @Test
  void lostResiduesAreMadeAgain() throws IOException {
    breakAfter(26, false, SETTINGS);
    Folders.delete(output.resolve(".ziggurat/residues"));
    convert(RESUME, store -> store);
    assertWhole();
  }

  @Test
  void aDamagedResidueIsNeverUsed() throws IOException {
    breakAfter(26, false, SETTINGS);
    Path residue = output.resolve(".ziggurat/residues/0-2/0/0");
    byte[] bytes = Files.readAllBytes(residue);
    bytes[0] ^= 1;
    Files.write(residue, bytes);
    assertThatThrownBy(() -> convert(RESUME, store -> store)).hasMessageContaining("is damaged");
  }

  @Test
  void changedSettingsOrAChangedSourceAreRefusedAndNothingIsLost() throws IOException {
    breakAfter(26, false, SETTINGS);
    assertThatThrownBy(() -> convert(SETTINGS, store -> store)).hasMessageContaining("--resume");
    assertThatThrownBy(
            () -> convert(RESUME.with(Options.DOWNSAMPLE, Downsample.MAX), store -> store))
        .hasMessageContaining("settings have changed");
    Files.writeString(input, "another source");
    assertThatThrownBy(() -> convert(RESUME, store -> store))
        .hasMessageContaining("has changed since");
    assertThat(output.resolve("0/0/0/0/0/0")).exists();

    convert(SETTINGS.with(Options.OVERWRITE, true), store -> store);
    assertWhole();
  }

  @Test
  void anEarlierOutputStaysWholeUntilItsReplacementIs() throws IOException {
    convert(SETTINGS, store -> store);
    ExecutionPlan earlier = plan;
    Settings replacing =
        SETTINGS.with(Options.OVERWRITE, true).with(Options.DOWNSAMPLE, Downsample.MAX);

    breakAfter(26, true, replacing);
    SmallTasks.assertPyramid(
        ZarrOracle.of(output), IMAGE, earlier.publicPlan().pyramids().getFirst());

    convert(replacing.with(Options.RESUME, true), store -> store);
    assertWhole();
  }

  @Test
  void twoConversionsToOneOutputExcludeEachOther() throws IOException {
    convert(
        SETTINGS,
        store -> {
          assertThatThrownBy(() -> convert(SETTINGS.with(Options.OVERWRITE, true), each -> each))
              .hasMessageContaining("Another conversion");
          return store;
        });
    assertWhole();
  }

  private void breakAfter(int writes, boolean tears, Settings settings) {
    AtomicInteger left = new AtomicInteger(writes);
    assertThatThrownBy(() -> convert(settings, store -> new FailingStore(store, left, tears)))
        .hasMessage("The disk has gone.");
  }

  private Progress convert(Settings settings, UnaryOperator<Store> wrapper) throws IOException {
    Source source = new MemorySource(IMAGE, Coords.zyx(1, 2, 2));
    plan = SmallTasks.plan(source, settings, driver, threads, 1000);
    Dataset dataset = SmallTasks.datasetOf(source).plusFiles(List.of(StoragePath.of(input)));
    JobRequest request = new JobRequest(Location.of(input), Location.of(output), settings);
    JobRunner runner =
        new JobRunner(
            new PreparedJob(request, SourceWatch.of(dataset), driver, plan, false),
            new JobControl());
    runner.write(wrapper);
    return runner.progress();
  }

  private void assertWhole() throws IOException {
    SmallTasks.assertPyramid(ZarrOracle.of(output), IMAGE, plan.publicPlan().pyramids().getFirst());
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .noneMatch(name -> name.matches("\\.ziggurat|.*\\.(partial|replaced)"));
    }
  }
}
