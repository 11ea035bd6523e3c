package org.ziggurat.convert;

import java.io.IOException;
import org.ziggurat.convert.input.Inputs;
import org.ziggurat.convert.input.SourceWatch;
import org.ziggurat.convert.input.Storage;
import org.ziggurat.convert.output.FinishedOutput;
import org.ziggurat.convert.output.Version1Journal;
import org.ziggurat.convert.verify.CheckPlanner;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.image.Dataset;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.Planner;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/**
 * A job whose input is open and whose every choice is made. Nothing has been written.
 *
 * @param request has its format spelled out wherever that is not its preset's
 * @param resumesVersion1 whether the plan has the tasks that a journal of version 1 numbers
 */
public record PreparedJob(
    JobRequest request,
    SourceWatch source,
    OutputDriver driver,
    ExecutionPlan plan,
    boolean resumesVersion1) {
  /** Opens the input, applies the operations, and plans. */
  public static PreparedJob of(JobRequest asked) {
    JobRequest request = OutputFormats.settle(asked);
    OutputDriver driver = OutputFormats.driverFor(request.output(), request.settings());
    SourceWatch source = Inputs.watch(request.input(), request.settings());
    try {
      return plan(request, source, driver, findsVersion1(request));
    } catch (RuntimeException e) {
      source.dataset().close();
      throw e;
    }
  }

  /** Plans for images that are open and have had their operations. The input only names them. */
  public static PreparedJob of(JobRequest asked, Dataset dataset) {
    JobRequest request = OutputFormats.settle(asked);
    OutputDriver driver = OutputFormats.driverFor(request.output(), request.settings());
    return plan(request, SourceWatch.of(dataset), driver, findsVersion1(request));
  }

  /**
   * The same for a cluster's executor. It is told which journal the driver found, since the journal
   * is gone by the time that the output is verified.
   */
  public static PreparedJob forExecutor(
      JobRequest asked, Dataset dataset, boolean resumesVersion1) {
    JobRequest request = OutputFormats.settle(asked);
    OutputDriver driver = OutputFormats.driverFor(request.output(), request.settings());
    return plan(request, SourceWatch.of(dataset), driver, resumesVersion1);
  }

  private static boolean findsVersion1(JobRequest request) {
    return request.settings().has(Options.RESUME)
        && Version1Journal.isAt(Storage.at(request.output(), request.settings()));
  }

  private static PreparedJob plan(
      JobRequest request, SourceWatch source, OutputDriver driver, boolean resumesVersion1) {
    Settings settings = request.settings();
    ExecutionPlan plan =
        Planner.plan(source.dataset(), settings, driver, request.output().isUrl(), resumesVersion1);
    if (driver.format() != OutputFormat.SPATIALDATA) {
      Receipt.requireRoomFor(plan.publicPlan().pyramids());
    }
    if (settings.has(Options.VERIFY)) {
      CheckPlanner.requireBudget(plan, source.dataset(), settings);
    }
    return new PreparedJob(request, source, driver, plan, resumesVersion1);
  }

  /** Whether the output is finished, and its receipts have this source and these settings. */
  public boolean hasBeenDone() {
    StoragePath output = Storage.at(request.output(), settings());
    try {
      return FinishedOutput.ifSound(output)
          .filter(found -> found.receipts().stream().map(Receipt::fromJson).allMatch(this::wrote))
          .isPresent();
    } catch (IOException e) {
      throw ZigguratException.unreadable(output, e);
    }
  }

  private boolean wrote(Receipt receipt) {
    return receipt.sourceName().equals(sourceName())
        && receipt.sourceStamp().equals(source.stamp(new JobControl()))
        && receipt.arguments().equals(Receipt.arguments(settings(), receipt.version()));
  }

  public Dataset dataset() {
    return source.dataset();
  }

  public Settings settings() {
    return request.settings();
  }

  /** The input's name, which the receipt keeps. */
  public String sourceName() {
    return request.input().name();
  }
}
