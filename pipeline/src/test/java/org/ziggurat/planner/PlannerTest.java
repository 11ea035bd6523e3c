package org.ziggurat.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.ResourceDefaults;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.SmallTasks;

class PlannerTest {
  private static final double UNKNOWN = Double.NaN;

  private record MetadataOnly(ImageInfo info, Layout layout) implements Source {
    @Override
    public Reader newReader(ReadMeter meter) {
      throw new AssertionError("Planning reads no pixels");
    }
  }

  private static Source source(Coords shape, Coords block, Calibration calibration) {
    ImageInfo info = ImageInfo.of("test", shape, VoxelType.UINT16).withCalibration(calibration);
    return new MetadataOnly(info, Layout.of(block, info.bytes(), 0));
  }

  private static Source stack(Calibration calibration) {
    return source(Coords.zyx(100, 2000, 2000), Coords.zyx(1, 1, 2000), calibration);
  }

  private static Plan plan(Source source, String... arguments) {
    Settings settings =
        Settings.parse(List.of("--memory=1g", "--threads=2"))
            .withAll(Settings.parse(List.of(arguments)));
    return Ziggurat.plan(SmallTasks.datasetOf(source), settings);
  }

  private static List<Long> depths(Plan plan) {
    return plan.pyramids().getFirst().levels().stream().map(level -> level.shape().z()).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"96m", "256m", "8g"})
  void extraThreadsFitTheBudgetAndAreLeftOutWhenThreadsAreGiven(String memory) {
    Pyramid pyramid = plan(stack(Calibration.NONE)).pyramids().getFirst();
    Settings settings = Settings.parse(List.of("--memory=" + memory));
    Resources resources = Resources.of(ResourceDefaults.budgetBytes(settings), 2, 4 << 20);
    Function<Settings, StagePlan> first =
        given ->
            BudgetFitter.fit(pyramid, stack(Calibration.NONE), resources, given)
                .orElseThrow()
                .stages()
                .getFirst();

    StagePlan free = first.apply(settings);
    StagePlan fixed = first.apply(settings.with(Options.THREADS, 2));

    assertThat(fixed.extraThreads()).isZero();
    assertThat(free.threads()).isEqualTo(fixed.threads());
    assertThat(free.extraThreads() > 0).isEqualTo(!memory.equals("96m"));
    assertThat(free.memoryBytes())
        .isBetween(
            fixed.memoryBytes() + free.extraThreads() * free.threadBytes(),
            resources.budgetBytes());
  }

  @Test
  void anisotropicStacksMoveTowardsCubes() {
    assertThat(depths(plan(stack(Calibration.micrometres(1.2, 0.3, 0.3)))))
        .containsExactly(100L, 100L, 100L, 50L);
    assertThat(depths(plan(stack(Calibration.micrometres(0.59, 0.3, 0.3)))))
        .containsExactly(100L, 50L, 25L, 13L);
  }

  @Test
  void noCalibrationCountsAsCubesButAMissingZIsLeftAlone() {
    assertThat(depths(plan(stack(Calibration.NONE)))).containsExactly(100L, 50L, 25L, 13L);
    assertThat(depths(plan(stack(Calibration.micrometres(UNKNOWN, 5, 5))))).containsOnly(100L);
  }

  @ParameterizedTest
  @CsvSource({"mean, 10.75", "nearest, 10"})
  void levelsLineUpInSpace(String method, double origin) {
    Calibration calibration =
        Calibration.micrometres(1, 0.5, 0.5).with(Axis.X, new Spacing(0.5, 10, true));
    Level level =
        plan(stack(calibration), "--downsample=" + method).pyramids().getFirst().levels().get(2);
    assertThat(level.calibration().x()).isEqualTo(new Spacing(2, origin, true));
  }

  @Test
  void hugePlanesInStripsAreReadOnceInBands() {
    Costs costs =
        plan(
                source(Coords.zyx(512, 20_000, 20_000), Coords.zyx(1, 8, 20_000), Calibration.NONE),
                "--chunks=64,64,64",
                "--memory=400m")
            .costs();
    assertThat(costs.sourceBytesToRead()).isEqualTo(costs.sourceBytes());
    assertThat(costs.memoryBytes()).isLessThanOrEqualTo(400L << 20);
  }

  @Test
  void plannedChunksGrowFlatterForASourceOfWholePlanes() {
    Plan plan =
        plan(source(Coords.zyx(64, 6000, 6000), Coords.zyx(1, 6000, 6000), Calibration.NONE));
    assertThat(plan.pyramids().getFirst().levels().getFirst().chunk().z()).isLessThan(32);
    assertThat(plan.costs().sourceBytesToRead()).isEqualTo(plan.costs().sourceBytes());
  }

  @Test
  void aBudgetTooSmallNamesTheSmallestThatWorks() {
    String[] message = new String[1];
    assertThatThrownBy(() -> plan(stack(Calibration.NONE), "--chunks=32,256,256", "--memory=1m"))
        .satisfies(e -> message[0] = e.getMessage());
    int smallest = Integer.parseInt(message[0].replaceFirst(".*--memory (\\d+)m.*", "$1"));

    assertThat(
            plan(stack(Calibration.NONE), "--chunks=32,256,256", "--memory=" + smallest + "m")
                .costs()
                .threads())
        .isEqualTo(1);
    assertThatThrownBy(
            () ->
                plan(
                    stack(Calibration.NONE),
                    "--chunks=32,256,256",
                    "--memory=" + (smallest - 1) + "m"))
        .isInstanceOf(ZigguratException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--format=ome-zarr-0.4 --shards=32,256,256",
        "--chunks=32,256,256 --shards=48,256,256",
        "--chunks=1,1,1 --shards=100,2000,2000"
      })
  void contradictoryShardsAreWrongUsage(String arguments) {
    assertThatThrownBy(() -> plan(stack(Calibration.NONE), arguments.split(" ")))
        .isInstanceOf(SettingsException.class)
        .hasMessageContaining("shards");
  }

  @Test
  void theDefaultBudgetRespectsSlurm() {
    assertThat(ResourceDefaults.defaultBudget(64L << 30, Map.of())).isEqualTo(32L << 30);
    assertThat(ResourceDefaults.defaultBudget(64L << 30, Map.of("SLURM_MEM_PER_NODE", "4096")))
        .isEqualTo(2L << 30);
    assertThat(
            ResourceDefaults.defaultBudget(
                64L << 30, Map.of("SLURM_MEM_PER_CPU", "1024", "SLURM_CPUS_ON_NODE", "8")))
        .isEqualTo(4L << 30);
  }
}
