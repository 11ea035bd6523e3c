package org.ziggurat.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.ziggurat.error.CancelledException;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.settings.Interpolation;
import org.ziggurat.util.json.Json;

class AffineBenchmarkTest {
  private static final Coords SHAPE = Coords.zyx(6, 40, 70);

  private final AffineBenchmark benchmark = new AffineBenchmark(SHAPE, 2, Duration.ZERO);

  @Test
  void everyStepComputesTheWholeEnlargement() {
    try (Arena arena = Arena.ofShared()) {
      Enlargement work = new Enlargement(SHAPE, arena);
      AffineResults results =
          benchmark.run(
              work,
              new Listener() {
                @Override
                public void timed(AffineTiming timing) {
                  for (Coords at : Box.of(SHAPE).positions()) {
                    assertThat(work.output().valueAt(at.times(Coords.zyx(2, 2, 2))))
                        .isEqualTo(work.input().valueAt(at));
                  }
                  work.output().voxels().fill((byte) 0);
                }
              });

      assertThat(results.timings()).hasSize(results.withoutOpenCl().isPresent() ? 3 : 6);
      assertThat(results.timings())
          .filteredOn(each -> each.device().equals("CPU"))
          .extracting(AffineTiming::interpolation)
          .containsExactly(Interpolation.values());
      String json = new BenchmarkReport(Optional.empty(), Optional.of(results)).toJson();
      assertThat(Json.read(json.getBytes(UTF_8), "JSON").get("affine").get("results").items())
          .hasSameSizeAs(results.timings());
    }
  }

  @Test
  void cancellingStopsIt() {
    Listener cancels =
        new Listener() {
          @Override
          public void timed(AffineTiming timing) {
            benchmark.cancel();
          }
        };
    assertThatThrownBy(() -> benchmark.run(cancels)).isInstanceOf(CancelledException.class);
  }
}
