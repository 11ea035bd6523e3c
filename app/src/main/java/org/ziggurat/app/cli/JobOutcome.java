package org.ziggurat.app.cli;

import java.util.List;
import java.util.Optional;
import org.ziggurat.Job;
import org.ziggurat.app.report.JobReport;
import org.ziggurat.app.report.MosaicReport;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Options;

/**
 * How one job ended.
 *
 * @param result the final counters, if it ran to the end
 * @param error the sentence that says why not; otherwise empty
 * @param mosaics those that it wrote, if a report is wanted
 */
record JobOutcome(
    Job job, int status, Optional<Progress> result, String error, List<MosaicReport> mosaics) {

  JobReport report() {
    return result
        .map(counters -> JobReport.countersOf(counters, mosaics))
        .map(counters -> new JobReport(job, "", counters, job.settings().has(Options.VERIFY)))
        .orElseGet(() -> JobReport.failed(job, error));
  }
}
