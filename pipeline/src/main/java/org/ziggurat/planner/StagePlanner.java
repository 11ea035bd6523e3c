package org.ziggurat.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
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
    return new ReadPlanner(stage(pyramid, first, resources), layout, resources)
        .find()
        .map(readPlan -> spendTheRest(readPlan, resources));
  }

  /** The least budget for which {@link #plan} gives something: one thread, a tile at a time. */
  public static long smallestBudget(Pyramid pyramid, Layout source, Resources resources) {
    long bytes = 0;
    Layout layout = source;
    for (int first = 0; first < pyramid.levels().size(); ) {
      Stage stage = stage(pyramid, first, resources);
      bytes = Math.max(bytes, new ReadPlanner(stage, layout, resources).smallestBudget());
      layout = stage.hasResidue() ? stage.residueLayout() : layout;
      first = stage.end();
    }
    return bytes;
  }

  private static Stage stage(Pyramid pyramid, int first, Resources resources) {
    Stage stage = Stage.smallest(pyramid, first, first + 1);
    while (stage.hasResidue()) {
      Stage deeper = Stage.smallest(pyramid, first, stage.end() + 1);
      int levels = deeper.end() - first;
      long allowed = resources.usualTaskBytes() * (levels <= USUAL_STAGE_LEVELS ? 16 : 1);
      if (levels > 2 && deeper.taskBytes() > Math.max(allowed, stage.taskBytes())) {
        break;
      }
      stage = deeper;
    }
    for (Axis axis : Axis.ALL.reversed()) {
      while (stage.taskBytes() < resources.leastTaskBytes()
          && stage.task().get(axis) < stage.bounds().shape().get(axis)) {
        stage = stage.alignedTo(Coords.ONES.with(axis, stage.task().get(axis) * 2));
      }
    }
    return stage;
  }

  /** Adds threads first, then the spare tiles that let them read ahead while others compress. */
  private static StagePlan spendTheRest(ReadPlan readPlan, Resources resources) {
    Stage stage = readPlan.stage();
    long threadBytes = readPlan.threadBytes(resources.writerBytes());
    long affordable = (resources.budgetBytes() - readPlan.tileBytes()) / threadBytes;
    int threads = (int) Math.min(resources.threads(), affordable);
    long step =
        Box.of(readPlan.order().cells().getLast()).cells(stage.tile(stage.first())).volume();
    long spare =
        2L * threads
            + Math.min(step, ReadPlanner.SMALL_ENOUGH_BYTES / stage.tileBytes(stage.first()));
    StagePlan stagePlan = new StagePlan(readPlan.withSpare(spare), threads, threadBytes);
    while (stagePlan.memoryBytes() > resources.budgetBytes()) {
      spare = spare * 3 / 4;
      stagePlan = new StagePlan(readPlan.withSpare(spare), threads, threadBytes);
    }
    return stagePlan;
  }
}
