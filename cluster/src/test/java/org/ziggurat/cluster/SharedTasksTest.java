package org.ziggurat.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Verification;
import org.ziggurat.Ziggurat;
import org.ziggurat.engine.TaskBatch;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.progress.LevelProgress;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Specimens;
import org.ziggurat.testing.Voxels;

/** Executors write the same output as one machine does. */
class SharedTasksTest {
  @TempDir static Path inputs;
  private static Path small;

  @TempDir Path folder;

  @BeforeAll
  static void writeInput() {
    small = Images.write(inputs.resolve("small.zarr"), VoxelType.UINT8, List.of(Images.SMALL));
  }

  private Progress assertSameAsLocal(ExecutorPool pool, Path input, String... options)
      throws IOException {
    Settings settings = Settings.parse(List.of(options)).with(Options.NO_SYNC, true);
    Path local = folder.resolve("local/out");
    Path shared = folder.resolve("shared/out");
    Progress expected = Ziggurat.convert(new Job(input.toString(), local.toString(), settings));
    Progress actual;
    try (Conversion conversion =
        ClusterJobs.prepare(new Job(input.toString(), shared.toString(), settings), pool)) {
      assertThat(conversion.plan().costs().tasks()).isGreaterThan(1);
      actual = conversion.run();
    }
    Images.assertSameOutput(shared, local);
    assertThat(actual.fraction()).isEqualTo(1);
    assertThat(actual.levels())
        .extracting(LevelProgress::chunksDone)
        .isEqualTo(expected.levels().stream().map(LevelProgress::chunks).toList());
    return actual;
  }

  @ParameterizedTest
  @CsvSource({
    "ome-zarr-0.5, blosc-zstd",
    "ome-zarr-0.4, blosc-lz4",
    "n5, zstd",
    "bdv-n5, gzip:1",
    "tiff-slices, gzip:1",
    "spatialdata, blosc-zstd"
  })
  void twoAttemptsAtEveryBatchGiveOneResultAndOneCount(String format, String codec)
      throws IOException {
    Path input =
        format.equals("spatialdata")
            ? Images.write(
                folder.resolve("in.zarr"),
                VoxelType.UINT8,
                List.of(Coords.zyx(4, 600, 600), Coords.zyx(3, 99, 80)))
            : small;
    Progress result =
        assertSameAsLocal(
            FakeExecutorPool.SPECULATING, input, "--format=" + format, "--compression=" + codec);
    assertThat(result.sourceBytesRead()).isBetween(1L, result.sourceBytes() * 102 / 100);
  }

  @Test
  void labelsKeepTheirPlace() throws IOException {
    assertSameAsLocal(FakeExecutorPool.PLAIN, small, "--labels=nuclei=" + small, "--crop=t=0:1");
  }

  @Test
  void measuredTablesAreThoseOfOneMachine() throws IOException {
    Coords shape = new Coords(1, 2, 3, 40, 50);
    Path input = folder.resolve("in.zarr");
    Outputs.write(
        Specimens.dataset(
            Specimens.series(
                Voxels.random(shape, VoxelType.UINT16, 1),
                Specimens.mask(shape, VoxelType.UINT16, 1, 2))),
        input);
    assertSameAsLocal(FakeExecutorPool.SPECULATING, input, "--measure", "--chunks=2,16,16");
    assertThat(Outputs.snapshot(folder.resolve("shared/out/tables")))
        .containsKey("cells/X/c/0/0")
        .isEqualTo(Outputs.snapshot(folder.resolve("local/out/tables")));
  }

  @Test
  void executorsAreToldTheWholePathOfAMask() throws IOException {
    Path relative = Path.of("").toAbsolutePath().relativize(small);
    ExecutorPool pool =
        new FakeExecutorPool(
            (job, batch) -> {
              assertThat(job.arguments()).contains("--labels=a=" + relative.toAbsolutePath());
              return FakeExecutorPool.attempt(job, batch);
            });
    assertSameAsLocal(pool, small, "--labels=a=" + relative, "--crop=t=0:1");
  }

  @Test
  void severalSeriesShareARound() throws IOException {
    Path input =
        Images.write(
            folder.resolve("in.zarr"),
            VoxelType.FLOAT32,
            List.of(Coords.zyx(1, 1500, 40), Coords.zyx(5, 9, 9), Coords.zyx(2, 70, 3)));
    assertSameAsLocal(FakeExecutorPool.PLAIN, input, "--series=0,2");
  }

  @Test
  void transformsRunSideBySide() throws IOException {
    assertSameAsLocal(
        FakeExecutorPool.SPECULATING,
        small,
        "--rotate=30",
        "--interpolation=nearest",
        "--crop=t=0:2",
        "--device=cpu");
  }

  @Test
  void tasksThatShareASpillStayTogetherAndDecodeOnce() throws IOException {
    Path input =
        Images.write(
            folder.resolve("in.zarr"),
            VoxelType.UINT8,
            List.of(new Coords(2, 1, 32, 1024, 1024)),
            "--chunks=1,1024,1024");
    List<TaskBatch> batches = new ArrayList<>();
    ExecutorPool pool =
        new FakeExecutorPool(
            (job, batch) -> {
              batches.add(batch);
              return FakeExecutorPool.attempt(job, batch);
            });
    Progress result =
        assertSameAsLocal(
            pool, input, "--chunks=32,128,128", "--levels=1", "--shards=none", "--memory=12m");
    assertThat(batches).hasSize(2).allMatch(batch -> batch.numbers().size() == 2);
    assertThat(result.scratchBytesWritten()).isGreaterThanOrEqualTo(64L << 20);
    assertThat(result.sourceBlocksRead()).isEqualTo(64);
  }

  @Test
  void overwritingKeepsTheOldOutputUntilTheNewIsWhole() throws IOException {
    Path output = folder.resolve("out.zarr");
    CommandResult.convert(FakeExecutorPool.PLAIN, small, output, "--levels=1").assertDone();
    List<String> before = Images.files(output);
    CommandResult.convert(FakeExecutorPool.UNUSED, small, output).assertFailed(1, "--overwrite");
    ExecutorPool watching =
        new FakeExecutorPool(
            (job, batch) -> {
              FakeExecutorPool.Done done = FakeExecutorPool.attempt(job, batch);
              assertThat(output.resolve("1")).doesNotExist();
              return done;
            });
    CommandResult.convert(watching, small, output, "--overwrite").assertDone();
    assertThat(Images.files(output)).hasSizeGreaterThan(before.size());
    try (Verification check =
        Verification.againstSource(small.toString(), output.toString(), Settings.DEFAULTS)) {
      check.run();
    }
  }
}
