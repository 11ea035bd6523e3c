package org.ziggurat.engine;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.ziggurat.format.ngff.write.NgffDriver;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.StagePlan;
import org.ziggurat.progress.JobControl;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.SmallTasks;
import org.ziggurat.testing.Voxels;

/** One thread plays every worker, so each order of events here is the only one. */
class WorkerGroupsTest {
  private final ExecutionPlan plan =
      SmallTasks.plan(
          new MemorySource(Voxels.random(Coords.zyx(5, 8, 8), VoxelType.UINT8, 1), Coords.ONES),
          Settings.DEFAULTS.with(Options.CHUNKS, Coords.zyx(1, 8, 8)).with(Options.LEVELS, 1),
          NgffDriver.V04,
          12,
          1000);
  private final StagePlan stagePlan = plan.parts().getFirst().stages().getFirst();
  private final List<Long> finished = new ArrayList<>();

  private WorkerGroups groupsFor(int taskCount) {
    List<Map.Entry<Journal.TaskId, Box>> tasks = new ArrayList<>();
    for (Iterator<Box> boxes = stagePlan.stage().tasks(); tasks.size() < taskCount; ) {
      tasks.add(Map.entry(new Journal.TaskId(0, 0, tasks.size()), boxes.next()));
    }
    Counters counters =
        new Counters(plan.publicPlan().pyramids(), plan.publicPlan().costs(), new JobControl());
    return new WorkerGroups(
        stagePlan, tasks.iterator(), task -> finished.add(task.id.number()), counters);
  }

  private static void complete(WorkerGroups.Member member, Work work) {
    if (work instanceof Work.Allocate buffer) {
      buffer.pool().allocate(buffer.level());
    }
    member.done(work);
  }

  private static long taskOfFirstRead(WorkerGroups.Member member) throws InterruptedException {
    while (true) {
      Work work = requireNonNull(member.take());
      if (work instanceof Work.Read read) {
        return read.step().task.id.number();
      }
      complete(member, work);
    }
  }

  @Test
  void eachGroupBeginsATaskOfItsOwn() throws InterruptedException {
    try (WorkerGroups groups = groupsFor(5)) {
      assertThat(stagePlan.groups()).isEqualTo(3);
      for (long task = 0; task < 3; task++) {
        assertThat(taskOfFirstRead(groups.join())).isEqualTo(task);
      }
    }
  }

  @Test
  void aWorkerWhoseGroupHasNoTaskLeftDoesTheOthers() throws InterruptedException {
    try (WorkerGroups groups = groupsFor(5)) {
      WorkerGroups.Member member = groups.join();
      for (Work work = member.take(); work != null; work = member.take()) {
        complete(member, work);
      }
    }

    assertThat(finished).containsExactly(0L, 3L, 4L, 1L, 2L);
  }

  @Test
  void withOneTaskLeftEveryWorkerGetsThatOne() throws InterruptedException {
    try (WorkerGroups groups = groupsFor(1)) {
      groups.join();

      assertThat(taskOfFirstRead(groups.join())).isZero();
    }
  }

  @Test
  void aStopReachesEveryGroup() throws InterruptedException {
    try (WorkerGroups groups = groupsFor(5)) {
      groups.stop();

      assertThat(groups.join().take()).isNull();
    }
  }
}
