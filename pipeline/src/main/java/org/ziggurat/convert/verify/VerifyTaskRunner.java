package org.ziggurat.convert.verify;

import java.util.List;
import org.ziggurat.engine.PyramidBuilder;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.planner.ExecutionPlan;

/**
 * Other processes, each of which plans the same {@link Verifier} and runs batches of its checks.
 */
@FunctionalInterface
public interface VerifyTaskRunner {
  /**
   * Has every task of some checks done, and returns a summary of each. Each has a single stage.
   *
   * @param verifier the index of the verifier that has these checks
   * @param builder cuts them into batches, and has the counters and the control
   */
  List<Summary> run(int verifier, List<ExecutionPlan.Part> checks, PyramidBuilder builder);
}
