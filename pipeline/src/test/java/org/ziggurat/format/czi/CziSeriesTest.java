package org.ziggurat.format.czi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ziggurat.format.czi.CziWriter.RAW;
import static org.ziggurat.format.czi.CziWriter.ZSTD;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Specimen;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class CziSeriesTest {
  @TempDir Path folder;

  private static Block plane(int seed) {
    return Voxels.random(Coords.zyx(1, 6, 8), VoxelType.UINT16, seed);
  }

  private Path write(CziWriter writer) throws IOException {
    return writer.write(folder.resolve("a.czi"));
  }

  private static List<String> names(Dataset dataset) {
    return dataset.sources().stream().map(source -> source.info().name()).toList();
  }

  private static void assertImages(Dataset dataset, Block... expected) {
    assertThat(dataset.series()).hasSameSizeAs(expected);
    for (int i = 0; i < expected.length; i++) {
      SourceContract.check(dataset.sources().get(i), expected[i]);
    }
  }

  private static void paste(Block tile, long y, long x, Block into) {
    for (Coords at : tile.box().positions()) {
      long to = into.offsetOf(at.plus(new Coords(0, 0, 0, y, x))) / into.type().bytes();
      into.type().setBits(into.voxels(), to, (long) tile.valueAt(at));
    }
  }

  @Test
  void scenesThatNameWellsMakeAPlate() throws IOException {
    CziWriter writer = new CziWriter().xml(CziSeeds.DESCRIBED);
    Dataset dataset =
        TestInputs.open(write(writer.add(plane(1), RAW, "S=1 X=9000").add(plane(0), RAW, "S=0")));
    assertImages(dataset, plane(0), plane(1));
    assertThat(names(dataset)).containsExactly("P1", "P2");
    Plate plate = dataset.plate().orElseThrow();
    assertThat(plate.rows()).hasSize(8);
    assertThat(plate.columns()).hasSize(12);
    assertThat(plate.wells())
        .containsExactly(new Plate.Well(1, 10, List.of(1)), new Plate.Well(3, 5, List.of(0)));
  }

  @ParameterizedTest
  @CsvSource({"I, illumination", "H, phase", "V, view", "R, rotation", "B, block", "S, scene"})
  void eachIndexOfAFurtherAxisIsASeries(String letter, String word) throws IOException {
    CziWriter writer =
        new CziWriter().add(plane(1), RAW, letter + "=1").add(plane(0), RAW, letter + "=0");
    Dataset dataset = TestInputs.open(write(writer));
    assertImages(dataset, plane(0), plane(1));
    assertThat(names(dataset)).containsExactly("a " + word + " 0", "a " + word + " 1");
    assertThat(dataset.plate()).isEmpty();
  }

  @Test
  void channelsOfAnotherTypeOrPixelSizeAreSeriesOfTheirOwn() throws IOException {
    Block bytes = Voxels.random(Coords.zyx(1, 6, 8), VoxelType.UINT8, 1);
    CziWriter writer =
        new CziWriter().xml(CziSeeds.DESCRIBED).add(plane(0), RAW, "C=0").add(bytes, RAW, "C=1");
    writer.add(plane(2), RAW, "C=2 X=0:4 Y=0:3").add(plane(3), RAW, "C=3 Y=0:24");
    Dataset dataset = TestInputs.open(write(writer));
    assertImages(dataset, plane(0), bytes, plane(2), plane(3));
    assertThat(dataset.sources())
        .extracting(source -> source.info().calibration().y().step())
        .containsExactly(0.25, 0.25, 0.125, 1.0);
    assertThat(dataset.sources().get(1).info().channels().getFirst().name()).isEqualTo("GFP");
  }

  @ParameterizedTest
  @ValueSource(ints = {RAW, ZSTD})
  void aMosaicIsPlacedWithItsHighestTileOnTop(int compression) throws IOException {
    CziWriter writer = new CziWriter().xml(CziSeeds.DESCRIBED);
    writer.add(plane(2), compression, "M=2 X=1 Y=-2").add(plane(0), compression, "M=0 X=-5 Y=-3");
    Path file = write(writer.add(plane(1), compression, "M=1 X=-2 Y=1"));
    Block placed = Voxels.zeros(Box.of(Coords.zyx(1, 10, 14)), VoxelType.UINT16);
    paste(plane(0), 0, 0, placed);
    paste(plane(1), 4, 3, placed);
    paste(plane(2), 1, 6, placed);
    assertImages(TestInputs.open(file), placed);
    assertThat(TestInputs.open(file).notes()).anyMatch(note -> note.contains("--mosaic tiles"));

    Dataset tiles = TestInputs.open(file, "--mosaic=tiles");
    assertImages(tiles, plane(0), plane(1), plane(2));
    assertThat(tiles.sources())
        .extracting(tile -> tile.info().calibration().x().origin())
        .containsExactly(-2.5, -1.0, 0.5);
    assertThat(tiles.plate().orElseThrow().wells().getFirst().fields()).containsExactly(0, 1, 2);
  }

  @Test
  void aMosaicIsStitchedFromItsTiles() throws IOException {
    Coords tile = Coords.zyx(1, 80, 96);
    Block whole = Specimen.grains(Coords.zyx(1, 90, 180), VoxelType.UINT16, 1);
    List<Coords> real = List.of(Specimen.at(0, 3, 0), Specimen.at(0, 0, 68));
    CziWriter writer =
        new CziWriter()
            .add(Specimen.tile(whole, real.get(0), tile), ZSTD, "M=0 X=-30")
            .add(Specimen.tile(whole, real.get(1), tile), ZSTD, "M=1 X=42");
    assertImages(
        TestInputs.open(write(writer), "--mosaic=stitch"), Specimen.seenBy(whole, real, tile));
  }

  @Test
  void aTileKeptApartIsNotPaddedWhereItsPlaceDiffersByChannel() throws IOException {
    CziWriter writer =
        new CziWriter().add(plane(0), RAW, "M=0 C=0").add(plane(1), RAW, "M=0 C=1 X=2");
    writer.add(plane(2), RAW, "M=1 C=0 X=7").add(plane(3), RAW, "M=1 C=1 X=8");
    assertThat(TestInputs.open(write(writer), "--mosaic=tiles").sources())
        .extracting(tile -> tile.info().shape())
        .containsExactly(new Coords(1, 2, 1, 6, 8), new Coords(1, 2, 1, 6, 8));
  }

  @ParameterizedTest
  @CsvSource({"Brightfield, 4095", "Fluorescence, 0"})
  void whatABrightFieldScannerSkippedIsWhite(String contrast, double background)
      throws IOException {
    Block tile = Voxels.random(new Coords(1, 3, 1, 4, 4), VoxelType.UINT16, 1);
    CziWriter writer = new CziWriter().add(tile, RAW, "M=0").add(tile, RAW, "M=1 X=4 Y=4");
    writer.xml(
        "<Information><Image><ComponentBitCount>12</ComponentBitCount><Dimensions><Channels><Channel><ContrastMethod>"
            + contrast
            + "</ContrastMethod></Channel></Channels></Dimensions></Image></Information>");
    assertThat(
            Voxels.readAll(TestInputs.image(write(writer))).valueAt(Coords.ZEROS.with(Axis.X, 7)))
        .isEqualTo(background);
  }

  @ParameterizedTest
  @ValueSource(strings = {"pyramid", ""})
  void storedLevelsServePreviewsThoughTheirSizesAreRounded(String mark) throws IOException {
    Block full = Voxels.random(Coords.zyx(1, 28, 100), VoxelType.UINT8, 0);
    Block third = Voxels.random(Coords.zyx(1, 9, 33), VoxelType.UINT8, 1);
    Block ninth = Voxels.random(Coords.zyx(1, 3, 11), VoxelType.UINT8, 2);
    CziWriter writer =
        new CziWriter().add(full, RAW, "X=-50").add(ninth, RAW, "X=-50:100 Y=0:28 " + mark);
    writer.add(
        Voxels.crop(third, third.box().with(Axis.X, 0, 30)), ZSTD, "X=-50:90 Y=0:28 " + mark);
    writer.add(
        Voxels.crop(third, third.box().with(Axis.X, 30, 33)), ZSTD, "X=40:10 Y=0:28 " + mark);
    Source image = TestInputs.image(write(writer));
    SourceContract.check(image, full);
    assertThat(image.reductions()).hasSize(2);
    SourceContract.check(image.reductions().getFirst(), third);
    SourceContract.check(image.reductions().getLast(), ninth);
  }

  @Test
  void aLevelThatLacksAPlaneIsNotUsed() throws IOException {
    CziWriter writer = new CziWriter().add(plane(0), RAW, "Z=0").add(plane(1), RAW, "Z=1");
    writer.add(Voxels.random(Coords.zyx(1, 3, 4), VoxelType.UINT16, 1), RAW, "X=0:8 Y=0:6 pyramid");
    assertThat(TestInputs.image(write(writer)).reductions()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"T=0 C=0, T=0 C=1, T=1 C=0", "M=0 Z=0, M=1 Z=0 X=8, M=0 Z=1"})
  void whatWasNotAcquiredNeverPassesAsData(String first, String second, String third)
      throws IOException {
    Path file =
        write(
            new CziWriter()
                .add(plane(0), RAW, first)
                .add(plane(1), RAW, second)
                .add(plane(2), RAW, third));
    TestInputs.assertRefused(file, "a.czi", "1 plane", "--fill-gaps");
    Dataset filled = TestInputs.open(file, "--fill-gaps");
    assertThat(filled.notes()).anyMatch(note -> note.startsWith("Missing"));
    Block voxels = Voxels.readAll(filled.sources().getFirst());
    assertThat(voxels.valueAt(voxels.box().max().minus(Coords.ONES))).isZero();
  }

  @Test
  void aRunThatStoppedBetweenTimePointsIsShorterWithANote() throws IOException {
    CziWriter writer =
        new CziWriter().xml("<Information><Image><SizeT>5</SizeT></Image></Information>");
    Dataset dataset = TestInputs.open(write(writer.add(plane(0), RAW, "T=0")));
    assertImages(dataset, plane(0));
    assertThat(dataset.notes()).singleElement().asString().contains("5 time points", "only 1");
  }

  @ParameterizedTest
  @CsvSource({"a(1).czi, true", "a (1).czi, true", "a(1).czi, false"})
  void aDocumentMayLieInSeveralFiles(String name, boolean isListed) throws IOException {
    CziWriter second = new CziWriter(1).add(plane(1), ZSTD, "S=1");
    CziWriter first = new CziWriter().add(plane(0), RAW, "S=0");
    Path file = write(isListed ? first.listing(second) : first);
    Path part = second.write(folder.resolve(name));
    assertImages(TestInputs.open(file), plane(0), plane(1));
    assertThat(TestInputs.open(file).files()).hasSize(2);
    assertImages(TestInputs.open(part), plane(1));
    assertThat(TestInputs.open(part).notes()).anyMatch(note -> note.contains("only part 1"));
  }

  @Test
  void aPartThatIsMissingOrOfAnotherDocumentIsNamed() throws IOException {
    CziWriter second = new CziWriter(1).add(plane(1), RAW, "Z=1");
    Path file = write(new CziWriter().add(plane(0), RAW, "Z=0").listing(second));
    TestInputs.assertRefused(file, "lacks its part a(1).czi");
    byte[] other = second.bytes();
    other[48]++;
    Files.write(folder.resolve("a(1).czi"), other);
    TestInputs.assertRefused(file, "lacks its part a(1).czi");
  }

  @Test
  void aSeparateDocumentWithAPartsNameIsLeftAlone() throws IOException {
    new CziWriter().add(plane(1), RAW, "Z=1").write(folder.resolve("a(1).czi"));
    assertImages(TestInputs.open(write(new CziWriter().add(plane(0), RAW, ""))), plane(0));
  }

  @Test
  void theLabelIsASeriesOnlyOnRequest() throws IOException {
    byte[] label = new CziWriter().add(plane(1), ZSTD, "").bytes();
    Path file = write(new CziWriter().add(plane(0), RAW, "").attach("Label", label));
    assertImages(TestInputs.open(file), plane(0));
    assertImages(TestInputs.open(file, "--keep-private"), plane(0), plane(1));
    assertThat(names(TestInputs.open(file, "--keep-private"))).containsExactly("a", "Label");
  }
}
