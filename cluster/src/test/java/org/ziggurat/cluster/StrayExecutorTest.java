package org.ziggurat.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.convert.output.LocalOutput;
import org.ziggurat.convert.output.Output;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.testing.S3Server;

/** Executors that see other things than the driver, or that outlive it, change nothing. */
class StrayExecutorTest {
  @TempDir Path folder;
  private Path input;
  private Path output;

  @BeforeEach
  void writeInput() {
    input =
        Images.write(
            folder.resolve("in.tif"),
            VoxelType.UINT8,
            List.of(Coords.zyx(4, 64, 64)),
            "--compression=none");
    output = folder.resolve("out.zarr");
  }

  private void assertRefused(UnaryOperator<ExecutorJob> asSeen, String words) {
    CommandResult.convert(
            new FakeExecutorPool(
                (job, batch) -> FakeExecutorPool.attempt(asSeen.apply(job), batch)),
            input,
            output)
        .assertFailed(1, words);
    assertThat(output).doesNotExist();
  }

  @Test
  void anotherPlanIsCaught() {
    assertRefused(
        job ->
            new ExecutorJob(
                job.input(),
                job.output(),
                List.of("--chunks=1,8,8"),
                job.fingerprint(),
                job.invitation(),
                ExecutorJob.WRITING),
        "differently from the driver");
  }

  @Test
  void anotherSourceUnderTheSameNameIsCaught() {
    assertRefused(
        job -> {
          assertThat(input.toFile().setLastModified(0)).isTrue();
          return job;
        },
        "finds another in.tif");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void storageThatIsNotSharedIsCaught(boolean hasLeftovers) throws IOException {
    Path ownDisk = folder.resolve("node/out.zarr");
    Files.createDirectories(
        hasLeftovers ? ownDisk.resolve(Folders.WORK + "/attempts/earlier") : ownDisk);
    assertRefused(
        job ->
            new ExecutorJob(
                job.input(),
                ownDisk.toString(),
                job.arguments(),
                job.fingerprint(),
                job.invitation(),
                ExecutorJob.WRITING),
        "machine");
    assertThat(Images.files(ownDisk)).isEmpty();
  }

  @Test
  void anAttemptFromAnEarlierRunCannotJoinALaterOne() throws IOException {
    List<BatchAttempt> late = new ArrayList<>();
    ExecutorPool pool = wakingEarlierAttempts(late);
    CommandResult.convert(pool, input, output).assertDone();
    CommandResult.convert(pool, input, output, "--overwrite", "--flip=x").assertDone();
    assertThat(late).hasSize(2);
    assertThatThrownBy(late.getLast()::run).isInstanceOf(ZigguratException.class);
    assertSameAsLocal("--flip=x");
  }

  @Test
  void anAttemptThatStallsOverAFileCannotFinishItAfterTheJob() throws IOException {
    List<Runnable> stalled = new ArrayList<>();
    ExecutorPool pool =
        new FakeExecutorPool(
            (job, batch) -> {
              stalled.add(stallOverAShard(job.invitation()));
              return FakeExecutorPool.attempt(job, batch);
            });
    CommandResult.convert(pool, input, output).assertDone();
    assertThatThrownBy(stalled.getFirst()::run).isInstanceOf(ZigguratException.class);
    assertSameAsLocal();
  }

  @Test
  void anAttemptOfAKilledDriverIsShutOutAsTheNextRunBegins() throws IOException {
    Files.createDirectories(output.resolve(Folders.WORK + "/attempts/earlier"));
    Runnable stalled = stallOverAShard("earlier");
    AtomicBoolean woken = new AtomicBoolean();
    try (Conversion local = Conversion.prepare(Job.of(input, output).with(Options.RESUME, true))) {
      local.onChunk(
          (_, _, _) -> {
            woken.set(true);
            assertThatThrownBy(stalled::run).isInstanceOf(ZigguratException.class);
          });
      local.run();
    }
    assertThat(woken).isTrue();
    assertSameAsLocal();
  }

  @Test
  void onS3TooAnAttemptJoinsNoRunButItsOwn() {
    S3Server server = S3Server.newFolder();
    List<BatchAttempt> late = new ArrayList<>();
    List<Object> arguments = new ArrayList<>(server.settings().toArguments());
    arguments.addAll(List.of(input, server.url("out.zarr"), "--overwrite"));
    CommandResult.convert(wakingEarlierAttempts(late), arguments.toArray()).assertDone();
    arguments.add("--flip=x");
    CommandResult.convert(wakingEarlierAttempts(late), arguments.toArray()).assertDone();
    assertThat(late).hasSize(2);
    assertThatThrownBy(late.getLast()::run).hasMessageContaining("under way");
    Ziggurat.convert(
        new Job(input.toString(), output.toString(), Settings.parse(List.of("--flip=x"))));
    Images.assertSameVoxels(server.url("out.zarr"), server.settings(), output);
  }

  /** After each batch, runs the attempts that earlier runs left, and leaves one of its own. */
  private static ExecutorPool wakingEarlierAttempts(List<BatchAttempt> late) {
    return new FakeExecutorPool(
        (job, batch) -> {
          FakeExecutorPool.Done done = FakeExecutorPool.attempt(job, batch);
          late.forEach(
              attempt -> assertThatThrownBy(attempt::run).hasMessageContaining("under way"));
          late.add(new BatchAttempt(job, batch));
          return done;
        });
  }

  /** Joins the output and begins its shard with rubbish; returns what is left to do. */
  private Runnable stallOverAShard(String invitation) {
    try {
      Output.Stores stores =
          new LocalOutput(StoragePath.of(output), Settings.DEFAULTS).join(invitation);
      Store.Appender shard = stores.output().append("0/c/0/0/0/0/0");
      shard.append(MemorySegment.ofArray(new byte[] {1, 2, 3}));
      return () -> {
        try (stores) {
          shard.finish();
          stores.output().flush();
        }
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void assertSameAsLocal(String... options) throws IOException {
    Path local = folder.resolve("local.zarr");
    Ziggurat.convert(new Job(input.toString(), local.toString(), Settings.parse(List.of(options))));
    Images.assertSameOutput(output, local);
  }
}
