package org.ziggurat.operation.affine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.Voxels;

class OutputGeometryTest {
  private static final Calibration STACK = Calibration.micrometres(2, 0.5, 0.5);

  private static Source stack(Calibration calibration) {
    return AffineCases.source(
        Voxels.random(Coords.zyx(6, 10, 15), VoxelType.UINT16, 1), calibration);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --scale=2,2,2                    | 12,20,30 | 1    | 0.25 | 0.25 | -0.5  | -0.125
          --scale=1,0.5,0.2                | 6,5,3    | 2    | 1    | 2.5  | 0     | 1
          --isotropic                      | 24,10,15 | 0.5  | 0.5  | 0.5  | -0.75 | 0
          --flip=zx                        | 6,10,15  | 2    | 0.5  | 0.5  | 0     | 0
          --rotate=90                      | 6,15,10  | 2    | 0.5  | 0.5  | 0     | 1.25
          --rotate=0,90,0                  | 15,10,6  | 0.5  | 0.5  | 2    | 1.5   | -1.5
          --rotate=0,90,0 --isotropic      | 15,10,24 | 0.5  | 0.5  | 0.5  | 1.5   | -2.25
          --affine=2,0,0,0,0,2,0,0,0,0,2,0 | 12,20,30 | 1    | 0.25 | 0.25 | -1    | -0.25
          --output-shape=3,4,20            | 3,4,20   | 2    | 0.5  | 0.5  | 0     | 0
          --deskew=90                      | 6,10,15  | 2    | 0.5  | 0.5  | 0     | 0
          --deskew=30 --skew-axis=y        | 6,31,15  | 1    | 0.5  | 0.5  | 0     | 0
          """)
  void shapeVoxelSizeAndOriginFollow(
      String arguments,
      String shape,
      double z,
      double y,
      double x,
      double originZ,
      double originX) {
    ImageInfo info = AffineCases.transform(stack(STACK), arguments).info();
    Calibration got = info.calibration();
    assertThat(info.shape().toString()).isEqualTo("1,1," + shape);
    assertThat(
            new double[] {
              got.z().step(), got.y().step(), got.x().step(), got.z().origin(), got.x().origin()
            })
        .containsExactly(new double[] {z, y, x, originZ, originX}, within(1e-9));
  }

  @Test
  void onePositiveAngleTurnsPlanesClockwise() {
    Source source = stack(STACK);
    Block turned = Voxels.readAll(AffineCases.transform(source, "--rotate=90"));
    assertThat(turned.valueAt(Coords.ZEROS.with(Axis.X, 9)))
        .isEqualTo(Voxels.readAll(source).valueAt(Coords.ZEROS));
  }

  @Test
  void aShearMatrixKeepsTheVoxelSize() {
    Calibration got =
        AffineCases.transform(stack(STACK), "--affine=1,0,0,0,0,1,0,0,2.45,0,1,0")
            .info()
            .calibration();
    assertThat(List.of(got.z().step(), got.y().step(), got.x().step()))
        .containsExactly(2.0, 0.5, 0.5);
  }

  @Test
  void calibrationIsNeverInvented() {
    Calibration got =
        AffineCases.transform(stack(Calibration.NONE), "--rotate=10,20,30").info().calibration();
    assertThat(Axis.SPATIAL).noneMatch(axis -> got.get(axis).physical());
  }

  /**
   * A stage that moves a specimen against the travel direction shows plane k what lies k steps
   * along it. Beads are placed in the coverslip's frame: along that travel, across it, and above
   * the glass.
   */
  @ParameterizedTest
  @CsvSource({
    "stage, x, 30",
    "perpendicular, x, 30",
    "stage, y, 30",
    "perpendicular, y, -30",
    "stage, x, -30"
  })
  void beadsLandWhereTheyBelong(String meaning, String axis, double degrees) {
    double pixel = 0.2;
    double travel = 0.45;
    double sin = Math.sin(Math.toRadians(degrees));
    double cos = Math.cos(Math.toRadians(degrees));
    double sign = Math.signum(degrees);
    boolean alongX = axis.equals("x");
    double step = meaning.equals("stage") ? travel : travel * Math.abs(sin);
    for (double[] bead :
        new double[][] {
          {sign * 9.13 + 4, 3.31, -sign * 2.47}, {sign * 12.71 + 4, 4.68, -sign * 2.02}
        }) {
      Block raw = Voxels.zeros(Box.of(Coords.zyx(48, 48, 48)), VoxelType.UINT16);
      for (Coords at : raw.box().positions()) {
        double inPlane = (alongX ? at.x() : at.y()) * pixel;
        double along = sign * at.z() * travel + inPlane * cos - bead[0];
        double across = (alongX ? at.y() : at.x()) * pixel - bead[1];
        double above = -inPlane * sin - bead[2];
        double brightness =
            30000 * Math.exp(-(along * along + across * across + above * above) / 0.5);
        raw.type().setBits(raw.voxels(), raw.offsetOf(at) / 2, Math.round(brightness));
      }
      Source source = AffineCases.source(raw, Calibration.micrometres(step, pixel, pixel));
      String deskew = "--deskew=" + degrees + " --step-is=" + meaning + " --skew-axis=" + axis;
      double inSheet = bead[0] * cos - bead[2] * sin;
      assertCentroid(
          AffineCases.transform(source, deskew),
          bead[0] * sin + bead[2] * cos,
          alongX ? bead[1] : inSheet,
          alongX ? inSheet : bead[1]);
      assertCentroid(
          AffineCases.transform(source, deskew + " --coverslip"),
          bead[2],
          alongX ? bead[1] : bead[0],
          alongX ? bead[0] : bead[1]);
    }
  }

  private static void assertCentroid(Source source, double... micrometres) {
    Block image = Voxels.readAll(source);
    double[] sums = new double[4];
    for (Coords at : image.box().positions()) {
      double value = image.valueAt(at);
      sums[0] += value * at.z();
      sums[1] += value * at.y();
      sums[2] += value * at.x();
      sums[3] += value;
    }
    for (int axis = 0; axis < 3; axis++) {
      Spacing spacing = source.info().calibration().get(Axis.SPATIAL.get(axis));
      assertThat(spacing.physical()).isTrue();
      assertThat(sums[axis] / sums[3])
          .as("axis %d", axis)
          .isCloseTo((micrometres[axis] - spacing.origin()) / spacing.step(), within(0.01));
    }
  }

  @Test
  void aCoarseMaskLandsOnItsImageAndKeepsItsNumbers() {
    Block fine = Voxels.zeros(Box.of(Coords.zyx(4, 8, 12)), VoxelType.UINT32);
    Block coarse = Voxels.random(Coords.zyx(4, 4, 6), VoxelType.UINT32, 8);
    for (Coords at : fine.box().positions()) {
      fine.type()
          .setBits(
              fine.voxels(),
              fine.offsetOf(at) / 4,
              (long) coarse.valueAt(at.floorDiv(Coords.zyx(1, 2, 2))));
    }
    Spacing wide = new Spacing(1, 0.25, true);
    ImageInfo mask =
        ImageInfo.of("cells", coarse.box().shape(), coarse.type())
            .withKind(ImageInfo.Kind.LABELS)
            .withCalibration(STACK.with(Axis.Y, wide).with(Axis.X, wide));
    Series series =
        new Series(
            AffineCases.source(fine, STACK), List.of(new MemorySource(mask, coarse, Coords.ONES)));
    Source moved =
        new AffineOperation(AffineCases.settings("--deskew=31 --rotate=17 --interpolation=cubic"))
            .apply(series)
            .labels()
            .getFirst();
    Source expected =
        AffineCases.transform(series.image(), "--deskew=31 --rotate=17 --interpolation=nearest");
    assertThat(moved.info().calibration()).isEqualTo(expected.info().calibration());
    Voxels.assertSame(Voxels.readAll(moved), Voxels.readAll(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --affine=1,2,3,0,2,4,6,0,0,0,1,0                        | singular
          --affine=0,0,0,0,0,0,0,0,0,0,0,0                        | singular
          --affine=1,0,0                                          | takes 12 numbers
          --affine=1,0,0,99,0,1,0,0,0,0,1,0 --output-shape=5,5,5  | outside --output-shape
          --scale=1,0,1                                           | three factors above 0
          --scale=NaN,1,1                                         | three factors above 0
          --scale=1e6,1e6,1e6                                     | cannot be meant
          --output-shape=2000000000,2000000000,2000000000         | cannot be meant
          --scale=1e-11,1,1                                       | too far
          --scale=1e-200,1e-200,1e-200                            | too far
          --deskew=0                                              | other than 0
          --deskew=30                                             | add --deskew-step
          --isotropic                                             | add --voxel-size
          --rotate=0,30,0                                         | add --voxel-size
          --coverslip                                             | add --deskew
          --interpolation=cubic                                   | needs a transform
          """)
  void nonsenseIsRefusedBeforeAnyWork(String arguments, String advice) {
    Source source = stack(Calibration.micrometres(Double.NaN, 0.5, 0.5));
    assertThatThrownBy(() -> AffineCases.transform(source, arguments))
        .isInstanceOf(SettingsException.class)
        .hasMessageContaining(advice);
  }

  @Test
  void aDeskewNeedsThePixelSize() {
    assertThatThrownBy(
            () -> AffineCases.transform(stack(Calibration.NONE), "--deskew=30 --deskew-step=1"))
        .hasMessage("--deskew needs the pixel size, which test does not give; add --voxel-size.");
  }
}
