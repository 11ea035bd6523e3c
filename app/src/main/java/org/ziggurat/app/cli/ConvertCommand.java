package org.ziggurat.app.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.app.report.MosaicReport;
import org.ziggurat.app.report.ReportFile;
import org.ziggurat.image.Dataset;
import org.ziggurat.plan.SizeEstimate;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Mosaic;
import org.ziggurat.settings.Options;

/** {@code ziggurat convert}: does one job, or a batch that carries on past failures. */
record ConvertCommand(Function<Job, Conversion> preparer) implements Command {
  private static final OptionSyntax DRY_RUN =
      OptionSyntax.flag("--dry-run", "Print the plan and its costs, and write nothing.");
  private static final OptionSyntax REPORT =
      OptionSyntax.valued("--report", "FILE", "Write the final counters as JSON.");

  @Override
  public CommandSyntax syntax() {
    return CommandSyntax.of(
        "Convert images to multiscale pyramids, or a table between H5AD and Zarr.",
        "INPUT... OUTPUT",
        "A file, a folder or sample:cells, and the output. With several inputs or a glob, OUTPUT is"
            + " a folder.",
        OptionSyntax.ofSettings(_ -> true),
        List.of(TableCommands.ZARR_VERSION, DRY_RUN, REPORT));
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    Batch batch = Batch.of(arguments.paths(2, Integer.MAX_VALUE), arguments.settings());
    boolean dryRun = arguments.has(DRY_RUN);
    Optional<ReportFile> report =
        dryRun
            ? Optional.empty()
            : arguments
                .value(REPORT)
                .map(file -> ReportFile.to(file, batch.jobs(), batch.intoFolder(), "--report"));
    List<JobOutcome> outcomes = new ArrayList<>();
    try (InterruptHandler interrupt = new InterruptHandler()) {
      for (Job job : batch.jobs()) {
        if (batch.intoFolder()) {
          String input = job.withoutSecrets().input();
          terminal.tell("[" + (outcomes.size() + 1) + "/" + batch.jobs().size() + "] " + input);
        }
        try {
          List<MosaicReport> mosaics = new ArrayList<>();
          Consumer<Dataset> onDone =
              dataset -> report.ifPresent(_ -> mosaics.addAll(MosaicReport.allIn(dataset)));
          Supplier<Optional<Progress>> table =
              () -> TableCommands.convert(job, arguments, dryRun, terminal, interrupt);
          Optional<Progress> result =
              TableCommands.asksForTable(job, arguments)
                  ? table.get()
                  : TableCommands.orTable(
                      job.input(),
                      job.settings(),
                      () -> convert(job, dryRun, terminal, interrupt, onDone),
                      table);
          outcomes.add(new JobOutcome(job, ExitStatus.DONE, result, "", mosaics));
        } catch (RuntimeException | OutOfMemoryError e) {
          int status = terminal.fail(e, arguments.has(OptionSyntax.DEBUG));
          outcomes.add(
              new JobOutcome(
                  job, status, Optional.empty(), String.valueOf(e.getMessage()), List.of()));
          if (status == ExitStatus.INTERRUPTED) {
            break;
          }
        }
      }
      report.ifPresent(file -> file.write(outcomes.stream().map(JobOutcome::report).toList()));
    }
    return batch.intoFolder()
        ? summarise(batch, outcomes, dryRun, terminal)
        : outcomes.getFirst().status();
  }

  /** Returns the final counters, of which a dry run has none. */
  private Optional<Progress> convert(
      Job job,
      boolean dryRun,
      Terminal terminal,
      InterruptHandler interrupt,
      Consumer<Dataset> onDone) {
    if (job.settings().get(Options.MOSAIC).equals(Optional.of(Mosaic.STITCH))) {
      terminal.tell("Matching the overlaps of the tiles...");
      interrupt.onInterrupt(Thread.currentThread()::interrupt);
    }
    try (Conversion conversion = preparer.apply(job)) {
      interrupt.onInterrupt(conversion::cancel);
      Optional<SizeEstimate> size =
          dryRun ? Optional.of(conversion.estimateSize()) : Optional.empty();
      Optional<SizeEstimate.Growth> growth =
          size.isPresent() ? size.get().growth() : conversion.growth();
      growth.ifPresent(each -> terminal.tell(ConsoleText.growth(each)));
      terminal.tellNotes(conversion.dataset().notes());
      terminal.tellNotes(conversion.plan().notes());
      if (size.isPresent()) {
        terminal.print(ConsoleText.plan(job, conversion.plan(), size.get()));
        return Optional.empty();
      }
      Progress result;
      try (ProgressDisplay _ = new ProgressDisplay(terminal, conversion::progress)) {
        result = conversion.run();
      }
      terminal.println(ConsoleText.result(job, result));
      conversion.addressesToOpen().forEach(address -> terminal.println("  " + address));
      onDone.accept(conversion.dataset());
      return Optional.of(result);
    }
  }

  private static int summarise(
      Batch batch, List<JobOutcome> outcomes, boolean dryRun, Terminal terminal) {
    List<JobOutcome> failed =
        outcomes.stream().filter(outcome -> outcome.status() != ExitStatus.DONE).toList();
    terminal.println(
        (outcomes.size() - failed.size())
            + " of "
            + batch.jobs().size()
            + (dryRun ? " planned" : " converted")
            + (failed.isEmpty() ? "." : "; these failed:"));
    failed.forEach(outcome -> terminal.println("  " + outcome.job().withoutSecrets().input()));
    if (outcomes.getLast().status() == ExitStatus.INTERRUPTED) {
      return ExitStatus.INTERRUPTED;
    }
    return failed.isEmpty() ? ExitStatus.DONE : ExitStatus.FAILED;
  }
}
