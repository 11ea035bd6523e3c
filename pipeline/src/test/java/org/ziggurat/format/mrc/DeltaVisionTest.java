package org.ziggurat.format.mrc;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Volumes;
import org.ziggurat.testing.Voxels;

class DeltaVisionTest {
  private static final Block IMAGE = Voxels.random(new Coords(4, 2, 3, 4, 5), VoxelType.UINT16, 1);

  @TempDir Path folder;

  /** A section every second, with z fastest and then wavelength, and the stage's x for each. */
  private Path save(IntToDoubleFunction stage) throws IOException {
    ByteBuffer header = MrcWriter.deltaVision(LITTLE_ENDIAN, IMAGE.box().shape(), 2);
    for (int section = 0, at = 1024 + 32; section < 24; section++, at += 160) {
      header.putFloat(at + 4, section).putFloat(at + 8, (float) stage.applyAsDouble(section));
      header.putFloat(at + 32, 0.05f).putFloat(at + 40, 475);
    }
    return Files.write(folder.resolve("a.dv"), Volumes.join(header.array(), Volumes.bytes(IMAGE)));
  }

  @ParameterizedTest
  @CsvSource({"0, xyztc, a.r3d", "1, xyczt, a.mrc", "2, xyzct, renamed"})
  void sectionsComeInThreeOrders(int sequence, String order, String name) throws IOException {
    ByteBuffer header = MrcWriter.deltaVision(BIG_ENDIAN, IMAGE.box().shape(), sequence);
    Source source =
        Volumes.image(
            Files.write(
                folder.resolve(name),
                Volumes.join(header.array(), Volumes.bytes(IMAGE, order, BIG_ENDIAN))));
    SourceContract.check(source, IMAGE);
    assertThat(source.info().calibration()).isEqualTo(Calibration.micrometres(0.3, 0.2, 0.1));
    assertThat(source.info().channels())
        .extracting(Channel::name)
        .containsExactly("525 nm", "632 nm");
  }

  @Test
  void recordsGiveTimesExposuresAndThePlace() throws IOException {
    ImageInfo info = Volumes.image(save(_ -> 70)).info();
    assertThat(info.calibration().t()).isEqualTo(Spacing.of(6));
    assertThat(info.calibration().x().origin()).isEqualTo(70);
    assertThat(info.metadata().planes().get(23, PlaneTable.Column.EXPOSURE)).isEqualTo(0.05);
    assertThat(info.channels().getLast().optics().get(Optics.Quantity.EXCITATION_WAVELENGTH))
        .isEqualTo(475);
  }

  @Test
  void pointsThatAreVisitedInTurnAreSeries() throws IOException {
    List<Series> series = Volumes.open(save(section -> section / 6 % 2 == 0 ? 100 : 200)).series();
    assertThat(series).hasSize(2);
    Block second = Voxels.zeros(IMAGE.box().with(Axis.T, 0, 2), IMAGE.type());
    for (int t = 0; t < 2; t++) {
      Block time = Voxels.crop(IMAGE, IMAGE.box().with(Axis.T, 2 * t + 1, 2 * t + 2));
      second.copyFrom(time.translate(Coords.ZEROS.with(Axis.T, -t - 1)));
    }
    SourceContract.check(series.getLast().image(), second);
    assertThat(series.getLast().image().info().calibration().t().step()).isEqualTo(12);
  }

  @Test
  void pointsThatAreVisitedOnceAreSeries() throws IOException {
    List<Series> series = Volumes.open(save(section -> 100 + 50 * (section / 6))).series();
    assertThat(series)
        .extracting(each -> each.image().info().calibration().x().origin())
        .containsExactly(100.0, 150.0, 200.0, 250.0);
    Block last = Voxels.crop(IMAGE, IMAGE.box().with(Axis.T, 3, 4));
    SourceContract.check(series.getLast().image(), last.translate(Coords.ZEROS.with(Axis.T, -3)));
  }

  @Test
  void aStageThatMovesOnceLeavesATimeSeries() throws IOException {
    SourceContract.check(Volumes.image(save(section -> section < 12 ? 100 : 150)), IMAGE);
  }

  @Test
  void anUnfinishedRoundOfPointsIsNotTakenForTimes() throws IOException {
    Probe file = Probe.of(save(section -> 100 + 50 * (section / 6 % 3)));
    assertThatThrownBy(() -> new MrcFormat().open(file, Settings.DEFAULTS))
        .isInstanceOf(UnreadVariantException.class)
        .hasMessageContaining("equally often");
  }

  @Test
  void pointsWithinAStackAreNotTakenForDepths() throws IOException {
    Probe file = Probe.of(save(section -> 100 + 50 * (section % 3)));
    assertThatThrownBy(() -> new MrcFormat().open(file, Settings.DEFAULTS))
        .isInstanceOf(UnreadVariantException.class);
  }
}
