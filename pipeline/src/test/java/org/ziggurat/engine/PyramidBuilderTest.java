package org.ziggurat.engine;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.convert.input.Operations;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.Sink;
import org.ziggurat.format.ngff.write.NgffDriver;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.kernel.statistics.Checksum;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.LevelProgress;
import org.ziggurat.progress.Progress;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.settings.Crop;
import org.ziggurat.settings.Downsample;
import org.ziggurat.settings.DownsampleAxes;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.settings.Shards;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.MemoryStore;
import org.ziggurat.testing.NaivePyramid;
import org.ziggurat.testing.SmallTasks;
import org.ziggurat.testing.Voxels;
import org.ziggurat.testing.ZarrOracle;

class PyramidBuilderTest {
  private static final long PLENTY = 100_000;

  /** The naive levels of {@link #largeImage}, which depend only on the axes that are halved. */
  private static final Map<DownsampleAxes, List<Block>> LARGE_LEVELS =
      new EnumMap<>(DownsampleAxes.class);

  private record Result(
      MemoryStore output, MemoryStore scratch, Progress progress, Summary summary) {}

  @Property(tries = 400, seed = "1", shrinking = ShrinkingMode.OFF)
  void anyPlanGivesTheNaivePyramidWithinItsBudget(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    VoxelType type = pick(random, VoxelType.values());
    Coords whole = upTo(random, new Coords(2, 3, 14, 40, 70));
    Block uncropped = NaivePyramid.awkwardImage(whole, type, random);
    Coords block =
        pick(
            random,
            whole.with(Axis.T, 1).with(Axis.Z, 1),
            Coords.zyx(1, 1, whole.x()),
            upTo(random, new Coords(2, 3, 7, 17, 23)));
    Coords chunk = upTo(random, Coords.zyx(6, 9, 20)).plus(new Coords(0, 0, 0, 1, 1));
    Box box =
        random.nextInt(4) > 0
            ? Box.of(whole)
            : new Box(upTo(random, whole).minus(Coords.ONES).with(Axis.C, 0), whole);
    Settings crop = Settings.DEFAULTS.with(Options.CROP, new Crop(box));
    Source source =
        Operations.apply(SmallTasks.datasetOf(new MemorySource(uncropped, block)), crop)
            .series()
            .getFirst()
            .image();
    NgffDriver driver = pick(random, NgffDriver.V04, NgffDriver.V05, NgffDriver.V05);
    Settings settings =
        Settings.DEFAULTS
            .with(Options.CHUNKS, chunk)
            .withText(
                Options.COMPRESSION,
                pick(random, "none", "blosc-lz4", "blosc-zstd", "zstd:1", "gzip:1"))
            .with(Options.DOWNSAMPLE, pick(random, Downsample.values()))
            .with(Options.DOWNSAMPLE_AXES, pick(random, DownsampleAxes.values()));
    if (driver == NgffDriver.V05 && random.nextBoolean()) {
      settings =
          settings.with(
              Options.SHARDS,
              pick(random, Shards.NONE, Shards.of(chunk.times(upTo(random, Coords.zyx(3, 3, 3))))));
    }
    if (random.nextBoolean()) {
      settings = settings.with(Options.LEVELS, random.nextInt(1, type.isFloat() ? 6 : 9));
    }
    ExecutionPlan plan =
        SmallTasks.plan(
            source,
            settings,
            driver,
            pick(random, 1, 2, 3, 5, 8, 13),
            pick(random, 1L, 2L, 5L, PLENTY));

    Result result = run(plan, driver);

    Block image = Voxels.crop(uncropped, box).translate(Coords.ZEROS.minus(box.min()));
    SmallTasks.assertPyramid(
        new ZarrOracle(result.output.values::get), image, plan.publicPlan().pyramids().getFirst());
    Costs costs = plan.publicPlan().costs();
    assertThat(result.progress.peakMemoryBytes())
        .isPositive()
        .isLessThanOrEqualTo(costs.memoryBytes());
    assertThat(costs.memoryBytes()).isLessThanOrEqualTo(costs.budgetBytes());
    assertThat(result.progress.memoryBytes()).isZero();
    assertThat(result.progress.fraction()).isEqualTo(1);
    assertThat(result.scratch.values).isEmpty();
    double[] values =
        LongStream.range(0, image.box().volume())
            .filter(i -> image.box().shape().positionOf(i).c() == 0)
            .mapToDouble(i -> type.getDouble(image.voxels(), i))
            .toArray();
    assertThat(result.summary.window(source.info(), 0).min())
        .isEqualTo(Arrays.stream(values).min().orElseThrow());
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1, 1, 250", "6, 1, 1, 250", // Rows.
    "1, 1, 7, 250", "6, 1, 7, 250", // Strips that straddle the chunks.
    "1, 1, 200, 250", "6, 1, 200, 250", // Whole planes.
    "1, 1, 16, 16", "6, 1, 16, 16", // Tiles that line up.
    "1, 3, 21, 30", "6, 3, 21, 30" // Bricks that do not.
  })
  void eachBlockIsReadOnceEachChunkIsWrittenOnceAndNoOutputIsReadBack(
      int levels, int depth, int height, int width) {
    Coords shape = new Coords(1, 2, 20, 200, 250);
    Coords block = Coords.zyx(depth, height, width);
    MemorySource source = new MemorySource(Voxels.random(shape, VoxelType.UINT16, 1), block);
    Settings settings =
        Settings.DEFAULTS.with(Options.CHUNKS, Coords.zyx(4, 16, 16)).with(Options.LEVELS, levels);
    ExecutionPlan plan = SmallTasks.plan(source, settings, NgffDriver.V04, 4, PLENTY);

    Result result = run(plan, NgffDriver.V04);

    assertThat(source.reads()).hasSize((int) shape.ceilDiv(block).volume());
    assertThat(source.reads().values()).containsOnly(1);
    assertThat(result.output.writes.values()).containsOnly(1);
    assertThat(result.output.reads).isEmpty();
    assertThat(result.progress.sourceBlocksRead()).isEqualTo(source.reads().size());
    assertThat(result.progress.sourceBytesRead()).isEqualTo(source.info().bytes());
    assertThat(result.progress.levels()).hasSize(levels);
    for (LevelProgress level : result.progress.levels()) {
      List<String> keys =
          result.output.values.keySet().stream()
              .filter(key -> key.startsWith(level.level() + "/0/"))
              .toList();
      assertThat(level.chunksWritten()).isEqualTo(level.chunks()).isEqualTo(keys.size());
      assertThat(level.bytesWritten())
          .isEqualTo(keys.stream().mapToLong(key -> result.output.values.get(key).length).sum());
    }
  }

  /** Each chunk here is several slabs of a {@link SlabScanner}, and the image ends inside one. */
  @ParameterizedTest
  @CsvSource({
    "blosc-lz4, XYZ, 6, 200, 300", // Slabs are pairs of planes, and the codec's blocks are not.
    "blosc-zstd, XYZ, 5, 199, 301", // A tile is eight chunks.
    "none, XYZ, 4, 400, 400", // Two planes are more than a slab.
    "blosc-zstd, XY, 3, 500, 330", // Slabs are bands of rows.
    "gzip:1, XY, 1, 420, 600"
  })
  void largeChunksGiveTheNaivePyramidWithItsRangeAndChecksums(
      String compression, DownsampleAxes axes, int depth, int height, int width) {
    Block image = largeImage();
    Settings settings =
        Settings.DEFAULTS
            .with(Options.CHUNKS, Coords.zyx(depth, height, width))
            .withText(Options.COMPRESSION, compression)
            .with(Options.DOWNSAMPLE_AXES, axes)
            .with(Options.LEVELS, 5);
    MemorySource source = new MemorySource(image, Coords.zyx(1, 1, 707));
    ExecutionPlan plan = SmallTasks.plan(source, settings, NgffDriver.V05, 2, PLENTY);

    Result result = run(plan, NgffDriver.V05);

    Pyramid pyramid = plan.publicPlan().pyramids().getFirst();
    List<Block> levels =
        LARGE_LEVELS.computeIfAbsent(axes, _ -> NaivePyramid.levels(image, pyramid));
    assertThat(pyramid.levels()).hasSameSizeAs(levels);
    SmallTasks.assertLevels(new ZarrOracle(result.output.values::get), levels);
    assertThat(result.summary.window(source.info(), 0).min()).isEqualTo(-1);
    assertThat(result.summary.checksum(0))
        .isEqualTo(checksumOf(image, pyramid.levels().getFirst().chunk()));
  }

  private static Block largeImage() {
    Block image = Voxels.zeros(Box.of(Coords.zyx(9, 613, 707)), VoxelType.FLOAT32);
    for (long i = 0; i < image.box().volume(); i++) {
      image.voxels().setAtIndex(JAVA_FLOAT, i, (float) (i * 7919 % 65_521));
    }
    image.voxels().setAtIndex(JAVA_FLOAT, image.box().volume() - 1, -1f);
    image.clear(Box.of(Coords.zyx(6, 500, 600))); // Some chunks are background.
    return image;
  }

  private static Checksum checksumOf(Block image, Coords chunkShape) {
    Box grid = image.box().cells(chunkShape);
    Checksum checksum = Checksum.EMPTY;
    for (Coords index : grid.positions()) {
      Block chunk = Voxels.zeros(Box.cell(index, chunkShape), image.type());
      chunk.copyFrom(image);
      if (chunk.voxels().mismatch(Voxels.zeros(chunk.box(), image.type()).voxels()) >= 0) {
        checksum = checksum.plus(Checksum.ofChunk(grid.shape().indexOf(index), chunk.voxels()));
      }
    }
    return checksum;
  }

  @Test
  void aBudgetTooSmallToReadOnceReadsWhatThePlanSays() {
    MemorySource source =
        new MemorySource(
            Voxels.random(Coords.zyx(32, 128, 128), VoxelType.UINT8, 1), Coords.zyx(1, 128, 128));
    Settings settings = Settings.DEFAULTS.with(Options.CHUNKS, Coords.zyx(16, 32, 32));
    ExecutionPlan plan = SmallTasks.plan(source, settings, NgffDriver.V05, 2, 3);

    Progress progress = run(plan, NgffDriver.V05).progress;

    assertThat(progress.sourceBytesRead())
        .isGreaterThan(source.info().bytes())
        .isEqualTo(plan.publicPlan().costs().sourceBytesToRead());
  }

  @Test
  void backgroundIsNotStoredButNegativeZeroIs() {
    Block image = Voxels.zeros(Box.of(Coords.zyx(1, 8, 16)), VoxelType.FLOAT32);
    VoxelType.FLOAT32.setBits(image.voxels(), 15, Float.floatToIntBits(-0f));
    Settings settings =
        Settings.DEFAULTS.with(Options.CHUNKS, Coords.zyx(1, 8, 8)).with(Options.LEVELS, 1);

    Result result =
        run(
            SmallTasks.plan(
                new MemorySource(image, Coords.ONES), settings, NgffDriver.V04, 1, PLENTY),
            NgffDriver.V04);

    assertThat(result.output.values).containsKey("0/0/0/0/0/1").doesNotContainKey("0/0/0/0/0/0");
  }

  private static Result run(ExecutionPlan plan, OutputDriver driver) {
    MemoryStore output = new MemoryStore();
    MemoryStore scratch = new MemoryStore();
    JobControl control = new JobControl();
    Counters counters =
        new Counters(plan.publicPlan().pyramids(), plan.publicPlan().costs(), control);
    ExecutionPlan.Part part = plan.parts().getFirst();
    Sink sink = driver.newSink(plan.publicPlan(), SmallTasks.datasetOf(part.source()), output);
    Summary summary =
        new PyramidBuilder(sink, scratch, Journal.NONE, counters, control, (_, _, _) -> {})
            .build(0, part.source(), part.stages());
    Receipt receipt = new Receipt(Receipt.VERSION, "", 0, "", List.of(), List.of(), List.of());
    sink.finish(List.of(summary), new ReceiptDraft(Inventory.EMPTY).describing(receipt));
    return new Result(output, scratch, counters.snapshot(), summary);
  }

  @SafeVarargs
  private static <T> T pick(SplittableRandom random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static Coords upTo(SplittableRandom random, Coords most) {
    return Coords.of(axis -> random.nextLong(most.get(axis)) + 1);
  }
}
