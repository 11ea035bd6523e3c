package org.ziggurat.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Modulo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Transform;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Voxels;

/** Each operation keeps an image's metadata true of the voxels that it gives. */
class MetadataOperationsTest {
  private static final Coords SHAPE = new Coords(4, 3, 2, 6, 8);
  private static final Affine MIRROR = Affine.scaling(1, 1, -1);

  /** A plane's time spells its place: 123 for t = 1, c = 2 and z = 3. */
  private static Dataset image() {
    PlaneTable.Builder planes = new PlaneTable.Builder();
    for (Coords at : Box.of(new Coords(4, 3, 2, 1, 1)).positions()) {
      planes
          .add(at.t(), at.c(), at.z())
          .set(Column.TIME, (double) (100 * at.t() + 10 * at.c() + at.z()));
      planes.set(Column.POSITION_X, 1000);
    }
    ImageInfo info =
        ImageInfo.of("image", SHAPE, VoxelType.UINT8)
            .withCalibration(Calibration.micrometres(1, 0.5, 0.5))
            .withChannels(
                (c, channel) ->
                    channel.withOptics(
                        Optics.NONE.with(Optics.Quantity.EMISSION_WAVELENGTH, 500 + c)))
            .withMetadata(
                metadata ->
                    metadata
                        .planes(planes.build())
                        .modulos(List.of(new Modulo(Axis.T, "phase", "", "", List.of("a", "b"))))
                        .transforms(
                            List.of(
                                new Transform("", MIRROR),
                                new Transform("atlas", Affine.scaling(2, 2, 2))))
                        .orientation(
                            Map.of(Axis.Z, "inferior-to-superior", Axis.X, "left-to-right")));
    return Outputs.dataset(Outputs.source(info, Voxels.random(SHAPE, VoxelType.UINT8, 1)));
  }

  private static ImageInfo after(String... options) {
    return Ziggurat.edit(image(), Outputs.settings(options)).series().getFirst().image().info();
  }

  private static double[] times(ImageInfo info) {
    return info.metadata().planes().stated(Column.TIME).toArray();
  }

  @Test
  void planesAndOpticsFollowACropAndAChoiceOfChannels() {
    ImageInfo info = after("--channels=2,0", "--crop=t=1:3,z=1:2");
    assertThat(times(info)).containsExactly(121, 101, 221, 201);
    assertThat(info.metadata().planes().plane(3)).isEqualTo(new Coords(1, 1, 0, 0, 0));
    assertThat(info.channels())
        .map(channel -> channel.optics().get(Optics.Quantity.EMISSION_WAVELENGTH))
        .containsExactly(502.0, 500.0);
  }

  @Test
  void aCropKeepsEachVoxelsPlaceUnderAMirror() {
    ImageInfo info = after("--crop=x=4:8");
    assertThat(info.toSpace().apply(2, 0, 0, 0)).isEqualTo(-2);
    assertThat(info.metadata().planes().first(Column.POSITION_X)).isEqualTo(998);
  }

  @ParameterizedTest
  @CsvSource({"t=2:4, ab", "t=1:3, ba", "t=1:4, bab", "t=1:2, b"})
  void aFoldedAxisLabelsEachPositionThatACropKeeps(String crop, String labels) {
    assertThat(String.join("", after("--crop=" + crop).metadata().modulos().getFirst().labels()))
        .isEqualTo(labels);
  }

  @Test
  void renamedAxesTakeTheirFactsAlong() {
    ImageInfo info = after("--axes=zctxy");
    assertThat(info.metadata().planes().plane(1)).isEqualTo(new Coords(0, 0, 1, 0, 0));
    assertThat(times(info)).startsWith(0, 100, 200, 300, 10);
    assertThat(info.metadata().modulos().getFirst().axis()).isEqualTo(Axis.Z);
    assertThat(info.metadata().orientation()).isEqualTo(Map.of(Axis.Y, "left-to-right"));
    assertThat(info.metadata().transforms().getFirst().map()).isEqualTo(Affine.scaling(1, -1, 1));
  }

  @Test
  void aFlipReversesDirectionsAndTheOrderOfPlanes() {
    ImageInfo info = after("--flip=z");
    assertThat(times(info)).startsWith(1, 0, 11, 10);
    assertThat(info.metadata().orientation())
        .isEqualTo(Map.of(Axis.Z, "superior-to-inferior", Axis.X, "left-to-right"));
  }

  @Test
  void whatAnObliqueTransformMakesUntrueIsLeftOutAndNamed() {
    Dataset turned = Ziggurat.edit(image(), Outputs.settings("--rotate=0,30,0"));
    ImageInfo info = turned.series().getFirst().image().info();
    assertThat(times(info)).hasSize(12).startsWith(0, 10, 20, 100);
    assertThat(info.metadata().orientation()).isEmpty();
    assertThat(turned.notes()).singleElement().asString().contains("planes' times", "orientation");
  }

  @Test
  void aNewVoxelSizeMovesNothingInOtherCoordinateSystems() {
    ImageInfo info = after("--voxel-size=3,3,3");
    Affine toAtlas = info.calibration().toAffine().then(info.metadata().transforms().get(1).map());
    assertThat(toAtlas.apply(2, 0, 0, 6)).isEqualTo(6, within(1e-12));
    assertThat(info.toSpace().apply(2, 0, 0, 6)).isEqualTo(-18);
  }

  @Test
  void pastTheLimitEachStackKeepsItsFirstPlane() {
    int depth = LimitMetadata.MOST_PLANES / 2 + 1;
    PlaneTable.Builder planes = new PlaneTable.Builder();
    for (int row = 0; row < 2 * depth; row++) {
      planes.add(row / depth, 0, row % depth).set(Column.TIME, row);
    }
    Coords shape = new Coords(2, 1, depth, 1, 1);
    ImageInfo info =
        ImageInfo.of("long", shape, VoxelType.UINT8)
            .withMetadata(metadata -> metadata.planes(planes.build()));
    Dataset limited =
        new LimitMetadata(false)
            .apply(Outputs.dataset(Outputs.source(info, Voxels.zeros(Box.of(shape), info.type()))));
    assertThat(times(limited.series().getFirst().image().info())).containsExactly(0, depth);
    assertThat(limited.notes()).singleElement().asString().contains("first of each stack");
  }
}
