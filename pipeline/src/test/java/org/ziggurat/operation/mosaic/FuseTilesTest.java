package org.ziggurat.operation.mosaic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;
import static org.ziggurat.testing.Specimen.at;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.mosaic.Fusion;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.image.Tiling;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Mosaic;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.settings.StageAxes;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Specimen;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class FuseTilesTest {
  private static final Coords TILE = Coords.zyx(1, 80, 96);
  private static final Block WHOLE = Specimen.grains(Coords.zyx(1, 220, 260), VoxelType.UINT8, 1);

  /** Three rows of three, which overlap by 20 and 24 pixels. */
  private static final List<Coords> STAGE =
      IntStream.range(0, 9).mapToObj(i -> at(0, 4 + i / 3 * 60L, 4 + i % 3 * 72L)).toList();

  private static final List<Coords> REAL =
      IntStream.range(0, 9)
          .mapToObj(i -> STAGE.get(i).plus(at(0, i * 5 % 7 - 3, i * 3 % 5 - 2)))
          .toList();

  @TempDir Path folder;

  private static Dataset mosaic(List<Block> tiles, List<Coords> stage) {
    List<Tiling.Tile> listed =
        IntStream.range(0, tiles.size())
            .mapToObj(
                i ->
                    new Tiling.Tile(
                        "t" + i,
                        Series.of(new MemorySource(tiles.get(i), Coords.zyx(1, 4, 4))),
                        stage.get(i)))
            .toList();
    return Dataset.of(
        "Memory", List.of(Fusion.of("m", Tiling.placed(listed, 0).movedTo(stage))), List.of());
  }

  private static List<Block> cut(Block whole, List<Coords> positions, Coords shape) {
    return new ArrayList<>(positions.stream().map(at -> Specimen.tile(whole, at, shape)).toList());
  }

  private static Dataset stitched(Dataset placed, String... options) {
    Settings settings = Settings.parse(List.of(options)).with(Options.MOSAIC, Mosaic.STITCH);
    return new FuseTiles(settings, TilePositions.NONE).apply(placed);
  }

  private static Tiling tilingOf(Dataset dataset) {
    return dataset.sources().getFirst().tiling().orElseThrow();
  }

  private static List<Coords> fromFirst(List<Coords> positions) {
    return positions.stream().map(at -> at.minus(positions.getFirst())).toList();
  }

  @Test
  void stitchingRestoresTheSpecimenExactly() {
    Dataset result = stitched(mosaic(cut(WHOLE, REAL, TILE), STAGE));

    SourceContract.check(result.sources().getFirst(), Specimen.seenBy(WHOLE, REAL, TILE));
    assertThat(tilingOf(result).seams())
        .hasSize(12)
        .allMatch(seam -> seam.isUsed() && seam.quality() > 0.99);
  }

  @Test
  void stacksAreAlsoMovedInZAndMatchedOnTheChosenChannel() {
    Coords tile = new Coords(1, 2, 12, 40, 48);
    Block grains = Specimen.grains(Coords.zyx(16, 48, 90), VoxelType.UINT8, 2);
    Block whole =
        Specimen.computed(
            new Coords(1, 2, 16, 48, 90),
            VoxelType.FLOAT32,
            at -> at.c() == 0 ? 5 : grains.valueAt(at.with(Axis.C, 0)));
    List<Coords> real = List.of(at(3, 0, 0), at(0, 2, 35));
    Dataset placed = mosaic(cut(whole, real, tile), List.of(at(0, 0, 0), at(0, 0, 32)));

    assertThat(stitched(placed).notes()).anyMatch(note -> note.startsWith("No overlap matched"));
    Voxels.assertSame(
        Voxels.readAll(stitched(placed, "--stitch-channel=1").sources().getFirst()),
        Specimen.seenBy(whole, real, tile));
    assertThatThrownBy(() -> stitched(placed, "--stitch-channel=2"))
        .hasMessageContaining("from 0 to 1");
  }

  @ParameterizedTest
  @CsvSource({"FLIP_X, flip-x", "FLIP_XY, flip-xy", "SWAP, swap", "SWAP_FLIP_X, swap-flip-y"})
  void aStageWhoseAxesAreFlippedOrSwappedIsNoticed(StageAxes mistake, String cure) {
    Dataset result = stitched(mosaic(cut(WHOLE, REAL, TILE), mistake.apply(STAGE)));

    assertThat(fromFirst(tilingOf(result).positions())).isEqualTo(fromFirst(REAL));
    assertThat(result.notes()).anyMatch(note -> note.endsWith("--stage-axes " + cure + "."));
  }

  @Test
  void anOverlapThatIsFarWiderThanStatedIsFound() {
    List<Coords> stated =
        IntStream.range(0, 9).mapToObj(i -> at(0, i / 3 * 76L, i % 3 * 92L)).toList();

    Dataset result = stitched(mosaic(cut(WHOLE, REAL, TILE), stated));

    assertThat(fromFirst(tilingOf(result).positions())).isEqualTo(fromFirst(REAL));
  }

  @Test
  void aBlankTileFollowsItsNeighboursWhereTheCameraIsTurned() {
    List<Coords> real =
        IntStream.range(0, 9)
            .mapToObj(i -> STAGE.get(i).plus(at(0, i % 3 * 3L, i / 3 * 2L)))
            .toList();
    List<Block> tiles = cut(WHOLE, real, TILE);
    tiles.set(8, Voxels.zeros(Box.of(TILE), VoxelType.UINT8));

    Tiling tiling = tilingOf(stitched(mosaic(tiles, STAGE)));

    assertThat(fromFirst(tiling.positions())).isEqualTo(fromFirst(real));
    assertThat(tiling.seams()).allMatch(seam -> seam.isUsed() == (seam.to() != 8));
  }

  @Test
  void unrelatedTilesStayWhereTheStageSaysDespiteTheirShadingAndStripes() {
    Block stripes = Voxels.random(Coords.zyx(1, 1, TILE.x()), VoxelType.UINT8, 0);
    List<Block> tiles = new ArrayList<>();
    for (int seed = 0; seed < STAGE.size(); seed++) {
      Block own = Specimen.grains(TILE, VoxelType.UINT8, seed);
      tiles.add(
          Specimen.computed(
              TILE,
              VoxelType.UINT16,
              at ->
                  9000
                      - Math.pow(at.y() - 40.0, 2)
                      - Math.pow(at.x() - 48.0, 2)
                      + stripes.valueAt(at.with(Axis.Y, 0))
                      + own.valueAt(at) / 2));
    }

    Tiling tiling = tilingOf(stitched(mosaic(tiles, STAGE)));

    assertThat(fromFirst(tiling.positions())).isEqualTo(fromFirst(STAGE));
    assertThat(tiling.seams()).noneMatch(Tiling.Seam::isUsed);
  }

  static Stream<Named<ToDoubleFunction<Coords>>> repeatingPatterns() {
    return Stream.of(
        named("a gradient", at -> 7.0 * at.y() + 11.0 * at.x()),
        named("a gradient along x", at -> 5.0 * at.x()),
        named("a shallow gradient", at -> 0.13 * at.y() + 0.31 * at.x()),
        named("a sawtooth", at -> (at.y() + at.x()) % 64),
        named("a bowl", at -> 0.2 * at.y() * at.y() + 0.3 * at.x() * at.x()),
        named("upright stripes", at -> wave(0.7 * at.x())),
        named("diagonal stripes", at -> wave(0.4 * (at.y() + at.x()))),
        named("fine oblique stripes", at -> wave(0.37 * at.y() + 0.93 * at.x())),
        named("broad oblique stripes", at -> wave(0.19 * at.y() - 0.08 * at.x())),
        named("a chessboard", at -> (at.y() / 3 + at.x() / 3) % 2 * 900),
        named("a grid", at -> at.y() % 7 == 0 || at.x() % 9 == 0 ? 900 : 0));
  }

  private static double wave(double phase) {
    return 1000 + 900 * Math.sin(phase);
  }

  @ParameterizedTest
  @MethodSource("repeatingPatterns")
  void aPatternThatMatchesAtManyShiftsIsNoMatch(ToDoubleFunction<Coords> pattern) {
    Block whole = Specimen.computed(Coords.zyx(1, 150, 180), VoxelType.UINT16, pattern);
    List<Coords> real = Stream.of(0, 1, 4).map(REAL::get).toList();
    List<Coords> stage = Stream.of(0, 1, 4).map(STAGE::get).toList();

    Tiling tiling = tilingOf(stitched(mosaic(cut(whole, real, TILE), stage)));

    assertThat(tiling.seams()).hasSize(2).noneMatch(Tiling.Seam::isUsed);
    assertThat(fromFirst(tiling.positions())).isEqualTo(fromFirst(stage));
  }

  @Test
  void stacksWhosePlanesAreAlikeAreMovedOnlyInThePlane() {
    Coords tile = Coords.zyx(6, 40, 48);
    Block flat =
        Specimen.computed(
            Coords.zyx(6, 48, 90), VoxelType.UINT16, at -> WHOLE.valueAt(at.with(Axis.Z, 0)));
    List<Block> tiles = cut(flat, List.of(at(0, 0, 0), at(0, 2, 35)), tile);

    Tiling tiling = tilingOf(stitched(mosaic(tiles, List.of(at(0, 0, 0), at(1, 0, 32)))));

    assertThat(tiling.positions()).containsExactly(at(0, 0, 0), at(1, 2, 35));
  }

  @Test
  void eachChosenWellOfAPlateIsStitchedByItself() throws IOException {
    Map<String, List<Coords>> wells =
        Map.of(
            "A01", List.of(at(0, 0, 0), at(0, 3, 70)),
            "B02", List.of(at(0, 102, 100), at(0, 100, 175)),
            "C03", List.of(at(0, 50, 0), at(0, 50, 72)));
    for (Map.Entry<String, List<Coords>> well : wells.entrySet()) {
      for (int field = 0; field < 2; field++) {
        Specimen.savePng(
            Specimen.tile(WHOLE, well.getValue().get(field), TILE),
            folder.resolve("screen/scan_%s_s%d.png".formatted(well.getKey(), field + 1)));
      }
    }
    Path output = folder.resolve("out.zarr");

    Outputs.convert(
        folder.resolve("screen"),
        output,
        "--mosaic=stitch",
        "--grid=2x1",
        "--overlap=25",
        "--wells=A1:B2");

    Dataset written = TestInputs.open(output);
    assertThat(written.plate().orElseThrow().wells())
        .containsExactly(new Plate.Well(0, 0, List.of(0)), new Plate.Well(1, 1, List.of(1)));
    Voxels.assertSame(
        Voxels.readAll(written.sources().getFirst()),
        Specimen.seenBy(WHOLE, wells.get("A01"), TILE));
    Voxels.assertSame(
        Voxels.readAll(written.sources().getLast()),
        Specimen.seenBy(WHOLE, wells.get("B02"), TILE));
    Outputs.verify(folder.resolve("screen"), output);
  }

  @Test
  void onlyTheOverlapsAreRead() {
    Dataset placed = mosaic(cut(WHOLE, REAL.subList(0, 2), TILE), STAGE.subList(0, 2));

    stitched(placed);

    MemorySource left = (MemorySource) tilingOf(placed).tiles().getFirst().series().image();
    assertThat(left.reads().keySet()).isNotEmpty().allMatch(block -> block.x() * 4 >= 56);
  }

  @Test
  void aStitchedCropResumesAndVerifiesByThePositionsInItsReceipt() throws IOException {
    Path list = Specimen.saveTiles(WHOLE, REAL, STAGE, TILE, folder.resolve("tiles"));
    Path output = folder.resolve("out.zarr");
    String[] options = {
      "--mosaic=stitch", "--crop=x=10:200", "--flip=z", "--chunks=1,64,64", "--resume"
    };
    Outputs.cancelAt(3, list, output, options);
    Outputs.convert(list, output, options);

    Block seen = Specimen.seenBy(WHOLE, REAL, TILE);
    Voxels.assertSame(
        Outputs.read(output),
        Specimen.tile(seen, at(0, 0, 10), seen.box().shape().with(Axis.X, 190)));
    Outputs.verify(list, output);
    Outputs.edit(
        output.resolve("zarr.json"), "(\"tiles\"\\s*:\\s*\\[\\s*\\[(\\s*\\d+,){3}\\s*)\\d+", "$12");
    assertThatThrownBy(() -> Outputs.verify(list, output)).isInstanceOf(ZigguratException.class);
  }

  @Test
  void knownPositionsAreTakenWithoutReading() {
    Dataset placed = mosaic(cut(WHOLE, REAL, TILE), STAGE);

    Dataset result =
        new FuseTiles(
                Settings.parse(List.of("--mosaic=stitch")), new TilePositions(Map.of(0, REAL)))
            .apply(placed);

    assertThat(tilingOf(placed).tiles())
        .allMatch(tile -> ((MemorySource) tile.series().image()).reads().isEmpty());
    assertThat(fromFirst(TilePositions.in(result).of(0))).isEqualTo(fromFirst(REAL));
  }
}
