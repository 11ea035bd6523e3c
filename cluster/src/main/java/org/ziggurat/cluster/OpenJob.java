package org.ziggurat.cluster;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.ziggurat.ClusterAccess;
import org.ziggurat.Ziggurat;
import org.ziggurat.convert.PlanFingerprint;
import org.ziggurat.convert.PreparedJob;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.util.simd.VectorSwitch;

/**
 * A job as an executor holds it from one lot to the next, until it is sent another's. The input is
 * opened once. Lots that run side by side each borrow a plan of their own, since a transform's
 * cache is part of the plan, and is sized for one.
 */
final class OpenJob {
  /** Guarded by the class, as are each job's {@code idle} and {@code borrowers}. */
  private static @Nullable OpenJob current;

  private final ExecutorJob brief;
  private final Dataset dataset;
  private final Deque<PreparedJob> idle = new ArrayDeque<>();
  private int borrowers;

  /** A plan that is one attempt's alone until this is closed. */
  record Loan(OpenJob lender, PreparedJob run) implements AutoCloseable {
    @Override
    public void close() {
      giveBack(this);
    }
  }

  private OpenJob(ExecutorJob brief) {
    this.brief = brief;
    dataset = Ziggurat.open(brief.input(), brief.job().settings());
  }

  /**
   * Opens and plans the job, unless that is done.
   *
   * @throws ZigguratException if this machine's source or plan is not the driver's
   */
  static synchronized Loan borrow(ExecutorJob brief) {
    OpenJob job = current;
    if (job == null || !job.brief.equals(brief)) {
      current = null;
      if (job != null) {
        job.closeIfSpent();
      }
      job = new OpenJob(brief);
      current = job;
    }
    PreparedJob run = job.idle.isEmpty() ? job.plan() : job.idle.pop();
    job.borrowers++;
    return new Loan(job, run);
  }

  private static synchronized void giveBack(Loan loan) {
    loan.lender.idle.push(loan.run);
    loan.lender.borrowers--;
    loan.lender.closeIfSpent();
  }

  private void closeIfSpent() {
    if (borrowers == 0 && !equals(current)) {
      dataset.close();
    }
  }

  private PreparedJob plan() {
    PreparedJob run = PreparedJob.of(ClusterAccess.requestOf(brief.job()), dataset);
    PlanFingerprint own = PlanFingerprint.of(run);
    if (!own.source().equals(brief.fingerprint().source())) {
      throw new ZigguratException(
          "An executor finds another "
              + run.sourceName()
              + " than the driver did; check that all machines share it, and that nothing is"
              + " writing to it.");
    }
    if (!own.plan().equals(brief.fingerprint().plan())) {
      throw new ZigguratException(
          "An executor plans "
              + run.sourceName()
              + " differently from the driver; give all machines the same plug-ins, and add"
              + " --device cpu if only some have a GPU.");
    }
    run.plan().parts().forEach(part -> VectorSwitch.expect(part.source().info().bytes()));
    return run;
  }
}
