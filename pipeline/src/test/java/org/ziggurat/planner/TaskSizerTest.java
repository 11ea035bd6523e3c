package org.ziggurat.planner;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.convert.OutputFormats;
import org.ziggurat.engine.Counters;
import org.ziggurat.engine.Journal;
import org.ziggurat.engine.PyramidBuilder;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Downsample;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.DiscardingSink;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.MemoryStore;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Voxels;

class TaskSizerTest {
  private record MetadataOnly(ImageInfo info, Layout layout) implements Source {
    @Override
    public Reader newReader(ReadMeter meter) {
      throw new AssertionError("Planning reads no pixels");
    }
  }

  private static Source slide(long height, long width, long tileHeight, long tileWidth) {
    ImageInfo info =
        ImageInfo.of("slide", new Coords(1, 3, 1, height, width), VoxelType.UINT8)
            .withKind(ImageInfo.Kind.RGB);
    return new MetadataOnly(
        info, Layout.of(new Coords(1, 3, 1, tileHeight, tileWidth), info.bytes(), 0));
  }

  private static ExecutionPlan plan(Source source, boolean resumesVersion1, String options) {
    Settings settings = Settings.parse(List.of((options + " --memory=2g").split(" ", -1)));
    return Planner.plan(
        Outputs.dataset(source),
        settings,
        OutputFormats.driverFor(settings),
        false,
        resumesVersion1);
  }

  private static Stage firstStage(ExecutionPlan plan) {
    return plan.parts().getFirst().stages().getFirst().stage();
  }

  @ParameterizedTest
  @CsvSource({
    "20480, 30720, 512, 512, --format=ome-zarr-0.5, 256, 1",
    "20480, 30720, 240, 240, --format=ome-zarr-0.5, 256, 1.06",
    "32914, 46000, 240, 240, --format=ome-tiff, 362, 1.06",
    "32914, 46000, 240, 240, --format=hdf5, 362, 1.06",
    "32914, 46000, 240, 240, --format=n5, 362, 1.06",
    "32914, 46000, 16, 46000, --format=ome-zarr-0.5, 512, 1",
    "32914, 46000, 256, 256, '--format=ome-zarr-0.5 --shards=1,8192,8192', 362, 1",
    "8000, 9000, 256, 256, --format=ome-zarr-0.4 --compression=bzip2, 32, 1"
  })
  void aTaskIsATwelfthOrAFewSecondsOfWork(
      long height,
      long width,
      long tileHeight,
      long tileWidth,
      String options,
      long mebibytes,
      double rereading) {
    ExecutionPlan plan = plan(slide(height, width, tileHeight, tileWidth), false, options);

    assertThat(firstStage(plan).taskBytes()).isLessThanOrEqualTo(mebibytes << 20);
    assertThat(plan.parts().getFirst().readFactor()).isLessThanOrEqualTo(rereading);
    assertThat(plan.publicPlan().notes()).noneMatch(note -> note.contains("done again"));
  }

  @Test
  void thePlanSaysWhenAStopWouldLoseMore() {
    ExecutionPlan plan = plan(slide(20480, 30720, 512, 512), false, "--format=tiff-slices");

    assertThat(plan.publicPlan().notes()).anyMatch(note -> note.contains("up to 100% of it"));
  }

  @Test
  void aJournalOfVersion1KeepsItsTasksAndShards() {
    ExecutionPlan plan = plan(slide(20480, 30720, 512, 512), true, "--format=ome-zarr-0.5");

    assertThat(firstStage(plan).task()).isEqualTo(new Coords(1, 3, 1, 16384, 16384));
    assertThat(firstStage(plan).end()).isEqualTo(3);
  }

  /** Tasks that cut blocks each meet them differently, and the tightest budget must suit all. */
  @ParameterizedTest
  @ValueSource(ints = {3, 5, 7})
  void tasksThatCutBlocksBuildTheSamePyramid(int side) {
    Block image = Voxels.random(Coords.zyx(1, 410, 395), VoxelType.UINT8, side);
    MemorySource source = new MemorySource(image, Coords.zyx(1, side, side + 4));
    List<Coords> steps = Collections.nCopies(4, Coords.zyx(1, 2, 2));
    List<Level> levels =
        ChunkGrid.unsharded(Coords.zyx(1, 32, 32)).levels(source.info(), steps, Downsample.MEAN);
    Pyramid pyramid = new Pyramid(0, OptionalInt.empty(), source.info(), Downsample.MEAN, levels);
    List<Summary> summaries = new ArrayList<>();
    for (long most : new long[] {Long.MAX_VALUE, 200 * 200}) {
      Resources resources = new Resources(1 << 20, 2, 0, 1, 1 << 20, most, 0);
      List<StagePlan> stages = StagePlanner.plan(pyramid, source.layout(), resources).orElseThrow();
      StagePlan first = stages.getFirst();
      ReadPlan tightest =
          ReadPlan.dryRun(first.stage(), first.readPlan().order(), Long.MAX_VALUE).orElseThrow();
      List<StagePlan> tight = new ArrayList<>(stages);
      tight.set(0, new StagePlan(tightest, 2, first.threadBytes()));
      JobControl control = new JobControl();
      Counters counters =
          new Counters(List.of(pyramid), new Costs(1, 1, 1, 1, 1, 1, 1, 1, 1), control);

      assertThat(first.stage().taskBytes()).isLessThanOrEqualTo(most);
      assertThat(tightest.readFactor() > 1).isEqualTo(most < Long.MAX_VALUE);
      summaries.add(
          new PyramidBuilder(
                  new DiscardingSink(),
                  new MemoryStore(),
                  Journal.NONE,
                  counters,
                  control,
                  (_, _, _) -> {})
              .build(0, source, tight));
    }
    assertThat(Receipt.Image.of(pyramid, summaries.getLast()))
        .isEqualTo(Receipt.Image.of(pyramid, summaries.getFirst()));
  }
}
