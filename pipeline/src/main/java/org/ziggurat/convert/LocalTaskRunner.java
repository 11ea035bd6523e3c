package org.ziggurat.convert;

import java.util.List;
import org.ziggurat.convert.output.Output;
import org.ziggurat.engine.PyramidBuilder;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Plan;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.SideBySide;
import org.ziggurat.planner.StagePlan;
import org.ziggurat.util.ParallelLoop;

/** Builds a job's pyramids on this process's threads: small ones side by side, others in turn. */
final class LocalTaskRunner implements TaskRunner {
  @Override
  public List<Summary> build(PreparedJob job, PyramidBuilder builder, Output.Claim claim) {
    ExecutionPlan plan = job.plan();
    List<Integer> order = plan.buildOrder();
    int atOnce = countAtOnce(job);
    Summary[] summaries = new Summary[order.size()];
    ParallelLoop.run(
        order.size(),
        atOnce,
        loop -> {
          for (long step = loop.next(); step >= 0; step = loop.next()) {
            int index = order.get((int) step);
            ExecutionPlan.Part part = plan.parts().get(index);
            List<StagePlan> stages = atOnce > 1 ? SideBySide.stagesOf(part) : part.stages();
            summaries[index] =
                builder.build(index, part.source(), stages).finished(part.pyramid().info());
          }
        });
    return List.of(summaries);
  }

  /**
   * A measured image must follow its masks. A single file, and a bucket, commit one task at a time.
   */
  private static int countAtOnce(PreparedJob job) {
    Plan plan = job.plan().publicPlan();
    boolean takesTurns =
        !plan.tables().isEmpty()
            || job.driver().form() == OutputDriver.Form.FILE
            || job.request().output().isUrl();
    return takesTurns ? 1 : SideBySide.count(job.plan().parts(), plan.costs().memoryBytes());
  }
}
