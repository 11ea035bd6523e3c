package org.ziggurat.testing;

import java.util.List;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.image.Block;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.planner.CostEstimator;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.GroupPlanner;
import org.ziggurat.planner.Planner;
import org.ziggurat.planner.Resources;
import org.ziggurat.planner.StagePlanner;
import org.ziggurat.settings.Settings;

/** Plans in which even a tiny image has many tasks and several stages. */
public final class SmallTasks {
  private SmallTasks() {}

  public static Dataset datasetOf(Source source) {
    return Dataset.of("test", List.of(Series.of(source)), List.of());
  }

  /** The budget is the smallest that works, times {@code headroom}. */
  public static ExecutionPlan plan(
      Source source, Settings settings, OutputDriver driver, int threads, long headroom) {
    Plan plan = Planner.plan(datasetOf(source), settings, driver).publicPlan();
    Pyramid pyramid = plan.pyramids().getFirst();
    long smallest =
        StagePlanner.smallestBudget(
            pyramid, source.layout(), new Resources(0, threads, 0, 1, 1, Long.MAX_VALUE, 0));
    Resources resources = new Resources(smallest * headroom, threads, 0, 1, 1, Long.MAX_VALUE, 0);
    List<ExecutionPlan.Part> parts =
        List.of(
            GroupPlanner.split(
                new ExecutionPlan.Part(
                    pyramid,
                    source,
                    StagePlanner.plan(pyramid, source.layout(), resources).orElseThrow()),
                resources));
    Costs costs = CostEstimator.costs(parts, resources.budgetBytes());
    return new ExecutionPlan(
        new Plan(
            plan.format(), plan.compression(), plan.pyramids(), costs, List.of(), plan.tables()),
        parts);
  }

  /** Asserts that each level is the naive reduction of the one before. */
  public static void assertPyramid(ZarrOracle output, Block image, Pyramid pyramid) {
    assertLevels(output, NaivePyramid.levels(image, pyramid));
  }

  public static void assertLevels(ZarrOracle output, List<Block> levels) {
    for (int level = 0; level < levels.size(); level++) {
      Block expected = levels.get(level);
      Voxels.assertSame(output.read(Integer.toString(level), expected.type()), expected);
    }
  }
}
