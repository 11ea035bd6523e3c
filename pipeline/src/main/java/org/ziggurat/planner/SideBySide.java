package org.ziggurat.planner;

import java.util.List;
import org.ziggurat.operation.ComputedSource;
import org.ziggurat.plan.Pyramid;

/**
 * Decides how many small images, such as a plate's fields, are built at once, each on one thread.
 * One at a time, they have too few chunks to share out, and all threads wait for each one's sync.
 */
public final class SideBySide {
  /** About a second's work for one core, so that the last image keeps the others little waiting. */
  private static final long SMALL_BYTES = 128L << 20;

  private SideBySide() {}

  /** The memory that gives each thread an image of its own; 0 if these images cannot share them. */
  static long memoryBytes(List<ExecutionPlan.Part> parts, long budgetBytes) {
    return count(parts, budgetBytes) == 1 ? 0 : firstStage(parts).threads() * bytesEach(parts);
  }

  /** How many images to build at once in so much memory; 1 unless that keeps every thread busy. */
  public static int count(List<ExecutionPlan.Part> parts, long memoryBytes) {
    if (parts.size() < 2 || !parts.stream().allMatch(SideBySide::canShare)) {
      return 1;
    }
    StagePlan first = firstStage(parts);
    int most = Math.min(parts.size(), first.threads() + first.extraThreads());
    int count = (int) Math.min(most, memoryBytes / bytesEach(parts));
    return count >= first.threads() ? count : 1;
  }

  /** A part's stages as they run beside others. Their tasks are the same. */
  public static List<StagePlan> stagesOf(ExecutionPlan.Part part) {
    return part.stages().stream()
        .map(stage -> new StagePlan(stage.readPlan(), 1, stage.threadBytes()))
        .toList();
  }

  public static boolean isSmall(Pyramid pyramid) {
    return pyramid.bytes() <= SMALL_BYTES;
  }

  /** A cache is sized for all of its threads, and a spill's disk space is planned for one image. */
  private static boolean canShare(ExecutionPlan.Part part) {
    return isSmall(part.pyramid())
        && ComputedSource.cacheCount(part.source()) == 0
        && !part.source().layout().isSequential()
        && part.stages().getFirst().spill().isEmpty();
  }

  private static long bytesEach(List<ExecutionPlan.Part> parts) {
    long bytes = 1;
    for (ExecutionPlan.Part part : parts) {
      for (StagePlan stage : stagesOf(part)) {
        bytes = Math.max(bytes, stage.memoryBytes());
      }
    }
    return bytes;
  }

  private static StagePlan firstStage(List<ExecutionPlan.Part> parts) {
    return parts.getFirst().stages().getFirst();
  }
}
