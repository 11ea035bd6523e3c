package org.ziggurat.planner;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ziggurat.image.Source;
import org.ziggurat.operation.ComputedSource;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.PlannedTable;
import org.ziggurat.plan.Pyramid;

/**
 * The {@link Plan} that callers see, and the details that the engine needs to carry it out.
 *
 * @param parts one for each of the plan's pyramids
 */
public record ExecutionPlan(Plan publicPlan, List<Part> parts) {
  /**
   * One pyramid, its source, and a plan for each of its stages.
   *
   * @param readFactor how many times the source is read, on average over its blocks
   * @param notes sentences for the plan
   */
  public record Part(
      Pyramid pyramid,
      Source source,
      List<StagePlan> stages,
      double readFactor,
      List<String> notes) {
    /** A part whose source is read as its first stage's {@link ReadPlan} says. */
    public Part(Pyramid pyramid, Source source, List<StagePlan> stages) {
      this(pyramid, source, stages, stages.getFirst().readPlan().readFactor(), List.of());
    }

    /** Whether only the edges of tasks make it read a block again, and no lack of memory. */
    boolean readsWholeBlocks() {
      StagePlan first = stages.getFirst();
      return first.readPlan().order().wholeBlocks()
          && first.spill().isEmpty()
          && ComputedSource.cacheCount(source) == 0;
    }
  }

  /**
   * The indices of the parts in the order of building: an image follows the masks that it is
   * measured with.
   */
  public List<Integer> buildOrder() {
    Set<Integer> order = new LinkedHashSet<>();
    Map<Integer, List<PlannedTable>> byImage =
        publicPlan.tables().isEmpty()
            ? Map.of()
            : publicPlan.tables().stream().collect(Collectors.groupingBy(PlannedTable::image));
    for (int index = 0; index < parts.size(); index++) {
      for (PlannedTable table : byImage.getOrDefault(index, List.of())) {
        order.add(table.mask());
      }
      order.add(index);
    }
    return List.copyOf(order);
  }
}
