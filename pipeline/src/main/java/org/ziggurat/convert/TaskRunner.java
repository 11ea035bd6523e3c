package org.ziggurat.convert;

import java.util.ArrayList;
import java.util.List;
import org.ziggurat.convert.output.Output;
import org.ziggurat.engine.PyramidBuilder;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.planner.ExecutionPlan;

/** Who does a job's tasks: this process's threads, or a cluster. */
@FunctionalInterface
public interface TaskRunner {
  TaskRunner LOCAL =
      (job, builder, _) -> {
        List<Summary> summaries = new ArrayList<>();
        for (ExecutionPlan.Part part : job.plan().parts()) {
          Summary summary = builder.build(summaries.size(), part.source(), part.stages());
          summaries.add(summary.finished(part.pyramid().info()));
        }
        return summaries;
      };

  /** Does every task that the builder's journal lacks, and returns a summary of each pyramid. */
  List<Summary> build(PreparedJob job, PyramidBuilder builder, Output.Claim claim);
}
