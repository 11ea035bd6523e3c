package org.ziggurat;

import java.util.Optional;
import org.ziggurat.convert.Run;
import org.ziggurat.convert.Workforce;
import org.ziggurat.convert.verify.Inspectors;
import org.ziggurat.convert.verify.Verifier;
import org.ziggurat.progress.Control;
import org.ziggurat.util.Internal;

/** What the cluster module needs of a {@link Conversion}, beyond the public API. */
@Internal
public final class Backstage {
  private Backstage() {}

  /** All that a conversion has opened, chosen and planned. */
  public static Run runOf(Conversion conversion) {
    return conversion.asRun();
  }

  /** Has a conversion's tasks, and those of its verification, done by others when it is run. */
  public static void handOver(Conversion conversion, Workforce workforce, Inspectors inspectors) {
    conversion.handOver(workforce, inspectors);
  }

  /** The verification of a finished job, as one of its {@link Inspectors} sees it. */
  public static Verification inspect(Job job) {
    return new Verification(
        Optional.of(job.input()),
        job.output(),
        job.settings(),
        new Control(),
        Verifier.Mode.SHARED);
  }

  public static Verifier verifierOf(Verification verification, int index) {
    return verification.verifier(index);
  }
}
