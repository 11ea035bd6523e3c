package org.ziggurat.operation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.convert.input.Operations;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Plan;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Voxels;

/** Operations nest in any order, and the plan counts the caches of all of them. */
class NestedOperationsTest {
  private final Block voxels = Voxels.random(new Coords(1, 2, 12, 70, 90), VoxelType.UINT16, 1);
  private final Source stored = new MemorySource(voxels, Coords.zyx(1, 70, 90));

  private static Dataset apply(Dataset input, String... steps) {
    Dataset result = input;
    for (String step : steps) {
      result = Operations.apply(result, Settings.parse(List.of(step)));
    }
    return result;
  }

  @Test
  void aCropBetweenTwoFlipsKeepsTheMirroredRegion(@TempDir Path folder) {
    Dataset nested =
        apply(Outputs.dataset(stored), "--flip=x", "--crop=x=:30", "--channels=1", "--flip=x");
    Plan plan = Outputs.write(nested, folder.resolve("out.zarr"));

    Dataset direct = apply(Outputs.dataset(stored), "--crop=x=60:", "--channels=1");
    Voxels.assertSame(
        Outputs.read(folder.resolve("out.zarr")),
        Voxels.readAll(direct.series().getFirst().image()));
    assertThat(plan.costs().memoryBytes()).isLessThanOrEqualTo(plan.costs().budgetBytes());
  }

  @Test
  void aTransformBelowACropGetsACacheFromThePlan(@TempDir Path folder) {
    Dataset nested = apply(Outputs.dataset(stored), "--rotate=30", "--crop=y=5:");
    Job job =
        new Job(
            "cells", folder.resolve("out.zarr").toString(), Outputs.settings("--chunks=4,16,16"));
    try (Conversion conversion = Conversion.prepare(job, nested)) {
      Costs costs = conversion.plan().costs();
      Progress done = conversion.run();
      assertThat(done.sourceBytesRead()).isLessThanOrEqualTo(costs.sourceBytesToRead() * 11 / 10);
      assertThat(done.peakMemoryBytes()).isLessThanOrEqualTo(costs.memoryBytes());
    }
  }
}
