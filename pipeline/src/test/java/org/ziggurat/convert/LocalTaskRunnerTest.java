package org.ziggurat.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.CancelledException;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Voxels;

class LocalTaskRunnerTest {
  private final List<Source> fields =
      IntStream.range(0, 8)
          .mapToObj(i -> Outputs.random("field" + i, Coords.zyx(1, 70, 90), VoxelType.UINT16, i))
          .toList();

  @TempDir Path folder;

  private Conversion prepare(Path output, String... arguments) {
    Settings settings =
        Outputs.settings("--chunks=1,32,32").withAll(Settings.parse(List.of(arguments)));
    return Conversion.prepare(
        new Job("memory", output.toString(), settings),
        Outputs.dataset(fields.toArray(Source[]::new)));
  }

  /** Holds the first image at its first chunk until the last image has one, then runs a step. */
  private static void holdFirstForLast(Conversion conversion, Runnable step) {
    CompletableFuture<Boolean> lastHasBegun = new CompletableFuture<>();
    conversion.onChunk(
        (pyramid, _, _) -> {
          if (pyramid.series() == 7) {
            step.run();
            lastHasBegun.complete(true);
          } else if (pyramid.series() == 0) {
            lastHasBegun.orTimeout(30, TimeUnit.SECONDS).join();
          }
        });
  }

  private void assertHoldsTheFields(Path output) {
    Outputs.verify(output);
    try (Dataset written = Ziggurat.open(output.toString())) {
      for (int i = 0; i < fields.size(); i++) {
        Voxels.assertSame(
            Voxels.readAll(written.series().get(i).image()), Voxels.readAll(fields.get(i)));
      }
    }
  }

  @Test
  void smallImagesRunSideBySideWithinThePlannedMemory() {
    Path output = folder.resolve("out.zarr");
    try (Conversion conversion = prepare(output)) {
      holdFirstForLast(conversion, () -> {});

      assertThat(conversion.run().peakMemoryBytes())
          .isLessThanOrEqualTo(conversion.plan().costs().memoryBytes());
    }
    assertHoldsTheFields(output);
  }

  @Test
  void resumingDoesOnlyTheImagesThatAStopLeftUnfinished() {
    Path output = folder.resolve("out.zarr");
    try (Conversion conversion = prepare(output)) {
      holdFirstForLast(conversion, conversion::cancel);
      assertThatThrownBy(conversion::run).isInstanceOf(CancelledException.class);
    }
    List<Integer> built = new CopyOnWriteArrayList<>();

    try (Conversion conversion = prepare(output, "--resume", "--threads=1")) {
      conversion.onChunk((pyramid, _, _) -> built.add(pyramid.series()));
      conversion.run();
    }

    assertThat(built).containsOnly(0, 7);
    assertHoldsTheFields(output);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--threads=1", "--memory=8m", "--format=ome-tiff --compression=none"})
  void imagesTakeTurnsWithOneThreadLittleMemoryOrOneFile(String options) {
    List<Integer> built = new CopyOnWriteArrayList<>();
    Path output = folder.resolve(options.contains("tiff") ? "out.ome.tif" : "out.zarr");

    try (Conversion conversion = prepare(output, options.split(" ", -1))) {
      conversion.onChunk((pyramid, _, _) -> built.add(pyramid.series()));
      conversion.run();
    }

    assertThat(built).isSorted().contains(0, 7);
  }
}
