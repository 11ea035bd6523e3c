package org.ziggurat.convert.verify;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ziggurat.convert.verify.CheckPlanner.Check;
import org.ziggurat.engine.Counters;
import org.ziggurat.engine.Journal;
import org.ziggurat.engine.PyramidBuilder;
import org.ziggurat.engine.TaskBatch;
import org.ziggurat.format.Sink;
import org.ziggurat.image.Source;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Costs;
import org.ziggurat.planner.CostEstimator;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.ResourceDefaults;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.NullStore;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.simd.VectorSwitch;

/** Runs the checks of one output against its receipt or its source. */
public final class Verifier {
  /** Who does the work, and within which budget. */
  public enum Mode {
    /** This process, which refuses a budget that is too small. */
    ALONE,
    /**
     * This process, whose budget {@link CheckPlanner#requireBudget} has accepted before the
     * conversion.
     */
    AFTER_WRITING,
    /**
     * The processes of a {@link VerifyTaskRunner}, which share no scratch store. Their budget was
     * also accepted before.
     */
    SHARED
  }

  private final JobControl control;
  private final List<Check> checks;
  private final VerifyScratch spills;
  private final Costs costs;
  private final Counters counters;

  /**
   * Checks that the output holds the images and levels that its receipt lists, and plans the rest.
   *
   * @param images the output's, in the receipt's order
   * @param sources what to compare each with; where there is none, the receipt's checksums are
   */
  Verifier(
      StoragePath output,
      List<Source> images,
      Receipt receipt,
      List<Optional<Source>> sources,
      Settings settings,
      JobControl control,
      Mode mode) {
    this.control = control;
    spills = VerifyScratch.forSpills(output);
    checks = new CheckPlanner(output, settings, mode, spills).plan(images, receipt, sources);
    costs = CostEstimator.costs(parts(), ResourceDefaults.budgetBytes(settings));
    counters = newCounters(control);
  }

  /** Deletes the temporary files that killed verifications of an output left. */
  static void deleteAbandonedFiles(StoragePath output) {
    Stream.of(VerifyScratch.forSpills(output), VerifyScratch.temporary())
        .distinct()
        .forEach(VerifyScratch::deleteAbandoned);
  }

  private List<ExecutionPlan.Part> parts() {
    return checks.stream().map(Check::part).toList();
  }

  public Counters counters() {
    return counters;
  }

  /** Counters for these checks that start from nothing. */
  public Counters newCounters(JobControl of) {
    return new Counters(parts().stream().map(ExecutionPlan.Part::pyramid).toList(), costs, of);
  }

  /** The stored bytes of the output that a comparison with the source has read so far. */
  public long outputBytesRead() {
    return counters.totals().outputBytesRead();
  }

  /** Runs every check, and throws at the first fault. */
  public void run() {
    for (int each = 0; each < checks.size(); each++) {
      int index = each;
      Check check = checks.get(index);
      VectorSwitch.expect(check.part().source().info().bytes());
      withBuilder(
          check,
          Journal.NONE,
          counters,
          control,
          builder ->
              check
                  .judge()
                  .accept(builder.build(index, check.part().source(), check.part().stages())));
    }
  }

  /** As {@link #run()}, with no voxel read here. This verifier is the one at an index. */
  public void run(VerifyTaskRunner others, int index) {
    withBuilder(
        checks.getLast(),
        Journal.NONE,
        counters,
        control,
        builder -> {
          List<Summary> summaries = others.run(index, parts(), builder);
          for (int each = 0; each < checks.size(); each++) {
            checks.get(each).judge().accept(summaries.get(each));
          }
        });
  }

  /** Does one batch of a shared verification. Its summaries go to the journal. */
  public void run(TaskBatch batch, Journal journal, Counters own, JobControl stop) {
    Check check = checks.get(batch.pyramid());
    withBuilder(
        check,
        journal,
        own,
        stop,
        builder -> builder.run(batch, check.part().source(), check.part().stages()));
  }

  private void withBuilder(
      Check check, Journal journal, Counters own, JobControl stop, Consumer<PyramidBuilder> work) {
    Sink sink = check.sink().countingOn(own.outputRead());
    boolean spillsSource = check.part().stages().getFirst().spill().isPresent();
    if (!spillsSource && check.part().stages().size() == 1) {
      work.accept(
          new PyramidBuilder(
              sink, new NullStore((_, _) -> {}), journal, own, stop, (_, _, _) -> {}));
      return;
    }
    VerifyScratch scratch =
        spillsSource || !VerifyScratch.temporary().isUsable() ? spills : VerifyScratch.temporary();
    scratch.lend(
        store -> work.accept(new PyramidBuilder(sink, store, journal, own, stop, (_, _, _) -> {})));
  }
}
