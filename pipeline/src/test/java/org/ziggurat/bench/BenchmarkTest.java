package org.ziggurat.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.CancelledException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.Voxels;
import org.ziggurat.util.json.Json;

class BenchmarkTest {
  private static final Settings SMALL_PIECE = Settings.parse(List.of("--crop=z=0:2,y=0:64,x=0:64"));

  @TempDir Path folder;

  @Test
  void triesEachCodecWhereTheFormatAllowsItAndCleansUp() {
    Results results =
        Benchmark.ofImage(folder, SMALL_PIECE, Ziggurat.SAMPLE).run(new Listener() {});

    assertThat(results.trials())
        .filteredOn(each -> each.compression().equals("none"))
        .hasSize(6)
        .allMatch(each -> each.bytes() >= results.image().bytes());
    assertThat(results.trials())
        .filteredOn(each -> each.compression().startsWith("bzip2"))
        .extracting(Measurement::format)
        .containsExactly("Zarr v2", "N5");
    String json = new BenchmarkReport(Optional.of(results), Optional.empty()).toJson();
    assertThat(Json.read(json.getBytes(UTF_8), "JSON").get("results").items())
        .hasSameSizeAs(results.trials());
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void cancellingCleansUp() {
    Benchmark benchmark = Benchmark.ofNoise(folder, Settings.DEFAULTS, OptionalInt.of(1));
    Listener cancelsAtTheFirstFormat =
        new Listener() {
          @Override
          public void measured(Measurement measurement) {
            benchmark.cancel();
          }
        };

    assertThatThrownBy(() -> benchmark.run(cancelsAtTheFirstFormat))
        .isInstanceOf(CancelledException.class);

    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void noiseSpansItsRangeAndIsTheSameHoweverItIsRead() {
    try (Arena arena = Arena.ofShared()) {
      TestImage noise = TestImage.noise(1, arena);
      Block all = Voxels.readAll(noise);
      Block part =
          Voxels.zeros(
              Box.at(new Coords(0, 0, 0, 700, 900), Coords.zyx(1, 9, 9)), VoxelType.UINT16);
      noise.newReader(new ReadMeter()).read(part);

      Voxels.assertSame(part, Voxels.crop(all, part.box()));
      assertThat(
              LongStream.range(0, 100_000)
                  .map(i -> VoxelType.UINT16.getBits(all.voxels(), i))
                  .summaryStatistics())
          .returns(0L, LongSummaryStatistics::getMin)
          .returns(1999L, LongSummaryStatistics::getMax);
    }
  }
}
