package org.ziggurat.convert;

import java.util.ArrayList;
import java.util.List;
import org.ziggurat.convert.output.Output;
import org.ziggurat.engine.Pass;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.planner.Blueprint;

/** Who does a run's tasks: this process's threads, or a cluster. */
@FunctionalInterface
public interface Workforce {
  Workforce LOCAL =
      (run, pass, _) -> {
        List<Summary> summaries = new ArrayList<>();
        for (Blueprint.Part part : run.blueprint().parts()) {
          summaries.add(pass.build(summaries.size(), part.source(), part.stages()));
        }
        return summaries;
      };

  /** Does every task that the pass's journal lacks, and returns a summary of each pyramid. */
  List<Summary> build(Run run, Pass pass, Output.Claim claim);
}
