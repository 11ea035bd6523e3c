package org.ziggurat.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.ClusterAccess;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.convert.PlanFingerprint;
import org.ziggurat.engine.CounterSnapshot;
import org.ziggurat.engine.IntermediateLevel;
import org.ziggurat.engine.TaskBatch;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.Stage;
import org.ziggurat.settings.Options;
import org.ziggurat.storage.Folders;

class ResumeTest {
  @TempDir Path folder;

  @Test
  void aJobMovesBetweenAClusterAndOneMachineAndEitherFinishesIt() throws IOException {
    Path output = folder.resolve("out.zarr");
    assertThat(runOnCluster(output, 2)).containsExactly(batch(0, 3), batch(0, 2));

    Job job =
        Job.of(TwoStageImage.INPUT, output).with(Options.THREADS, 1).with(Options.RESUME, true);
    try (Conversion local = Conversion.prepare(job)) {
      // One thread has finished the first task when it gets to this edge.
      local.onChunk(
          (_, _, box) -> {
            if (box.min().y() >= 1024) {
              local.cancel();
            }
          });
      assertThatThrownBy(local::run).isInstanceOf(CancelledException.class);
    }
    assertThat(runOnCluster(output, 1)).containsExactly(batch(0, 1));
    assertThat(output.resolve("zarr.json")).doesNotExist();

    Path copy = folder.resolve("copy.zarr");
    for (String name : Images.files(output)) {
      Files.createDirectories(copy.resolve(name).getParent());
      Files.copy(output.resolve(name), copy.resolve(name));
    }
    assertThat(Ziggurat.convert(job).sourceBytesRead()).isZero();
    Images.assertSameOutput(output, TwoStageImage.EXPECTED);
    assertThat(runOnCluster(copy, 1)).containsExactly(batch(1, 0));
    Images.assertSameOutput(copy, TwoStageImage.EXPECTED);
    assertThat(
            CommandResult.convert(FakeExecutorPool.UNUSED, TwoStageImage.INPUT, copy, "--resume")
                .assertDone()
                .out())
        .contains("already complete");
  }

  @Test
  void anExecutorPlansForAJournalOfVersion1ThatIsGoneByTheTimeItVerifies() throws IOException {
    Path input = Files.createDirectory(folder.resolve("stack.zarr"));
    Files.writeString(
        input.resolve(".zarray"),
        """
        {"zarr_format": 2, "shape": [256, 2048, 2048], "chunks": [128, 256, 256], "dtype": "<u2",
         "compressor": null, "filters": null, "fill_value": 0, "order": "C"}
        """);
    Path work = Files.createDirectories(folder.resolve("out.zarr").resolve(Folders.WORK));
    Job job = Job.of(input, work.getParent()).with(Options.RESUME, true);
    Files.writeString(work.resolve("journal"), "ziggurat journal 1\n");
    PlanFingerprint drivers = fingerprint(job);
    Folders.delete(work);
    assertThat(fingerprint(job).plan()).isNotEqualTo(drivers.plan());

    try (OpenJob.Loan loan = OpenJob.borrow(ExecutorJob.of(job, drivers, "token", 0))) {
      assertThat(PlanFingerprint.of(loan.prepared()).plan()).isEqualTo(drivers.plan());
    }
  }

  private static PlanFingerprint fingerprint(Job job) {
    try (Conversion conversion = Conversion.prepare(job)) {
      return PlanFingerprint.of(ClusterAccess.runnerOf(conversion).job());
    }
  }

  private static TaskBatch batch(int stage, long task) {
    return new TaskBatch(0, stage, List.of(task));
  }

  /** The batches that a cluster does, if it is lost after so many. */
  private static List<TaskBatch> runOnCluster(Path output, int most) {
    List<TaskBatch> done = new ArrayList<>();
    ExecutorPool pool =
        new FakeExecutorPool(
            (job, batch) -> {
              if (done.size() == most) {
                throw new ZigguratException("The cluster is gone.");
              }
              done.add(batch);
              return FakeExecutorPool.attempt(job, batch);
            });
    CommandResult.convert(pool, TwoStageImage.INPUT, output, "--resume");
    return done;
  }

  @Test
  void aHundredTerabytesMakeFewEnoughBatchesAndResume() throws IOException {
    Path input = Files.createDirectory(folder.resolve("huge.zarr"));
    // Sharded, since each run looks up every file that the source could have.
    Files.writeString(
        input.resolve("zarr.json"),
        """
        {"zarr_format": 3, "node_type": "array", "shape": [20000, 50000, 50000], "data_type": "uint16",
         "chunk_grid": {"name": "regular", "configuration": {"chunk_shape": [2048, 2048, 2048]}},
         "chunk_key_encoding": {"name": "default"}, "fill_value": 0,
         "codecs": [{"name": "sharding_indexed", "configuration": {"chunk_shape": [128, 128, 128],
           "codecs": [{"name": "bytes", "configuration": {"endian": "little"}}],
           "index_codecs": [{"name": "bytes", "configuration": {"endian": "little"}}]}}]}
        """);
    Path output = folder.resolve("out.zarr");
    List<TaskBatch> sent = new ArrayList<>();
    ExecutorPool counting =
        new FakeExecutorPool(
            (_, batch) -> {
              if (batch.stage() > 1) {
                throw new ZigguratException("That will do.");
              }
              if (batch.stage() == 0) {
                sent.add(batch);
              }
              Summary empty = new Summary();
              return new FakeExecutorPool.Done(
                  BatchResult.pack(
                      batch,
                      batch.numbers().stream().collect(Collectors.toMap(n -> n, _ -> empty))),
                  CounterSnapshot.ZERO);
            });
    for (int run = 0; run < 2; run++) {
      CommandResult.convert(counting, input, output, "--resume", "--no-sync", "--ignore-free-space")
          .assertFailed(1, "will do");
      fakeSecondStageResidues(input, output);
    }
    assertThat(sent.size())
        .isBetween(BatchDispatcher.USUAL_MOST_BATCHES / 2, BatchDispatcher.USUAL_MOST_BATCHES);
    assertThat(
            sent.stream()
                .flatMap(batch -> batch.numbers().stream())
                .mapToLong(n -> n)
                .sorted()
                .toArray())
        .isEqualTo(LongStream.range(0, 157 * 49 * 49).toArray());
  }

  /** A resumed run repeats the tasks whose residues it needs and cannot find. */
  private static void fakeSecondStageResidues(Path input, Path output) throws IOException {
    try (Conversion conversion = Conversion.prepare(Job.of(input, output))) {
      ExecutionPlan plan = ClusterAccess.runnerOf(conversion).job().plan();
      Stage stage = plan.parts().getFirst().stages().get(1).stage();
      for (long task = 0; task < stage.taskCount(); task++) {
        for (String key : IntermediateLevel.keysOf(0, stage, task)) {
          Path residue = output.resolve(Folders.WORK).resolve(key);
          Files.createDirectories(residue.getParent());
          Files.writeString(residue, "voxels");
        }
      }
    }
  }
}
