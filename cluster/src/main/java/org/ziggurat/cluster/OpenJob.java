package org.ziggurat.cluster;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.ziggurat.Backstage;
import org.ziggurat.Conversion;
import org.ziggurat.Ziggurat;
import org.ziggurat.convert.Fingerprint;
import org.ziggurat.convert.Run;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.util.simd.VectorPayoff;

/**
 * A job as an executor holds it from one lot to the next, until it is sent another's. The input is
 * opened once. Lots that run side by side each borrow a plan of their own, since a transform's
 * cache is part of the plan, and is sized for one.
 */
final class OpenJob {
  /** Guarded by the class, as are each job's {@code idle} and {@code borrowers}. */
  private static @Nullable OpenJob current;

  private final Brief brief;
  private final Dataset dataset;
  private final Deque<Run> idle = new ArrayDeque<>();
  private int borrowers;

  /** A plan that is one attempt's alone until this is closed. */
  record Loan(OpenJob lender, Run run) implements AutoCloseable {
    @Override
    public void close() {
      giveBack(this);
    }
  }

  private OpenJob(Brief brief) {
    this.brief = brief;
    dataset = Ziggurat.open(brief.input(), brief.job().settings());
  }

  /**
   * Opens and plans the job, unless that is done.
   *
   * @throws ZigguratException if this machine's source or plan is not the driver's
   */
  static synchronized Loan borrow(Brief brief) {
    OpenJob job = current;
    if (job == null || !job.brief.equals(brief)) {
      current = null;
      if (job != null) {
        job.closeIfSpent();
      }
      job = new OpenJob(brief);
      current = job;
    }
    Run run = job.idle.isEmpty() ? job.plan() : job.idle.pop();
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

  private Run plan() {
    Run run = Backstage.runOf(Conversion.prepare(brief.job(), dataset));
    Fingerprint own = Fingerprint.of(run);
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
    run.blueprint().parts().forEach(part -> VectorPayoff.expect(part.source().info().bytes()));
    return run;
  }
}
