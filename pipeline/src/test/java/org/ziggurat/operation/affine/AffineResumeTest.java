package org.ziggurat.operation.affine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.SmallTasks;
import org.ziggurat.testing.Voxels;
import org.ziggurat.testing.ZarrOracle;

class AffineResumeTest {
  /** Large enough for two tasks, which are what a resumed run keeps. */
  private static final Coords SHAPE = Coords.zyx(128, 384, 384);

  private static final Block IMAGE = Voxels.random(SHAPE, VoxelType.UINT16, 7);
  private static final String COMMON =
      "--device=cpu --threads=2 --memory=256m --no-sync --compression=none --format=ome-zarr-0.4"
          + " --chunks=16,64,64 --levels=3 ";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"--deskew=31.8 --interpolation=cubic", "--rotate=20,3,2"})
  void aCancelledTransformResumesToTheUnbrokenResult(String transform) {
    Progress unbroken = convert("whole", transform);
    cancelNearTheEnd("resumed", transform);

    Progress resumed = convert("resumed", transform + " --resume");

    assertThat(resumed.bytesWritten()).isPositive().isLessThan(unbroken.bytesWritten() * 3 / 4);
    assertSameLevels("resumed", "whole");
  }

  @Test
  void anotherTransformIsRefusedEvenIfItGivesTheSameShape() {
    String transform = "--rotate=20 --flip=x --output-shape=128,384,384";
    cancelNearTheEnd("resumed", transform);

    for (String other :
        List.of(
            transform.replace("=20", "=20.001"),
            transform.replace("=x", "=y"),
            transform + " --interpolation=nearest",
            "")) {
      assertThatThrownBy(() -> convert("resumed", other + " --resume"), other)
          .isInstanceOf(ZigguratException.class)
          .hasMessageContaining("settings have changed");
    }

    convert("resumed", transform + " --resume");
    convert("whole", transform);
    assertSameLevels("resumed", "whole");
  }

  private Conversion prepare(String name, String arguments) {
    Settings settings = AffineCases.settings(COMMON + arguments.strip());
    ImageInfo info =
        ImageInfo.of("stack", SHAPE, IMAGE.type())
            .withCalibration(Calibration.micrometres(1, 0.8, 0.8));
    Dataset dataset =
        SmallTasks.datasetOf(new MemorySource(info, IMAGE, Coords.zyx(1, 1, SHAPE.x())));
    return Conversion.prepare(
        new Job("stack", pathOf(name), settings), Ziggurat.edit(dataset, settings));
  }

  private Progress convert(String name, String arguments) {
    try (Conversion conversion = prepare(name, arguments)) {
      return conversion.run();
    }
  }

  private void cancelNearTheEnd(String name, String arguments) {
    try (Conversion conversion = prepare(name, arguments)) {
      conversion.onChunk(
          (_, _, _) -> {
            if (conversion.progress().levels().getFirst().fraction() > 0.9) {
              conversion.cancel();
            }
          });
      assertThatThrownBy(conversion::run).isInstanceOf(CancelledException.class);
    }
    assertThat(Path.of(pathOf(name))).as("the finished tasks").isNotEmptyDirectory();
    assertThatThrownBy(() -> Ziggurat.open(pathOf(name))).isInstanceOf(ZigguratException.class);
  }

  private void assertSameLevels(String name, String expected) {
    ZarrOracle ours = ZarrOracle.of(Path.of(pathOf(name)));
    ZarrOracle theirs = ZarrOracle.of(Path.of(pathOf(expected)));
    for (String level : List.of("0", "1", "2")) {
      Voxels.assertSame(ours.read(level, IMAGE.type()), theirs.read(level, IMAGE.type()));
    }
  }

  private String pathOf(String name) {
    return folder.resolve(name + ".zarr").toString();
  }
}
