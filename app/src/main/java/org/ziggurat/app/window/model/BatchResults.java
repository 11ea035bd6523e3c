package org.ziggurat.app.window.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import org.ziggurat.Job;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.report.JobReport;
import org.ziggurat.app.report.ReportFile;
import org.ziggurat.app.window.model.VerificationTask.Verdict;

/** What has become of the whole list, and what can be done about it. */
public final class BatchResults {
  private final QueueModel queue;
  private final Messages messages;
  private final DesktopServices desktop;
  private final ObservableValue<BatchSummary> summary;
  private final Background disk = new Background("report", Platform::runLater);

  BatchResults(QueueModel queue, Messages messages, DesktopServices desktop) {
    this.queue = queue;
    this.messages = messages;
    this.desktop = desktop;
    summary = queue.revisionProperty().map(_ -> BatchSummary.of(queue.items()));
  }

  public ObservableValue<BatchSummary> summary() {
    return summary;
  }

  public void retryFailed() {
    queue.inState(State.FAILED).forEach(item -> queue.jobs().retry(item.entry()));
  }

  public void verifyAll() {
    verify(queue.items());
  }

  /**
   * One after another, compares each result with its source, and each opened output with its
   * receipt.
   */
  public void verify(List<QueueItem> items) {
    items.stream()
        .filter(item -> item.isVerifiable() && item.verdict().getValue() != Verdict.PENDING)
        .forEach(QueueItem::verify);
  }

  public void stopVerifying() {
    queue.items().forEach(item -> item.verification().ifPresent(VerificationTask::cancel));
  }

  /** Writes the command line's report of a batch, on every conversion that has ended. */
  public void saveReport() {
    List<JobReport> reports =
        queue.items().stream().flatMap(item -> report(item).stream()).toList();
    if (reports.isEmpty()) {
      messages.tell(Note.Tone.INFO, "There is nothing to report until a conversion has ended.");
      return;
    }
    List<Job> jobs = reports.stream().map(JobReport::job).toList();
    desktop
        .chooseNewFile("Save the report", "ziggurat-report.json")
        .ifPresent(
            file ->
                disk.call(
                    () -> {
                      ReportFile.to(file.toString(), jobs, true, "The report").write(reports);
                      return file;
                    },
                    this::announce,
                    failure -> messages.report(Problem.of("the report", failure))));
  }

  /** As with {@code --verify}, a result that fails its verification is a job that failed. */
  private static Optional<JobReport> report(QueueItem item) {
    return item.entry()
        .report()
        .map(
            report ->
                switch (item.verdict().getValue()) {
                  case PASSED -> new JobReport(report.job(), "", report.counters(), true);
                  case FAILED ->
                      JobReport.failed(
                          report.job(),
                          item.verification()
                              .flatMap(VerificationTask::problem)
                              .orElseThrow()
                              .sentence());
                  case PENDING, CANCELLED -> report;
                });
  }

  private void announce(Path file) {
    messages.tell(
        Note.Tone.SUCCESS,
        file.getFileName() + " is saved.",
        new Action("Show in folder", () -> desktop.reveal(file)));
  }
}
