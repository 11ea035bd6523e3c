package org.ziggurat.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.viewer.geometry.Plane;
import org.ziggurat.viewer.geometry.Viewport;

class GeometryTest {
  @Test
  void zoomingLeavesThePointUnderTheCursorInPlace() {
    Viewport before = Viewport.EMPTY.resized(400, 300).fitting(1000, 200, 3);
    Viewport after = before.zoomedAbout(70, 210, 5);
    assertThat(after.zoom()).isEqualTo(5 * before.zoom());
    assertThat(after.toU(70)).isCloseTo(before.toU(70), within(1e-9));
    assertThat(after.toV(210)).isCloseTo(before.toV(210), within(1e-9));
  }

  @Test
  void sideViewsAreStretchedToTheirTrueProportions() {
    Camera camera = new Camera();
    camera.resize(100, 100, 2);
    ImageInfo info = ImageInfo.of("test", Coords.zyx(10, 50, 50), VoxelType.UINT8);
    camera.setImage(info.withCalibration(Calibration.micrometres(2, 0.5, 0.5)), false);
    camera.setPlane(Plane.XZ);
    assertThat(camera.viewport().toY(10) - camera.viewport().toY(0)).isEqualTo(80);
    camera.actualSize();
    assertThat(camera.viewport().zoom()).isEqualTo(0.5);
  }

  @ParameterizedTest
  @CsvSource({"0.25,1,20 µm,80", "0.004,1,200 nm,50", "10,0.1,10 mm,100", "NaN,2,50 px,100"})
  void theScaleBarHasARoundLength(double step, double zoom, String label, double pixels) {
    ScaleBar bar = ScaleBar.of(Spacing.of(step), zoom);
    assertThat(bar.label()).isEqualTo(label);
    assertThat(bar.pixels()).isCloseTo(pixels, within(1e-6));
  }

  @Test
  void aPlaceIsCoveredOnceAllItsChannelsAre() {
    Coords corner = new Coords(0, 0, 2, 5, 5);
    Coverage coverage =
        new Coverage(Box.at(corner, new Coords(1, 2, 8, 10, 25)), Coords.zyx(4, 10, 10));
    for (long x : new long[] {0, 10, 20}) {
      coverage.mark(new Coords(0, 0, 0, 0, x));
    }
    coverage.mark(new Coords(0, 1, 0, 0, 20));
    assertThat(coverage.marked(Plane.XY, corner, false))
        .containsExactly(Box.at(corner, new Coords(1, 2, 4, 10, 20)));
    assertThat(coverage.marked(Plane.XY, corner, true))
        .containsExactly(Box.at(corner.with(Axis.X, 25), new Coords(1, 2, 4, 10, 5)));
    assertThat(coverage.marked(Plane.XY, corner.with(Axis.Z, 6), false)).isEmpty();
    assertThat(coverage.marked(Plane.XY, corner.with(Axis.Z, 1), false)).isEmpty();
  }
}
