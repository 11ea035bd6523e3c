package org.ziggurat.app.cli;

import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.app.report.MosaicReport;
import org.ziggurat.image.Location;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.SizeEstimate;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Mosaic;
import org.ziggurat.settings.Options;

/** Does one of {@code convert}'s jobs, and prints its notes, its progress and its result. */
final class JobConverter implements BatchRunner.Converter {
  /** About a second's work for one core, so that nobody misses its progress or its other cores. */
  private static final long SMALL_BYTES = 128L << 20;

  private final ConvertCommand command;
  private final Arguments arguments;
  private final InterruptHandler interrupt;
  private final boolean isDryRun;
  private final SharedBudget budget = new SharedBudget();

  JobConverter(ConvertCommand command, Arguments arguments, InterruptHandler interrupt) {
    this.command = command;
    this.arguments = arguments;
    this.interrupt = interrupt;
    isDryRun = arguments.has(ConvertCommand.DRY_RUN);
  }

  /** Stitching and measuring take time and memory that the plan does not show. */
  @Override
  public boolean looksSmall(Job job) {
    return command.isLocal()
        && !isDryRun
        && !stitches(job)
        && !job.settings().has(Options.MEASURE)
        && !TableCommands.asksForTable(job, arguments)
        && !new Location(job.output()).isUrl()
        && isSmallFile(job.input());
  }

  private static boolean isSmallFile(String input) {
    File file = new File(input);
    return file.isFile() && file.length() <= SMALL_BYTES;
  }

  /** Each is planned with the whole budget, so that it gets the chunks that it would get alone. */
  @Override
  public Optional<JobOutcome> convertIfSmall(Job job, int threads, Terminal terminal) {
    Conversion conversion;
    try {
      conversion = command.preparer().apply(job.with(Options.THREADS, threads));
    } catch (RuntimeException | OutOfMemoryError _) {
      return Optional.empty(); // It may be a table. Otherwise it fails again alone, and says why.
    }
    Costs costs = conversion.plan().costs();
    if (costs.outputBytes() > SMALL_BYTES) {
      conversion.close();
      return Optional.empty();
    }
    // Verifying holds the output's chunks as well as the source's.
    long bytes = costs.memoryBytes() * (job.settings().has(Options.VERIFY) ? 2 : 1);
    Supplier<JobOutcome> work =
        () -> outcomeOf(job, terminal, () -> run(job, conversion, terminal, false));
    return Optional.of(budget.within(bytes, costs.budgetBytes(), work));
  }

  @Override
  public JobOutcome convert(Job job, Terminal terminal) {
    Supplier<JobOutcome> table =
        () -> done(job, TableCommands.convert(job, arguments, isDryRun, terminal, interrupt));
    Supplier<JobOutcome> images = () -> run(job, prepare(job, terminal), terminal, true);
    return outcomeOf(
        job,
        terminal,
        TableCommands.asksForTable(job, arguments)
            ? table
            : () -> TableCommands.orTable(job.input(), job.settings(), images, table));
  }

  private JobOutcome outcomeOf(Job job, Terminal terminal, Supplier<JobOutcome> work) {
    try {
      return work.get();
    } catch (RuntimeException | OutOfMemoryError e) {
      int status = terminal.fail(e, arguments.has(OptionSyntax.DEBUG));
      return new JobOutcome(
          job, status, Optional.empty(), String.valueOf(e.getMessage()), List.of());
    }
  }

  private Conversion prepare(Job job, Terminal terminal) {
    if (stitches(job)) {
      terminal.tell("Matching the overlaps of the tiles...");
      interrupt.onInterrupt(Thread.currentThread()::interrupt);
    }
    return command.preparer().apply(job);
  }

  /** Runs a conversion, or in a dry run prints its plan, and closes it. */
  private JobOutcome run(Job job, Conversion conversion, Terminal terminal, boolean showsProgress) {
    try (conversion) {
      interrupt.onInterrupt(conversion::cancel);
      Optional<SizeEstimate> size =
          isDryRun ? Optional.of(conversion.estimateSize()) : Optional.empty();
      Optional<SizeEstimate.Growth> growth =
          size.isPresent() ? size.get().growth() : conversion.growth();
      growth.ifPresent(each -> terminal.tell(ConsoleText.growth(each)));
      terminal.tellNotes(conversion.dataset().notes());
      terminal.tellNotes(conversion.plan().notes());
      if (size.isPresent()) {
        terminal.print(ConsoleText.plan(job, conversion.plan(), size.get()));
        return done(job, Optional.empty());
      }
      Progress result;
      try (ProgressDisplay _ =
          showsProgress ? new ProgressDisplay(terminal, conversion::progress) : null) {
        result = conversion.run();
      }
      terminal.println(ConsoleText.result(job, result));
      conversion.addressesToOpen().forEach(address -> terminal.println("  " + address));
      List<MosaicReport> mosaics =
          arguments.value(ConvertCommand.REPORT).isPresent()
              ? MosaicReport.allIn(conversion.dataset())
              : List.of();
      return new JobOutcome(job, ExitStatus.DONE, Optional.of(result), "", mosaics);
    }
  }

  private static JobOutcome done(Job job, Optional<Progress> result) {
    return new JobOutcome(job, ExitStatus.DONE, result, "", List.of());
  }

  private static boolean stitches(Job job) {
    return job.settings().get(Options.MOSAIC).equals(Optional.of(Mosaic.STITCH));
  }
}
