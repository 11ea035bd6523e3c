package org.ziggurat.convert.verify;

import java.util.List;
import org.ziggurat.engine.PyramidBuilder;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.planner.ExecutionPlan;

/** Other processes, each of which plans the same {@link Verifier} and runs lots of its checks. */
@FunctionalInterface
public interface VerifyTaskRunner {
  /**
   * Has every task of some checks done, and returns a summary of each. Each has a single stage.
   *
   * @param verifier which of the verification's has these checks
   * @param pass cuts them into lots, and has the counters and the control
   */
  List<Summary> inspect(int verifier, List<ExecutionPlan.Part> checks, PyramidBuilder pass);
}
