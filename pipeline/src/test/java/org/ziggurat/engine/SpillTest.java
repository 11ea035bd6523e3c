package org.ziggurat.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.Ziggurat;
import org.ziggurat.convert.resume.FileJournal;
import org.ziggurat.convert.resume.ResumeKey;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.kernel.statistics.Checksum;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.planner.ChunkGrid;
import org.ziggurat.planner.Resources;
import org.ziggurat.planner.Spill;
import org.ziggurat.planner.StagePlan;
import org.ziggurat.planner.StagePlanner;
import org.ziggurat.progress.ChunkListener;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.settings.Downsample;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.FolderStore;
import org.ziggurat.storage.MeteredStore;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.testing.DiscardingSink;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.SmallTasks;
import org.ziggurat.testing.Voxels;

class SpillTest {
  private static final Coords TILE = Coords.zyx(8, 16, 16);
  private static final Block IMAGE =
      Voxels.random(new Coords(2, 2, 37, 150, 131), VoxelType.UINT16, 1);

  /** Built by the first test that needs it. */
  private static @Nullable Summary withoutSpill;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"1,1,150,131,1", "2,1,150,131,1", "1,11,50,47,1", "1,11,50,47,3", "2,3,70,131,2"})
  void eachBlockIsDecodedOnceAndEveryLevelIsAsWithoutASpill(
      int c, int z, int y, int x, int threads) {
    MemorySource source = new MemorySource(IMAGE, new Coords(1, c, z, y, x));
    List<StagePlan> stages = spilling(source, threads);
    Counters counters = counters(stages);
    assertSameLevels(build(source, stages, counters, Journal.NONE));
    assertThat(source.reads().values()).containsOnly(1);
    assertThat(counters.snapshot().scratchBytesWritten()).isGreaterThan(source.info().bytes());
    assertThat(stages.getFirst().spill().orElseThrow().bytes()).isLessThan(source.info().bytes());
    assertThat(folder.resolve("spill")).doesNotExist();
  }

  @Test
  void aBlockTooLargeToHoldIsDecodedOnceForEachBand() {
    MemorySource source = new MemorySource(IMAGE, new Coords(1, 2, 5, 70, 131));
    List<StagePlan> stages = spilling(source, 1);
    assertSameLevels(build(source, stages, counters(stages), Journal.NONE));
    assertThat(source.reads().values()).allMatch(count -> count <= 2);
  }

  @Test
  void aCropWhoseBlocksStartOutsideItSpillsExactly() {
    MemorySource stored = new MemorySource(IMAGE, IMAGE.box().shape());
    Layout layout = new Layout(Coords.zyx(11, 50, 47), new Coords(0, 0, -3, -49, -20), 1, 0);
    Source source = withLayout(stored, layout);
    List<StagePlan> stages = spilling(source, 2);
    assertSameLevels(build(source, stages, counters(stages), Journal.NONE));
  }

  @Test
  void aResumedRunDecodesOnlyWhatItsTasksNeed() throws IOException {
    MemorySource source = new MemorySource(IMAGE, Coords.zyx(1, 150, 131));
    List<StagePlan> stages = spilling(source, 1);
    ResumeKey key = new ResumeKey("0123456789abcdef", "", "0123456789abcdef");
    Path file = folder.resolve("journal");
    try (FileJournal journal = FileJournal.create(file, key, Inventory.EMPTY, List.of(), false);
        Store scratch = new FolderStore(folder, false)) {
      JobControl control = new JobControl();
      AtomicInteger chunks = new AtomicInteger();
      ChunkListener cancelsHalfWay =
          (_, _, _) -> {
            if (chunks.incrementAndGet() == 1100) {
              control.cancel();
            }
          };
      PyramidBuilder builder =
          new PyramidBuilder(
              new DiscardingSink(), scratch, journal, counters(stages), control, cancelsHalfWay);
      assertThatThrownBy(() -> builder.build(0, source, stages))
          .isInstanceOf(CancelledException.class);
    }
    assertThat(folder.resolve("spill")).doesNotExist();
    Files.writeString(folder.resolve("spill"), "what a killed run left");
    source.reads().clear();
    try (FileJournal journal =
        FileJournal.resume(file, _ -> key, false, StoragePath.of(folder)).orElseThrow()) {
      assertSameLevels(build(source, stages, counters(stages), journal));
    }
    assertThat(source.reads()).hasSizeBetween(1, 4 * 37 * 3 / 4);
  }

  @Test
  void aSpillThatLosesItsBytesIsAnError() {
    MemorySource source = new MemorySource(IMAGE, Coords.zyx(1, 150, 131));
    Spill spill = spilling(source, 1).getFirst().spill().orElseThrow();
    try (Store scratch = new FolderStore(folder, false);
        SpillFile neverWritten =
            new SpillFile(
                spill, Box.of(spill.window()).intersect(spill.stage().bounds()), scratch);
        Source.Reader reader = neverWritten.newReader(new ReadMeter())) {
      assertThatThrownBy(() -> reader.read(Voxels.zeros(Box.of(TILE), IMAGE.type())))
          .isInstanceOf(ZigguratException.class)
          .hasMessageContaining("changed on disk");
    }
  }

  @Test
  void thePlanStatesASpillAndMoreMemoryAvoidsIt() {
    ImageInfo info = ImageInfo.of("large", Coords.zyx(256, 2048, 2048), VoxelType.UINT16);
    Layout layout = Layout.of(Coords.zyx(120, 500, 500), 1 << 30, 180_000_000);
    Dataset dataset =
        SmallTasks.datasetOf(withLayout(new MemorySource(info, IMAGE, Coords.ONES), layout));
    Plan tight =
        Ziggurat.plan(dataset, Settings.parse(List.of("--memory=512m", "--chunks=32,256,256")));
    assertThat(tight.costs().sourceBytesToRead()).isEqualTo(1 << 30);
    assertThat(tight.costs().scratchBytes()).isGreaterThanOrEqualTo(info.bytes());
    assertThat(tight.costs().memoryBytes()).isLessThanOrEqualTo(512 << 20);
    assertThat(tight.notes()).anyMatch(note -> note.contains("scratch space"));
    Plan roomy =
        Ziggurat.plan(dataset, Settings.parse(List.of("--memory=8g", "--chunks=32,256,256")));
    assertThat(roomy.costs().scratchBytes()).isLessThan(info.bytes() / 10);
  }

  private static Source withLayout(Source source, Layout layout) {
    return new Source() {
      @Override
      public ImageInfo info() {
        return source.info();
      }

      @Override
      public Layout layout() {
        return layout;
      }

      @Override
      public Reader newReader(ReadMeter meter) {
        return source.newReader(meter);
      }
    };
  }

  private static List<StagePlan> plan(Source source, long budgetBytes, int threads) {
    List<Coords> steps = Collections.nCopies(3, Coords.zyx(2, 2, 2));
    List<Level> levels = ChunkGrid.unsharded(TILE).levels(source.info(), steps, Downsample.MEAN);
    Pyramid pyramid = new Pyramid(0, OptionalInt.empty(), source.info(), Downsample.MEAN, levels);
    Resources resources =
        new Resources(budgetBytes, threads, 0, 1, 1 << 12, Long.MAX_VALUE, Long.MAX_VALUE);
    return StagePlanner.plan(pyramid, source.layout(), resources).orElseThrow();
  }

  private static List<StagePlan> spilling(Source source, int threads) {
    List<StagePlan> stages = plan(source, 170_000, threads);
    assertThat(stages.getFirst().spill()).isPresent();
    assertThat(stages.getFirst().memoryBytes()).isLessThanOrEqualTo(170_000);
    return stages;
  }

  private static Counters counters(List<StagePlan> stages) {
    return new Counters(
        List.of(stages.getFirst().stage().pyramid()),
        new Costs(1, 1, 1, 1, 1, 1, 1, 1, 1),
        new JobControl());
  }

  private Summary build(Source source, List<StagePlan> stages, Counters counters, Journal journal) {
    try (Store scratch = new MeteredStore(new FolderStore(folder, false), counters.scratch())) {
      return new PyramidBuilder(
              new DiscardingSink(), scratch, journal, counters, new JobControl(), (_, _, _) -> {})
          .build(0, source, stages);
    }
  }

  private void assertSameLevels(Summary summary) {
    if (withoutSpill == null) {
      Source source = new MemorySource(IMAGE, TILE);
      List<StagePlan> direct = plan(source, 1 << 26, 1);
      assertThat(direct.getFirst().spill()).isEmpty();
      withoutSpill = build(source, direct, counters(direct), Journal.NONE);
    }
    for (int level = 0; level < 4; level++) {
      assertThat(summary.checksum(level))
          .isEqualTo(withoutSpill.checksum(level))
          .isNotEqualTo(Checksum.EMPTY);
    }
  }
}
