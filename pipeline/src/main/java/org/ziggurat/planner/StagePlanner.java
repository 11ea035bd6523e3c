package org.ziggurat.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Layout;
import org.ziggurat.plan.Pyramid;

/** Splits a pyramid into stages, and fits each into the budget. */
public final class StagePlanner {
  /**
   * Each further level in a stage makes its residues 4 to 8 times smaller, and its tasks larger.
   */
  static final int USUAL_STAGE_LEVELS = 3;

  private StagePlanner() {}

  /** A plan for each stage, finest first; nothing if the budget is too small for one. */
  public static Optional<List<StagePlan>> plan(
      Pyramid pyramid, Layout source, Resources resources) {
    List<StagePlan> stagePlans = new ArrayList<>();
    Layout layout = source;
    for (int first = 0;
        first < pyramid.levels().size();
        first = stagePlans.getLast().stage().end()) {
      Optional<StagePlan> direct = planStage(pyramid, first, layout, resources);
      if (direct.isEmpty()) {
        return Optional.empty();
      }
      Optional<StagePlan> spilling =
          first == 0 ? Spill.instead(direct.get(), resources) : Optional.empty();
      stagePlans.add(spilling.orElse(direct.get()));
      Stage stage = stagePlans.getLast().stage();
      layout = stage.hasResidue() ? stage.residueLayout() : layout;
    }
    return Optional.of(List.copyOf(stagePlans));
  }

  static Optional<StagePlan> planStage(
      Pyramid pyramid, int first, Layout layout, Resources resources) {
    return new ReadPlanner(stage(pyramid, first, layout, resources), layout, resources)
        .find()
        .map(readPlan -> spendTheRest(readPlan, resources));
  }

  /** The least budget for which {@link #plan} gives something: one thread, a tile at a time. */
  public static long smallestBudget(Pyramid pyramid, Layout source, Resources resources) {
    long bytes = 0;
    Layout layout = source;
    for (int first = 0; first < pyramid.levels().size(); ) {
      Stage stage = stage(pyramid, first, layout, resources);
      bytes = Math.max(bytes, new ReadPlanner(stage, layout, resources).smallestBudget());
      layout = stage.hasResidue() ? stage.residueLayout() : layout;
      first = stage.end();
    }
    return bytes;
  }

  /** The first stage, with the tasks that it has if the budget lets it read whole blocks. */
  static Stage firstStage(Pyramid pyramid, Layout source, Resources resources) {
    return TaskSizer.onBlocks(
        stage(pyramid, 0, source, resources), source, resources.mostTaskBytes());
  }

  private static Stage stage(Pyramid pyramid, int first, Layout layout, Resources resources) {
    Stage stage = Stage.smallest(pyramid, first, first + 1);
    while (stage.hasResidue()) {
      Stage deeper = Stage.smallest(pyramid, first, stage.end() + 1);
      int levels = deeper.end() - first;
      long allowed = resources.usualTaskBytes() * (levels <= USUAL_STAGE_LEVELS ? 16 : 1);
      if (levels > 2 && deeper.taskBytes() > Math.max(allowed, stage.taskBytes())) {
        break;
      }
      if (isTooLarge(deeper, stage, layout, resources)) {
        break;
      }
      stage = deeper;
    }
    for (Axis axis : Axis.ALL.reversed()) {
      while (stage.taskBytes() < resources.leastTaskBytes()
          && stage.task().get(axis) < stage.bounds().shape().get(axis)) {
        Stage merged = stage.alignedTo(Coords.ONES.with(axis, stage.task().get(axis) * 2));
        if (isTooLarge(merged, stage, layout, resources)) {
          break;
        }
        stage = merged;
      }
    }
    return stage;
  }

  /** Whether a stop would lose too much of one stage's tasks, and less of another's. */
  private static boolean isTooLarge(Stage stage, Stage other, Layout layout, Resources resources) {
    long most = resources.mostTaskBytes();
    long bytes = TaskSizer.onBlocks(stage, layout, most).taskBytes();
    return bytes > most && bytes > TaskSizer.onBlocks(other, layout, most).taskBytes();
  }

  /** Adds threads first, then the spare tiles that let them read ahead while others compress. */
  private static StagePlan spendTheRest(ReadPlan readPlan, Resources resources) {
    long threadBytes = readPlan.threadBytes(resources.writerBytes());
    long affordable = (resources.budgetBytes() - readPlan.tileBytes()) / threadBytes;
    int threads = (int) Math.min(resources.threads(), affordable);
    long spare = readPlan.spareFor(threads);
    StagePlan stagePlan = new StagePlan(readPlan.withSpare(spare), threads, threadBytes);
    while (stagePlan.memoryBytes() > resources.budgetBytes()) {
      spare = spare * 3 / 4;
      stagePlan = new StagePlan(readPlan.withSpare(spare), threads, threadBytes);
    }
    return stagePlan;
  }
}
