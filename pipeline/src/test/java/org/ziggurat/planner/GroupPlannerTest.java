package org.ziggurat.planner;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.convert.OutputFormats;
import org.ziggurat.convert.resume.ResumeKey;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.Outputs;

class GroupPlannerTest {
  private static ExecutionPlan plan(int planes, boolean isSequential, String options) {
    Settings settings = Settings.parse(List.of(options.split(" ", -1)));
    return Planner.plan(
        Outputs.dataset(UnreadStack.of(planes, isSequential)),
        settings,
        OutputFormats.driverFor(settings));
  }

  private static StagePlan firstStage(ExecutionPlan plan) {
    return plan.parts().getFirst().stages().getFirst();
  }

  @ParameterizedTest
  @CsvSource({
    "25600, 7, 1",
    "25600, 16, 4",
    "25600, 64, 16",
    "2560, 64, 3", // A fourth task in hand would make a stop lose more than a twelfth.
    "256, 64, 1"
  })
  void fourThreadsMakeAGroupAsLongAsAStopLosesLittle(int planes, int threads, int groups) {
    ExecutionPlan plan = plan(planes, false, "--memory=8g --threads=" + threads);

    assertThat(firstStage(plan).groups()).isEqualTo(groups);
    assertThat(firstStage(plan).threads()).isEqualTo(threads);
  }

  @Test
  void aSmallBudgetGivesFewerGroupsAndTheSameTasks() {
    ExecutionPlan small = plan(25600, false, "--memory=2g --threads=64");
    ExecutionPlan single = plan(25600, false, "--memory=2g --threads=1");

    assertThat(firstStage(small).groups()).isBetween(2, 15);
    assertThat(small.publicPlan().costs().memoryBytes()).isLessThanOrEqualTo(2L << 30);
    assertThat(ResumeKey.geometry(small)).isEqualTo(ResumeKey.geometry(single));
  }

  @Test
  void oneStreamOrOneFileHasOneGroup() {
    String options = "--memory=8g --threads=64";

    assertThat(firstStage(plan(25600, true, options)).groups()).isOne();
    assertThat(firstStage(plan(25600, false, options + " --format=hdf5")).groups()).isOne();
  }
}
