package org.ziggurat.convert;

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
        Summary[] summaries = new Summary[job.plan().parts().size()];
        for (int index : job.plan().buildOrder()) {
          ExecutionPlan.Part part = job.plan().parts().get(index);
          Summary summary = builder.build(index, part.source(), part.stages());
          summaries[index] = summary.finished(part.pyramid().info());
        }
        return List.of(summaries);
      };

  /** Does every task that the builder's journal lacks, and returns a summary of each pyramid. */
  List<Summary> build(PreparedJob job, PyramidBuilder builder, Output.Claim claim);
}
