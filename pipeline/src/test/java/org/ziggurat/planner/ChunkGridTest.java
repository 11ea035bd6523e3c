package org.ziggurat.planner;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.convert.OutputFormats;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.Outputs;

class ChunkGridTest {
  private static final Coords USUAL = Coords.zyx(128, 1024, 1024);

  private static ExecutionPlan.Part plan(int planes, boolean uploads, boolean isV1, String option) {
    Settings settings = Settings.parse(List.of("--memory=8g", option));
    Dataset stack = Outputs.dataset(UnreadStack.of(planes, false));
    return Planner.plan(stack, settings, OutputFormats.driverFor(settings), uploads, isV1)
        .parts()
        .getFirst();
  }

  private static Coords shardOf(ExecutionPlan.Part part) {
    return part.pyramid().levels().getFirst().shard().orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({"256, 256", "2560, 256", "12800, 512", "25600, 1024"})
  void shardsAreNarrowUnlessThatMakesOverAThousandAndTheTasksStayTheSame(int planes, int width) {
    ExecutionPlan.Part part = plan(planes, false, false, "--threads=16");

    assertThat(shardOf(part)).isEqualTo(Coords.zyx(128, 1024, width));
    assertThat(part.stages().getFirst().stage().task()).isEqualTo(Coords.zyx(128, 1024, 2048));
  }

  @Test
  void aSmallImageIsOneShard() {
    assertThat(shardOf(plan(32, false, false, "--threads=16")))
        .isEqualTo(Coords.zyx(32, 2048, 2048));
  }

  @Test
  void shardsStayWideIfGivenOrUploadedOrBegunByJournalVersion1() {
    assertThat(shardOf(plan(2560, false, false, "--shards=128,1024,1024"))).isEqualTo(USUAL);
    assertThat(shardOf(plan(2560, true, false, "--threads=16"))).isEqualTo(USUAL);
    assertThat(shardOf(plan(2560, false, true, "--threads=16"))).isEqualTo(USUAL);
  }

  @Test
  void anArchivesShardsAreAsWideAsTheRowsThatAreRead() {
    assertThat(shardOf(plan(2560, false, false, "--format=ozx")))
        .isEqualTo(Coords.zyx(128, 1024, 2048));
  }
}
