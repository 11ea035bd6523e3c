package org.ziggurat.app.cli;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.app.report.ReportFile;

/**
 * {@code ziggurat convert}: does one job, or a batch that carries on past failures.
 *
 * @param isLocal whether this process does all the work, so that small jobs may run side by side
 */
record ConvertCommand(Function<Job, Conversion> preparer, boolean isLocal) implements Command {
  static final OptionSyntax DRY_RUN =
      OptionSyntax.flag("--dry-run", "Print the plan and its costs, and write nothing.");
  static final OptionSyntax REPORT =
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
    // The handler keeps an interrupted process alive until the report and the summary are out.
    try (InterruptHandler interrupt = new InterruptHandler()) {
      JobConverter converter = new JobConverter(this, arguments, interrupt);
      List<JobOutcome> outcomes =
          batch.intoFolder()
              ? new BatchRunner(batch.jobs(), converter, terminal).run()
              : List.of(converter.convert(batch.jobs().getFirst(), terminal));
      report.ifPresent(file -> file.write(outcomes.stream().map(JobOutcome::report).toList()));
      return batch.intoFolder()
          ? summarise(batch, outcomes, dryRun, terminal)
          : outcomes.getFirst().status();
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
    if (failed.stream().anyMatch(outcome -> outcome.status() == ExitStatus.INTERRUPTED)) {
      return ExitStatus.INTERRUPTED;
    }
    return failed.isEmpty() ? ExitStatus.DONE : ExitStatus.FAILED;
  }
}
