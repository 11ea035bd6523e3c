package org.ziggurat.cluster;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.ziggurat.ClusterAccess;
import org.ziggurat.convert.PlanFingerprint;
import org.ziggurat.convert.PreparedJob;
import org.ziggurat.convert.input.Inputs;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Location;
import org.ziggurat.util.simd.VectorSwitch;

/**
 * An executor's open job, kept from batch to batch until another job arrives. The input is opened
 * once. Batches that run side by side each borrow a plan of their own, since a transform's cache is
 * part of the plan, and is sized for one.
 */
final class OpenJob {
  /** Guarded by the class, as are each job's {@code idle} and {@code borrowers}. */
  private static @Nullable OpenJob current;

  private final ExecutorJob job;
  private final Dataset dataset;
  private final Deque<PreparedJob> idle = new ArrayDeque<>();
  private int borrowers;

  /** A plan that only one attempt uses until this is closed. */
  record Loan(OpenJob lender, PreparedJob prepared) implements AutoCloseable {
    @Override
    public void close() {
      giveBack(this);
    }
  }

  private OpenJob(ExecutorJob job) {
    this.job = job;
    dataset =
        Inputs.open(new Location(job.input()), job.toJob().settings(), job.fingerprint().tiles());
  }

  /**
   * Opens and plans the job, unless that is done.
   *
   * @throws ZigguratException if this machine's source or plan is not the driver's
   */
  static synchronized Loan borrow(ExecutorJob job) {
    OpenJob open = current;
    if (open == null || !open.job.equals(job)) {
      current = null;
      if (open != null) {
        open.closeIfUnused();
      }
      open = new OpenJob(job);
      current = open;
    }
    PreparedJob prepared = open.idle.isEmpty() ? open.plan() : open.idle.pop();
    open.borrowers++;
    return new Loan(open, prepared);
  }

  private static synchronized void giveBack(Loan loan) {
    loan.lender.idle.push(loan.prepared);
    loan.lender.borrowers--;
    loan.lender.closeIfUnused();
  }

  private void closeIfUnused() {
    if (borrowers == 0 && !equals(current)) {
      dataset.close();
    }
  }

  private PreparedJob plan() {
    PreparedJob prepared =
        PreparedJob.forExecutor(
            ClusterAccess.requestOf(job.toJob()), dataset, job.fingerprint().resumesVersion1());
    PlanFingerprint own = PlanFingerprint.of(prepared);
    if (!own.source().equals(job.fingerprint().source())) {
      throw new ZigguratException(
          "An executor finds another "
              + prepared.sourceName()
              + " than the driver did; check that all machines share it, and that nothing is"
              + " writing to it.");
    }
    if (!own.plan().equals(job.fingerprint().plan())) {
      throw new ZigguratException(
          "An executor plans "
              + prepared.sourceName()
              + " differently from the driver; give all machines the same plug-ins, and add"
              + " --device cpu if only some have a GPU.");
    }
    prepared.plan().parts().forEach(part -> VectorSwitch.expect(part.source().info().bytes()));
    return prepared;
  }
}
