package org.ziggurat.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorMetricsUpdate;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.scheduler.TaskInfo;
import org.apache.spark.scheduler.TaskLocality;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.engine.CounterSnapshot;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.FaultyProxy;
import org.ziggurat.testing.S3Server;
import org.ziggurat.util.json.Json;
import scala.Tuple4;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** A driver in this process, and executors in others, which are sent the real jar. */
@Timeout(300)
@Tag("slow")
class SparkTest {
  private static SparkExecutorPool pool;

  @TempDir Path folder;

  @BeforeAll
  static void startSpark() throws IOException {
    SparkConf conf = LocalSpark.conf();
    S3Server.ENVIRONMENT.forEach(conf::setExecutorEnv);
    pool =
        new SparkExecutorPool(
            conf.set("spark.jars", LocalSpark.JAR)
                .set("spark.log.level", "OFF")
                .set("spark.executor.heartbeatInterval", "200ms"));
    pool.context();
  }

  @AfterAll
  static void stopSpark() {
    pool.close();
  }

  /** Kills the executor that has the large task, once that has written something. */
  private static final class Killer extends SparkListener implements AutoCloseable {
    private final List<String> failures = new CopyOnWriteArrayList<>();
    private final CompletableFuture<String> victim = new CompletableFuture<>();
    private final CompletableFuture<Void> killing;

    Killer(BooleanSupplier isMidway) {
      pool.context().sc().addSparkListener(this);
      killing =
          victim.thenAcceptAsync(
              id -> {
                ProcessHandle executor = executor(id);
                while (!isMidway.getAsBoolean() && executor.isAlive()) {
                  LockSupport.parkNanos(2_000_000);
                }
                executor.destroyForcibly();
              });
    }

    private static ProcessHandle executor(String id) {
      return ProcessHandle.current()
          .descendants()
          .filter(
              each -> each.info().commandLine().orElse("").contains("--executor-id " + id + " "))
          .findFirst()
          .orElseThrow();
    }

    @Override
    public void onTaskStart(SparkListenerTaskStart start) {
      if (start.taskInfo().partitionId() == 0) {
        victim.complete(start.taskInfo().executorId());
      }
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd end) {
      if (!end.taskInfo().successful()) {
        failures.add(end.reason().toString());
      }
    }

    @Override
    public void close() {
      pool.context().sc().removeSparkListener(this);
      killing.getNow(null);
      assertThat(failures).anyMatch(reason -> reason.contains("ExecutorLostFailure"));
    }
  }

  @Test
  void anExecutorThatIsKilledMidwayCostsOnlyARetry() throws IOException {
    Path output = folder.resolve("out.zarr");
    Path report = folder.resolve("report.json");
    // This folder is made as the first task begins its shard.
    try (Killer _ = new Killer(() -> Files.exists(output.resolve("0/c/0/0/0/0")))) {
      CommandResult.convert(pool, TwoStageImage.INPUT, output, "--report", report).assertDone();
    }
    Images.assertSameOutput(output, TwoStageImage.EXPECTED);
    TwoStageImage.assertCountedOnce(report);
  }

  @Test
  void s3TakesTheSameVoxelsThroughFailedRequestsAndAKilledExecutor() throws IOException {
    S3Server server = S3Server.newFolder();
    Path report = folder.resolve("report.json");
    try (FaultyProxy proxy = new FaultyProxy(server.endpoint()).failingOneIn(10);
        Killer _ =
            new Killer(
                () ->
                    proxy.requests().stream()
                        .anyMatch(each -> each.matches(".*/0/c(/0){5}\\?.*partNumber=.*")))) {
      List<Object> arguments =
          new ArrayList<>(S3Server.settingsFor(proxy.endpoint()).toArguments());
      arguments.addAll(
          List.of(server.upload(TwoStageImage.INPUT), server.url("out.zarr"), "--report", report));
      // The first task's shard then goes up in parts, which the killed attempt leaves unfinished.
      arguments.add("--compression=none");
      CommandResult.convert(pool, arguments.toArray()).assertDone();
      assertThat(proxy.faults()).isPositive();
    }
    Images.assertSameVoxels(server.url("out.zarr"), server.settings(), TwoStageImage.EXPECTED);
    TwoStageImage.assertCountedOnce(report);
    assertThat(server.unfinishedUploads()).isEmpty();
    // A bucket's shards are not narrowed as a folder's are, so one spans this image's width.
    assertThat(server.keys().stream().filter(key -> key.startsWith("out.zarr/")))
        .containsExactlyInAnyOrderElementsOf(
            Images.files(TwoStageImage.EXPECTED).stream()
                .filter(name -> !name.matches(".*/c/.*/[1-9]"))
                .map(name -> "out.zarr/" + name)
                .toList());
  }

  @Test
  void executorsVerifyWhatTheyWrote() throws IOException {
    Path output = folder.resolve("out.zarr");
    Path report = folder.resolve("report.json");
    CommandResult.convert(pool, TwoStageImage.INPUT, output, "--verify", "--report", report)
        .assertDone();
    TwoStageImage.assertCountedOnce(report);
    assertThat(
            (double) Json.read(Files.readAllBytes(report), report).get("outputBytesRead").asLong())
        .isGreaterThan(0.9 * (double) Images.bytes(output));
  }

  @Test
  void runningAttemptsCountOnceForEachBatchUntilItIsDone() {
    CounterAccumulator accumulator = new CounterAccumulator();
    pool.context().sc().register(accumulator, "test");
    SparkProgress progress = new SparkProgress(accumulator);
    heartbeat(progress, accumulator, 1, 0, 30);
    heartbeat(progress, accumulator, 2, 0, 10);
    heartbeat(progress, accumulator, 3, 1, 5);
    assertThat(progress.counters().bytesDone()).isEqualTo(30 + 5);
    accumulator.add(done(100));
    progress.finished(0);
    heartbeat(progress, accumulator, 2, 0, 20);
    assertThat(progress.counters().bytesDone()).isEqualTo(100 + 5);
  }

  private static CounterSnapshot done(long bytes) {
    return new CounterSnapshot(0, 0, 0, 0, 0, bytes, 0, 0, 0, 0, 0, List.of());
  }

  private static void heartbeat(
      SparkProgress progress, CounterAccumulator accumulator, long attempt, int batch, long bytes) {
    progress.onTaskStart(
        new SparkListenerTaskStart(
            0, 0, new TaskInfo(attempt, batch, 0, batch, 0, "0", "", TaskLocality.ANY(), false)));
    AccumulableInfo info =
        accumulator.toInfo(scala.Option.apply(done(bytes)), scala.Option.empty());
    progress.onExecutorMetricsUpdate(
        new SparkListenerExecutorMetricsUpdate(
            "0",
            one(new Tuple4<>(attempt, 0, 0, one(info))),
            new scala.collection.mutable.HashMap<>()));
  }

  private static <T> Seq<T> one(T element) {
    return CollectionConverters.asScala(List.of(element)).toList();
  }

  @Test
  void anExecutorsErrorReachesTheUser() throws IOException {
    Path input =
        Images.write(folder.resolve("in.zarr"), VoxelType.UINT8, List.of(Coords.zyx(2, 64, 64)));
    Files.writeString(input.resolve("0/c/0/0/0/0/0"), "rubbish");
    CommandResult result = CommandResult.convert(pool, input, folder.resolve("out.zarr"));
    result.assertFailed(1, "is damaged");
    assertThat(result.err()).doesNotContain("Exception");
    assertThat(folder.resolve("out.zarr")).doesNotExist();
  }
}
