package org.ziggurat.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.Job;
import org.ziggurat.app.data.NoiseTiff;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

class BatchRunnerTest {
  @TempDir Path folder;

  private final StringWriter printed = new StringWriter();
  private final AtomicInteger running = new AtomicInteger();
  private final AtomicInteger mostRunning = new AtomicInteger();

  /** Jobs are named by their inputs. "large" looks it, and "packed" only turns out to be. */
  private List<JobOutcome> run(int threads, ToIntFunction<String> work, String... inputs) {
    Settings settings = Settings.DEFAULTS.with(Options.THREADS, threads);
    BatchRunner.Converter converter =
        new BatchRunner.Converter() {
          @Override
          public boolean looksSmall(Job job) {
            return !job.input().equals("large");
          }

          @Override
          public Optional<JobOutcome> convertIfSmall(Job job, int each, Terminal terminal) {
            return Optional.of(job)
                .filter(_ -> !job.input().equals("packed"))
                .map(_ -> convert(job, terminal));
          }

          @Override
          public JobOutcome convert(Job job, Terminal terminal) {
            mostRunning.accumulateAndGet(running.incrementAndGet(), Math::max);
            terminal.tell("note " + job.input());
            int status = work.applyAsInt(job.input());
            terminal.println("result " + job.input());
            running.decrementAndGet();
            return new JobOutcome(job, status, Optional.empty(), "", List.of());
          }
        };
    PrintWriter both = new PrintWriter(printed);
    List<Job> jobs = Stream.of(inputs).map(input -> new Job(input, "out", settings)).toList();
    return new BatchRunner(jobs, converter, new Terminal(both, both, false)).run();
  }

  private static CompletableFuture<Integer> signal() {
    return new CompletableFuture<Integer>().orTimeout(30, TimeUnit.SECONDS);
  }

  @Test
  void aJobThatEndsEarlierIsStillPrintedInItsTurn() {
    CompletableFuture<Integer> firstHasBegun = signal();
    CompletableFuture<Integer> lastHasBegun = signal();

    List<JobOutcome> outcomes =
        run(
            2,
            input ->
                switch (input) {
                  case "a" -> {
                    firstHasBegun.complete(ExitStatus.FAILED);
                    yield lastHasBegun.join();
                  }
                  case "b" -> firstHasBegun.join();
                  default -> {
                    lastHasBegun.complete(ExitStatus.DONE);
                    yield ExitStatus.DONE;
                  }
                },
            "a",
            "b",
            "c");

    assertThat(String.join("; ", printed.toString().lines().toList()))
        .isEqualTo(
            "[1/3] a; note a; result a; [2/3] b; note b; result b; [3/3] c; note c; result c");
    assertThat(outcomes).extracting(JobOutcome::status).containsExactly(0, 1, 0);
    assertThat(mostRunning).hasValue(2);
  }

  @Test
  void aLargeJobRunsAloneWhetherOrNotItLooksIt() {
    String[] inputs = {"a", "b", "large", "c", "packed", "d", "e", "f"};
    ToIntFunction<String> othersRunning = input -> input.length() > 1 ? running.get() - 1 : 0;

    List<JobOutcome> outcomes = run(4, othersRunning, inputs);

    assertThat(outcomes).extracting(outcome -> outcome.job().input()).containsExactly(inputs);
    assertThat(outcomes).extracting(JobOutcome::status).containsOnly(0);
  }

  @Test
  void anInterruptBeginsNoMoreJobsAndKeepsTheOutcomeOfEachThatRan() {
    CompletableFuture<Integer> thirdHasBegun = signal();
    ToIntFunction<String> work =
        input -> {
          if (input.equals("c")) {
            thirdHasBegun.complete(ExitStatus.INTERRUPTED);
          }
          return input.equals("b") ? ExitStatus.DONE : thirdHasBegun.join();
        };

    List<JobOutcome> outcomes = run(2, work, "a", "b", "c", "d", "packed", "large", "e");

    assertThat(outcomes).extracting(JobOutcome::status).containsExactly(130, 0, 130);
  }

  @Test
  void jobsShareTheBudgetAndOneThatNeedsAllOfItWaits() throws InterruptedException {
    SharedBudget budget = new SharedBudget();
    Thread whole =
        Thread.ofPlatform().unstarted(() -> budget.within(100, 100, running::incrementAndGet));

    int ranBeside =
        budget.within(
            60,
            100,
            () -> {
              whole.start();
              while (whole.isAlive() && whole.getState() != Thread.State.WAITING) {
                Thread.onSpinWait();
              }
              return budget.within(40, 100, running::get);
            });
    whole.join();

    assertThat(ranBeside).isZero();
    assertThat(running).hasValue(1);
  }

  @Test
  void filesConvertedSideBySideEqualThoseConvertedAlone() throws IOException {
    List<Object> command = new ArrayList<>(List.of("convert"));
    List<Path> inputs = IntStream.range(0, 5).mapToObj(i -> folder.resolve(i + ".tif")).toList();
    inputs.forEach(input -> NoiseTiff.write(input, 40 + inputs.indexOf(input)));
    Files.writeString(inputs.get(2), "no image");
    command.addAll(inputs);
    Path report = folder.resolve("report.json");
    command.addAll(List.of(folder.resolve("out"), "--verify", "--no-sync", "--report", report));

    CliResult result = CliResult.of(command.toArray());

    assertThat(result.status()).isEqualTo(ExitStatus.FAILED);
    assertThat(result.err()).containsSubsequence("[1/5]", "[2/5]", "[3/5]", "2.tif is", "[4/5]");
    assertThat(result.out()).containsSubsequence("0.ome", "1.ome", "3.ome", "4.ome", "4 of 5");
    assertThat(Files.readString(report)).containsSubsequence("0.tif", "2.tif", "false", "4.tif");
    Path alone = folder.resolve("4.ome.zarr");
    assertThat(CliResult.of("convert", inputs.get(4), alone, "--no-sync").status()).isZero();
    assertThat(folder.resolve("out/4.ome.zarr/zarr.json"))
        .hasSameBinaryContentAs(alone.resolve("zarr.json"));
  }
}
