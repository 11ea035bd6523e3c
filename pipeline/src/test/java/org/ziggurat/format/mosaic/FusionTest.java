package org.ziggurat.format.mosaic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.testing.Specimen.at;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Tiling;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Specimen;
import org.ziggurat.testing.Voxels;

class FusionTest {
  private static final Coords TILE = new Coords(2, 2, 3, 12, 16);
  private static final List<Coords> POSITIONS =
      List.of(at(0, 1, 0), at(1, 0, 11), at(0, 9, 2), at(0, 8, 12), at(0, 30, 40));

  private static Tiling tiling(List<Block> tiles, List<Coords> positions) {
    return Tiling.placed(
        IntStream.range(0, tiles.size())
            .mapToObj(
                i ->
                    new Tiling.Tile(
                        "t" + i,
                        Series.of(new MemorySource(tiles.get(i), Coords.zyx(1, 5, 16))),
                        positions.get(i)))
            .toList(),
        0);
  }

  private static Source feathered(Tiling tiling) {
    return Fusion.again(Fusion.of("m", tiling).image(), tiling, true).image();
  }

  private static List<Block> randomTiles(VoxelType type) {
    return IntStream.range(0, POSITIONS.size())
        .mapToObj(i -> Voxels.random(TILE, type, i))
        .toList();
  }

  @Test
  void theLastTileIsKeptAndGapsAreBackground() {
    List<Block> tiles = randomTiles(VoxelType.UINT16);
    Tiling tiling = Tiling.placed(tiling(tiles, POSITIONS).tiles(), 7);
    Block expected = Specimen.computed(new Coords(2, 2, 4, 42, 56), VoxelType.UINT16, _ -> 7);
    for (int i = 0; i < tiles.size(); i++) {
      expected.copyFrom(tiles.get(i).translate(POSITIONS.get(i)));
    }
    SourceContract.check(Fusion.of("m", tiling).image(), expected);
  }

  @Test
  void featheringKeepsAnInfinityInEitherTile() {
    Block endless = Specimen.computed(TILE, VoxelType.FLOAT32, _ -> Double.POSITIVE_INFINITY);
    Block ones = Specimen.computed(TILE, VoxelType.FLOAT32, _ -> 1);
    for (List<Block> tiles :
        List.of(List.of(endless, ones), List.of(ones, endless), List.of(endless, endless))) {
      Block fused = Voxels.readAll(feathered(tiling(tiles, List.of(at(0, 0, 0), at(0, 0, 8)))));
      assertThat(fused.valueAt(at(0, 5, 12))).isEqualTo(Double.POSITIVE_INFINITY);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"UINT8", "UINT16", "INT16", "UINT32", "FLOAT32"})
  void featheringGivesTheWeightedMeanInWhicheverBoxItIsRead(VoxelType type) {
    List<Block> tiles = randomTiles(type);
    Source mosaic = feathered(tiling(tiles, POSITIONS));
    Block fused = Voxels.readAll(mosaic);
    for (Coords voxel : fused.box().positions()) {
      double sum = 0;
      double weights = 0;
      for (int i = 0; i < tiles.size(); i++) {
        Coords in = voxel.minus(POSITIONS.get(i));
        if (Box.of(TILE).contains(Box.at(in, Coords.ONES))) {
          double weight =
              Math.min(in.y() + 1, 12 - in.y()) * (double) Math.min(in.x() + 1, 16 - in.x());
          sum += weight * tiles.get(i).valueAt(in);
          weights += weight;
        }
      }
      double error = Math.abs(fused.valueAt(voxel) - (weights == 0 ? 0 : sum / weights));
      if (error > (type.isFloat() ? 0.01 : 1.5)) {
        throw new AssertionError(voxel + " is off by " + error);
      }
    }
    SourceContract.check(mosaic, fused);
  }

  @Test
  void eachStoredBlockIsDecodedOnceThoughItLiesInSeveralReads() {
    Tiling tiling = tiling(randomTiles(VoxelType.UINT8), POSITIONS);
    Source mosaic = feathered(tiling);
    try (Source.Reader reader = mosaic.newReader(new ReadMeter())) {
      Coords step = Coords.zyx(1, 7, 7);
      for (Coords index : mosaic.info().bounds().cells(step).positions()) {
        reader.read(
            Voxels.zeros(Box.cell(index, step).intersect(mosaic.info().bounds()), VoxelType.UINT8));
      }
    }
    assertThat(tiling.tiles())
        .flatMap(tile -> ((MemorySource) tile.series().image()).reads().values())
        .containsOnly(1);
  }

  @Test
  void masksAreJoinedAndNeverBlended() {
    Coords shape = Coords.zyx(1, 4, 10);
    List<Tiling.Tile> tiles = new ArrayList<>();
    for (int number : List.of(10, 200)) {
      Block voxels = Specimen.computed(shape, VoxelType.UINT8, _ -> number);
      ImageInfo info = ImageInfo.of("cells", shape, VoxelType.UINT8);
      Source mask = Outputs.source(info.withKind(ImageInfo.Kind.LABELS), voxels);
      tiles.add(
          new Tiling.Tile(
              "t",
              new Series(Outputs.source(info, voxels), List.of(mask)),
              at(0, 0, 6L * tiles.size())));
    }
    Tiling tiling = Tiling.placed(tiles, 0);
    Series mosaic = Fusion.again(Fusion.of("m", tiling).image(), tiling, true);

    assertThat(Voxels.readAll(mosaic.image()).valueAt(at(0, 1, 7))).isEqualTo(86);
    SourceContract.check(
        mosaic.labels().getFirst(),
        Specimen.computed(
            Coords.zyx(1, 4, 16), VoxelType.UINT8, voxel -> voxel.x() < 6 ? 10 : 200));
    Tiling unlike =
        Tiling.placed(
            List.of(
                tiles.getFirst(),
                new Tiling.Tile("bare", Series.of(tiles.getLast().series().image()), at(0, 0, 6))),
            0);
    assertThatThrownBy(() -> Fusion.of("m", unlike)).hasMessageContainingAll("bare", "its masks");
  }
}
