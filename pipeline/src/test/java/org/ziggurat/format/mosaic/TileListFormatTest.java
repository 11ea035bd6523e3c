package org.ziggurat.format.mosaic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.testing.Specimen.at;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Source;
import org.ziggurat.image.Tiling;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Specimen;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class TileListFormatTest {
  private static final Coords TILE = Coords.zyx(1, 10, 12);
  private static final Block WHOLE = Specimen.grains(Coords.zyx(1, 14, 24), VoxelType.UINT8, 1);
  private static final List<Coords> POSITIONS = List.of(at(0, 3, 0), at(0, 0, 9));

  @TempDir Path folder;

  private Path list(String text) throws IOException {
    Specimen.savePng(Specimen.tile(WHOLE, POSITIONS.get(0), TILE), folder.resolve("a [0; 1].png"));
    Specimen.savePng(Specimen.tile(WHOLE, POSITIONS.get(1), TILE), folder.resolve("sub/µ.png"));
    return Files.writeString(folder.resolve("TileConfiguration.txt"), text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "dim = 2\na [0; 1].png; ; (-4.0, 3.0)\nsub/µ.png; ; (5.4, -0.3)\n",
        "\uFEFF# Tiles\r\n\r\n dim=2 \r\n\r\n\ta [0; 1].png ;;( -4 , 3e0 ) \r\nsub\\µ.png;0;(5,0)",
        "dim = 3\rmultiseries = true\ra [0; 1].png; 0; (-4, 3, 7)\rsub/µ.png; 0; (5, 0, 7)\r"
      })
  void aListOrItsFolderIsOneImageHoweverItWasSaved(String text) throws IOException {
    Path list = list(text);
    Block expected = Specimen.seenBy(WHOLE, POSITIONS, TILE);

    SourceContract.check(TestInputs.image(list), expected);
    Voxels.assertSame(Voxels.readAll(TestInputs.image(folder)), expected);
    assertThat(TestInputs.image(list).info().calibration().x().origin()).isEqualTo(-4);
    assertThat(TestInputs.image(list).tiling().orElseThrow().tiles())
        .extracting(Tiling.Tile::name)
        .containsExactly("a [0; 1].png", "µ.png");
    assertThat(TestInputs.open(list).notes()).anyMatch(note -> note.contains("not keep both"));
  }

  @Test
  void tilesThatAreKeptApartHaveTheirPositions() throws IOException {
    Path list = list("dim = 2\na [0; 1].png; ; (0, 3)\nsub/µ.png; ; (9.25, 0)\n");

    List<Source> tiles = TestInputs.open(list, "--mosaic=tiles", "--voxel-size=,2,2").sources();

    assertThat(tiles)
        .map(tile -> tile.info().calibration().x().origin())
        .containsExactly(0.0, 18.5);
    SourceContract.check(tiles.get(1), Specimen.tile(WHOLE, POSITIONS.get(1), TILE));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sub/µ.png; ; (9,5, 0,0) | Line 3 of | 4 numbers",
        "sub/µ.png; ; (NaN, 0) | Line 3 of | no number",
        "sub/µ.png (9, 0) | Line 3 of | is not like",
        "a [0; 1].png; ; (9, 0) | Line 3 of | a second time",
        "sub/µ.png; ; (0, 0) | µ.png has the position of | would hide it",
        "sub/µ.png; 1; (9, 0) | µ.png has the images | 0 to 0",
        "../b.png; ; (9, 0) | names ../b.png | outside its folder",
        "sub\\..\\..\\b.png; ; (9, 0) | b.png | outside its folder",
        "/b.png; ; (9, 0) | names /b.png | outside its folder",
        "gone.png; ; (9, 0) | lacks the tile gone.png | --fill-gaps",
        "TileConfiguration.txt; ; (9, 0) | its tile | is a list of tiles"
      })
  void aBadLineIsRefusedWithItsCause(String line, String where, String why) throws IOException {
    TestInputs.assertRefused(list("dim = 2\na [0; 1].png; ; (0, 0)\n" + line), where, why);
  }

  @Test
  void aFoldersListIsFoundInAnyCase() throws IOException {
    Path list = list("dim = 2\na [0; 1].png; ; (0, 0)\nsub/µ.png; ; (9, 0)\n");
    Files.move(
        Files.move(list, folder.resolve("aside")), list.resolveSibling("tileconfiguration.TXT"));
    assertThat(TestInputs.open(list.getParent()).sources().getFirst().info().shape().x())
        .isEqualTo(TILE.x() + 9);
  }

  @Test
  void textInAnotherEncodingIsNamedAsSuch() throws IOException {
    Path list =
        Files.writeString(list(""), "dim = 2\nsub/µ.png; ; (0, 0)", StandardCharsets.UTF_16);
    TestInputs.assertRefused(list, "TileConfiguration.txt is not UTF-8");
  }

  @Test
  void aMissingTileIsLeftOutOnlyOnRequest() throws IOException {
    Dataset dataset =
        TestInputs.open(list("dim = 2\nsub/µ.png; ; (0, 0)\ngone.png; ; (9, 0)"), "--fill-gaps");

    assertThat(dataset.sources().getFirst().info().shape()).isEqualTo(TILE);
    assertThat(dataset.notes()).anyMatch(note -> note.contains("gone.png"));
  }

  @Test
  void noOutputReplacesATile() throws IOException {
    Path tile = folder.resolve("tile.ome.tif");
    Outputs.write(Outputs.dataset(Outputs.random("t", TILE, VoxelType.UINT8, 1)), tile);
    Path list = list("dim = 2\nsub/µ.png; ; (0, 0)\ntile.ome.tif; ; (9, 0)");
    byte[] before = Files.readAllBytes(tile);

    assertThatThrownBy(() -> Outputs.convert(list, tile, "--overwrite"))
        .isInstanceOf(ZigguratException.class);
    assertThat(tile).hasBinaryContent(before);
  }
}
