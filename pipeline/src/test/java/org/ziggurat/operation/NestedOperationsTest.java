package org.ziggurat.operation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.convert.input.Operations;
import org.ziggurat.format.ngff.write.NgffDriver;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Plan;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.Planner;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Voxels;

/** Operations nest in any order, and the plan counts the caches and the reading of all of them. */
class NestedOperationsTest {
  private static final Calibration CUBES = Calibration.micrometres(1, 1, 1);

  /** One step for each kind of source. Each fits the result of any other. */
  private static final List<String> STEPS =
      List.of(
          "--crop=z=1:,y=2:,x=1:",
          "--channels=1,0",
          "--channel-names=a",
          "--voxel-size=2,1,1",
          "--axes=tcxzy",
          "--axes=ctzyx",
          "--flip=zx",
          "--rotate=10,20,30",
          "--project=sum");

  @TempDir Path folder;

  static Stream<Arguments> pairs() {
    return STEPS.stream()
        .flatMap(first -> STEPS.stream().map(then -> Arguments.of(first, then)))
        // One plane has nothing left to crop along z.
        .filter(pair -> !List.of(pair.get()).equals(List.of(STEPS.getLast(), STEPS.getFirst())));
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void twoStepsGiveTheSameVoxelsNestedAsOneAfterTheOther(String first, String then) {
    Source stored =
        stored(
            Voxels.random(new Coords(2, 2, 6, 9, 11), VoxelType.UINT16, 1),
            new Coords(2, 1, 2, 4, 5));
    Source between = apply(stored, first);
    Block expected =
        Voxels.readAll(apply(Outputs.source(between.info(), Voxels.readAll(between)), then));

    Source nested = apply(between, then);
    SourceContract.check(nested, expected);
    ExecutionPlan plan =
        Planner.plan(Outputs.dataset(nested), Outputs.settings("--device=cpu"), NgffDriver.V05);
    Voxels.assertSame(Voxels.readAll(plan.parts().getFirst().source()), expected);
  }

  @Test
  void aCropBetweenTwoFlipsKeepsTheMirroredRegion() {
    Source stored =
        stored(
            Voxels.random(new Coords(1, 2, 12, 70, 90), VoxelType.UINT16, 1),
            Coords.zyx(1, 70, 90));
    Source nested = apply(stored, "--flip=x", "--crop=x=:30", "--channels=1", "--flip=x");

    Plan plan = Outputs.write(Outputs.dataset(nested), folder.resolve("out.zarr"));

    Voxels.assertSame(
        Outputs.read(folder.resolve("out.zarr")),
        Voxels.readAll(apply(stored, "--crop=x=60:", "--channels=1")));
    assertThat(plan.costs().memoryBytes()).isLessThanOrEqualTo(plan.costs().budgetBytes());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--rotate=30 --crop=y=5:",
        "--rotate=0,90,0 --crop=z=100:102",
        "--rotate=30 --axes=xyz",
        "--rotate=30 --rotate=0,90,0"
      })
  void theSourceIsReadNoMoreThanThePlanSays(String steps) {
    Source stored =
        stored(
            Voxels.zeros(Box.of(Coords.zyx(96, 384, 384)), VoxelType.UINT16),
            Coords.zyx(16, 64, 64));
    Settings settings =
        Outputs.settings("--chunks=16,64,64", "--levels=1", "--device=cpu", "--threads=1");
    Job job = new Job("cells", folder.resolve("out.zarr").toString(), settings);

    try (Conversion conversion =
        Conversion.prepare(job, Outputs.dataset(apply(stored, steps.split(" "))))) {
      Costs costs = conversion.plan().costs();
      Progress done = conversion.run();
      assertThat(done.sourceBytesRead()).isLessThanOrEqualTo(costs.sourceBytesToRead());
      assertThat(costs.sourceBytesToRead()).isLessThanOrEqualTo(stored.info().bytes() * 11 / 10);
      assertThat(done.peakMemoryBytes()).isLessThanOrEqualTo(costs.memoryBytes());
    }
  }

  @Test
  void theBufferThatSeparatesChannelsIsCounted() {
    Block voxels = Voxels.random(new Coords(2, 2, 1, 8, 8), VoxelType.UINT8, 1);
    Source chosen = apply(stored(voxels, new Coords(2, 1, 1, 8, 8)), "--channels=1");

    assertThat(chosen.layout().readerBytes()).isEqualTo(2 * 8 * 8);
  }

  private static Source stored(Block voxels, Coords block) {
    ImageInfo info = ImageInfo.of("cells", voxels.box().shape(), voxels.type());
    return new MemorySource(info.withCalibration(CUBES), voxels, block);
  }

  private static Source apply(Source input, String... steps) {
    Dataset result = Outputs.dataset(input);
    for (String step : steps) {
      result = Operations.apply(result, Settings.parse(List.of(step)));
    }
    return result.series().getFirst().image();
  }
}
