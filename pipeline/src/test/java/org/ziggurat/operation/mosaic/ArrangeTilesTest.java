package org.ziggurat.operation.mosaic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.testing.Specimen.at;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Specimen;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class ArrangeTilesTest {
  private static final Coords TILE = Coords.zyx(1, 10, 20);
  private static final Block WHOLE = Specimen.grains(Coords.zyx(1, 18, 52), VoxelType.UINT8, 1);

  @TempDir Path folder;

  /** A field whose pixels are half a micrometre, on a stage whose zero is far away. */
  private static Source field(long y, long x) {
    double top = 1000 + y / 2.0;
    double left = -300 + x / 2.0;
    PlaneTable planes =
        new PlaneTable.Builder()
            .add(0, 0, 0)
            .set(PlaneTable.Column.POSITION_Y, top)
            .set(PlaneTable.Column.POSITION_X, left)
            .build();
    Spacing step = Spacing.of(0.5);
    return Outputs.source(
        ImageInfo.of("field", TILE, VoxelType.UINT8)
            .withCalibration(
                Calibration.NONE
                    .with(Axis.Y, step.withOrigin(top))
                    .with(Axis.X, step.withOrigin(left)))
            .withMetadata(metadata -> metadata.planes(planes)),
        Specimen.tile(WHOLE, at(0, y, x), TILE));
  }

  private static Dataset arranged(Dataset dataset, String... options) {
    return new ArrangeTiles("scan", Settings.parse(List.of(options))).apply(dataset);
  }

  @Test
  void mereStagePositionsAreJoinedOnlyOnRequest() {
    Path file = folder.resolve("scan.ome.tif");
    Source overview = Outputs.random("overview", Coords.zyx(1, 5, 5), VoxelType.UINT8, 1);
    Outputs.write(Outputs.dataset(field(8, 16), overview, field(0, 0)), file);

    assertThat(TestInputs.open(file).series()).hasSize(3);
    List<Source> images = TestInputs.open(file, "--mosaic=place").sources();

    assertThat(images).map(image -> image.info().name()).containsExactly("scan", "overview");
    ImageInfo mosaic = images.getFirst().info();
    SourceContract.check(
        images.getFirst(), Specimen.seenBy(WHOLE, List.of(at(0, 8, 16), at(0, 0, 0)), TILE));
    assertThat(mosaic.calibration().x()).isEqualTo(new Spacing(0.5, -300, true));
    assertThat(mosaic.metadata().planes().first(PlaneTable.Column.POSITION_Y)).isEqualTo(1000);
  }

  @Test
  void aWellsFieldsAreJoinedRoundByRound() {
    Dataset fields =
        Outputs.dataset(
            field(0, 0), field(0, 16), field(0, 0), field(0, 32), field(8, 0), field(0, 0));
    Plate plate =
        new Plate(
            "p",
            List.of("A", "B"),
            List.of("1"),
            List.of(new Plate.Well(0, 0, List.of(0, 1, 2, 3)), new Plate.Well(1, 0, List.of(4, 5))),
            List.of(round(1, 0, 1, 4, 5), round(2, 2, 3)));

    Dataset joined = arranged(fields.withPlate(Optional.of(plate)), "--mosaic=place");

    assertThat(joined.sources())
        .map(image -> image.info().name() + " " + image.info().shape())
        .containsExactly("A1 1,1,1,10,36", "A1 1,1,1,10,52", "B1 1,1,1,18,20");
    assertThat(joined.plate().orElseThrow().wells())
        .map(Plate.Well::fields)
        .containsExactly(List.of(0, 1), List.of(2));
    assertThat(joined.plate().orElseThrow().acquisitions())
        .map(Plate.Acquisition::fields)
        .containsExactly(List.of(0, 2), List.of(1));
    assertThat(arranged(joined, "--mosaic=tiles").plate()).contains(plate);
  }

  private static Plate.Acquisition round(int id, Integer... fields) {
    return new Plate.Acquisition(
        id, "", OptionalLong.empty(), OptionalLong.empty(), Map.of(), List.of(fields));
  }

  @Test
  void noImageHidesAnotherAtItsPosition() {
    Dataset twice = Outputs.dataset(field(0, 0), field(0, 0), field(0, 16), field(0, 16));

    assertThat(arranged(twice, "--mosaic=place").sources())
        .map(image -> image.info().name())
        .containsExactly("scan", "scan 2");
    assertThatThrownBy(() -> arranged(Outputs.dataset(field(0, 0), field(0, 0)), "--mosaic=place"))
        .hasMessageContaining("no tiles to join");
  }

  @Test
  void positionsWithoutAPixelSizeNeedOne() {
    Function<Source, Source> uncalibrated =
        image ->
            Outputs.source(image.info().withCalibration(Calibration.NONE), Voxels.readAll(image));
    Dataset fields =
        Outputs.dataset(uncalibrated.apply(field(0, 0)), uncalibrated.apply(field(0, 16)));

    assertThatThrownBy(() -> arranged(fields, "--mosaic=place"))
        .hasMessageContaining("--voxel-size");
    assertThat(
            arranged(fields, "--mosaic=place", "--voxel-size=,0.5,0.5")
                .sources()
                .getFirst()
                .info()
                .shape()
                .x())
        .isEqualTo(36);
  }

  @ParameterizedTest
  @CsvSource({
    "rows, same, 0 1 2 3 4 5",
    "snake-rows, same, 0 1 2 5 4 3",
    "columns, same, 0 3 1 4 2 5",
    "snake-columns, same, 0 3 4 1 2 5",
    "rows, flip-y, 3 4 5 0 1 2"
  })
  void filesFillAStatedGridInTheNaturalOrderOfTheirNames(String order, String axes, String cells)
      throws IOException {
    int number = 8;
    for (int cell : Stream.of(cells.split(" ", -1)).map(Integer::valueOf).toList()) {
      Block tile = Specimen.tile(WHOLE, at(0, cell / 3 * 8L, cell % 3 * 16L), TILE);
      Specimen.savePng(tile, folder.resolve("z" + number++ + ".png"));
    }

    Source mosaic =
        TestInputs.image(
            folder, "--grid=3x2", "--overlap=20%", "--grid-order=" + order, "--stage-axes=" + axes);

    Voxels.assertSame(Voxels.readAll(mosaic), WHOLE);
    assertThat(mosaic.tiling().orElseThrow().tiles().getFirst().name()).isEqualTo("z8.png");
    assertThatThrownBy(() -> TestInputs.open(folder, "--grid=2x2"))
        .hasMessageContaining("needs 4 tiles");
    assertThatThrownBy(() -> TestInputs.open(folder, "--mosaic=stitch"))
        .hasMessageContaining("--grid");
  }
}
