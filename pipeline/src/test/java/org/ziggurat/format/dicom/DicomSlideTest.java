package org.ziggurat.format.dicom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.ziggurat.format.dicom.DicomChecks.assertPlanes;
import static org.ziggurat.format.dicom.DicomChecks.assertVoxels;
import static org.ziggurat.format.dicom.DicomChecks.folderOf;
import static org.ziggurat.format.dicom.DicomWriter.IMPLICIT;
import static org.ziggurat.format.dicom.DicomWriter.image;
import static org.ziggurat.format.dicom.DicomWriter.level;
import static org.ziggurat.format.dicom.DicomWriter.tileAt;
import static org.ziggurat.format.dicom.DicomWriter.toBytes;
import static org.ziggurat.testing.TestInputs.assertRefused;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.codec.decode.Jpeg2000Decoder;
import org.ziggurat.codec.jpeg.CodedTile;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ColourProfile;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Metadata;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Source;
import org.ziggurat.testing.CopiedTiles;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class DicomSlideTest {
  private static final int PATHS = 0x00480105;
  private static final int PER_FRAME = 0x52009230;

  @TempDir Path folder;

  private Source open(DicomWriter... files) throws IOException {
    return TestInputs.image(folderOf(folder, files));
  }

  private static DicomWriter path(String id) {
    return new DicomWriter().set(0x00480106, "SH", id);
  }

  private static DicomWriter sparse(int rows, int columns, DicomWriter... tiles) {
    return level(rows, columns, 0.001)
        .set(0x00209311, "CS", "TILED_SPARSE")
        .group(PER_FRAME, tiles);
  }

  private static DicomWriter label() {
    return level(2, 2, 0.1)
        .set(0x00080008, "CS", "ORIGINAL", "PRIMARY", "LABEL", "NONE")
        .set(0x00080018, "UI", "9")
        .tiles(77);
  }

  @Test
  void fullTilesRunByColumnRowFocalPlaneAndOpticalPath() throws IOException {
    assertVoxels(
        open(level(3, 3, 0.001).tiles(1, 2, 3, 4)), Coords.zyx(1, 3, 3), 1, 1, 2, 1, 1, 2, 3, 3, 4);
    DicomWriter dapi =
        path("b")
            .set(0x00480107, "ST", "DAPI µ")
            .set(0x00220055, "FL", 405)
            .set(0x00480112, "DS", 40)
            .group(0x00220016, new DicomWriter().set(0x00080100, "SH", "111743"));
    Source source =
        open(
            level(2, 3, 0.00025)
                .set(0x00480303, "UL", 2)
                .set(0x00180088, "DS", 0.002)
                .group(PATHS, dapi, path("a"))
                .tiles(1, 2, 3, 4, 5, 6, 7, 8));
    assertPlanes(source, 1, 2, 2, 1, 3, 5, 7);
    ImageInfo info = source.info();
    assertThat(info.calibration()).isEqualTo(Calibration.micrometres(2, 0.25, 0.25));
    assertThat(info.channels()).extracting(Channel::name).containsExactly("DAPI µ", "a");
    assertThat(info.channels().getFirst().optics().get(Optics.Quantity.EXCITATION_WAVELENGTH))
        .isEqualTo(405);
    assertThat(info.metadata().optics().get(Optics.Quantity.MAGNIFICATION)).isEqualTo(40);
  }

  @Test
  void sparseTilesLieWhereTheySayEvenOffTheGridWithDepthsOfTheirOwn() throws IOException {
    Source source =
        open(sparse(3, 3, tileAt(2, 2, 0.3), tileAt(0, 0, 0.1), tileAt(9, 9, 0.2)).tiles(5, 6, 7));
    assertVoxels(source, Coords.zyx(1, 3, 3), 6, 0, 0, 0, 5, 5, 0, 5, 5);
    DicomWriter twice = sparse(2, 2, tileAt(1, 1, 0), tileAt(1, 1, 0)).tiles(1, 2);
    assertPlanes(open(twice), 1, 1, 2, 1, 2);
    assertPlanes(open(twice.set(0x00480303, "UL", 1)), 1, 1, 1, 2);
  }

  @Test
  void sparseTilesNameTheirFocalPlaneAndOpticalPath() throws IOException {
    BiFunction<String, Double, DicomWriter> tile =
        (id, z) -> tileAt(1, 1, z).group(0x00480207, path(id));
    Source source =
        open(
            sparse(2, 2, tile.apply("b", 1.5), tile.apply("a", 1.5), tile.apply("a", 0.0))
                .group(PATHS, path("a"), path("b"))
                .tiles(1, 2, 3));
    assertPlanes(source, 1, 2, 2, 3, 2, 0, 1);
    assertThat(source.info().calibration().z().step()).isEqualTo(1.5);
  }

  @Test
  void aColourSlideIsWhiteWhereNothingWasScannedAndKeepsItsProfileAndPlace() throws IOException {
    Source source =
        open(
            sparse(1, 3, tileAt(1, 1, 0))
                .set(0x00280002, "US", 3)
                .set(0x00280004, "CS", "RGB")
                .set(0x00480102, "DS", 0, -1, 0, -1, 0, 0)
                .group(
                    0x00480008,
                    new DicomWriter().set(0x0040072A, "DS", 20).set(0x0040073A, "DS", 40))
                .group(PATHS, path("1").set(0x00282000, "OB", toBytes(1, 2, 3, 4)))
                .bytes(1, 2, 3, 4, 5, 6, 0, 0, 0, 0, 0, 0));
    assertVoxels(source, new Coords(1, 3, 1, 1, 3), 1, 4, 255, 2, 5, 255, 3, 6, 255);
    Metadata metadata = source.info().metadata();
    assertThat(metadata.colourProfile()).contains(ColourProfile.of(toBytes(1, 2, 3, 4)));
    Affine toGlass = metadata.transforms().getLast().map();
    assertThat(new double[] {toGlass.apply(1, 0, 1, 2), toGlass.apply(2, 0, 1, 2)})
        .containsExactly(39_998, 19_999);
  }

  @Test
  void anyFileOfASlideOpensItsFinestLevelAndTheLabelStaysPrivate() throws IOException {
    Path slide =
        folderOf(
            folder,
            level(2, 4, 0.002).tiles(9, 0),
            level(4, 4, 0.001).set(0x00080018, "UI", "8").tiles(1, 2, 3, 4),
            label());
    for (Path input : List.of(slide, slide.resolve("IM99"), slide.resolve("IM97"))) {
      Source source = TestInputs.image(input);
      assertThat(source.info().shape()).isEqualTo(Coords.zyx(1, 4, 4));
      assertThat(source.reductions()).hasSize(1);
      assertVoxels(source.reductions().getFirst(), Coords.zyx(1, 2, 2), 9, 9, 9, 9);
    }
    List<Source> all = TestInputs.open(slide, "--keep-private").sources();
    assertThat(all)
        .extracting(source -> source.info().name())
        .containsExactly("Slide", "Slide label");
    assertPlanes(all.getLast(), 1, 1, 1, 77);
    assertRefused(folderOf(folder, label()).resolve("IM99"), "label", "--keep-private");
  }

  @ParameterizedTest
  @CsvSource({"SM, LABEL, 4", "SM, OVERVIEW, 4", "SM, THUMBNAIL, 5", "XC, LABEL, 5"})
  void aPhotographWithoutTilesStaysPrivateToo(String modality, String flavour, int series)
      throws IOException {
    DicomWriter photograph =
        DicomWriter.image(2, 2, 1, 8)
            .set(0x00080008, "CS", "ORIGINAL", "PRIMARY", flavour)
            .set(0x00080060, "CS", modality)
            .set(0x0020000E, "UI", "1.2.3." + series)
            .bytes(77, 77, 77, 77);
    Path slide = folderOf(folder, level(4, 4, 0.001).tiles(1, 2, 3, 4), photograph);

    assertThat(TestInputs.open(slide).sources())
        .extracting(source -> source.info().shape())
        .containsExactly(Coords.zyx(1, 4, 4));
    assertThat(TestInputs.open(slide).notes()).anyMatch(note -> note.contains("--keep-private"));
    assertThat(TestInputs.open(slide, "--keep-private").sources())
        .extracting(source -> source.info().shape())
        .containsExactlyInAnyOrder(Coords.zyx(1, 4, 4), Coords.zyx(1, 2, 2));
    assertRefused(folderOf(folder, photograph).resolve("IM99"), "label", "--keep-private");
  }

  @Test
  void aScoutViewOfAScannerIsNoSlidesPhotograph() throws IOException {
    DicomWriter scout =
        DicomWriter.slice(7, 0).set(0x00080008, "CS", "ORIGINAL", "PRIMARY", "LOCALIZER");

    assertVoxels(open(scout), Coords.zyx(1, 2, 3), 7, 7, 7, 7, 7, 7);
  }

  @Test
  void aConcatenationIsJoinedByItsOffsetsAndMustBeWhole() throws IOException {
    IntFunction<DicomWriter> part =
        offset ->
            level(1, 6, 0.001)
                .set(0x00209161, "UI", "7")
                .set(0x00209228, "UL", offset)
                .tiles(offset + 1);
    assertVoxels(
        open(part.apply(1), part.apply(2), part.apply(0)), Coords.zyx(1, 1, 6), 1, 1, 2, 2, 3, 3);
    Path lacking = folderOf(folder, part.apply(0), part.apply(1));
    assertRefused(lacking, "a file of its concatenation");
    assertVoxels(TestInputs.image(lacking, "--fill-gaps"), Coords.zyx(1, 1, 6), 1, 1, 2, 2, 0, 0);
    assertRefused(
        folderOf(folder, level(1, 6, 0.001).tiles(1, 2)), "2 tiles, where its size takes 3");
  }

  @Test
  void opticalPathsAndFocalPlanesMayEachHaveAFileButTwoScansStayApart() throws IOException {
    DicomWriter[] files = new DicomWriter[4];
    Arrays.setAll(
        files,
        i ->
            level(2, 2, 0.001)
                .set(0x00200013, "IS", i)
                .group(PATHS, path(i < 2 ? "a" : "b"))
                .group(0x00480008, new DicomWriter().set(0x0040074A, "DS", i % 2 == 0 ? 3 : 0))
                .tiles(i + 1));
    assertPlanes(open(files), 1, 2, 2, 2, 1, 4, 3);
    assertRefused(folderOf(folder, Arrays.copyOf(files, 3)), "missing 1 plane");
    assertThat(
            TestInputs.open(
                    folderOf(folder, level(2, 2, 0.001).tiles(1), level(2, 2, 0.001).tiles(2)))
                .series())
        .hasSize(2);
  }

  @Test
  void jpeg2000TilesThatLackTheirStatedTransformAreYcbcr() throws IOException {
    assumeTrue(Jpeg2000Decoder.isAvailable());
    CodedTile tile = CodedTile.named("j2k 8x3");
    tile.assertDecodedAs(Voxels.readAll(jpeg2000Slide("YBR_ICT", tile.bytes())));

    byte[] untransformed = tile.bytes();
    untransformed[HexFormat.of().formatHex(untransformed).indexOf("ff52000c") / 2 + 8] = 0;
    Block stored = Voxels.readAll(jpeg2000Slide("RGB", untransformed));
    Source source = jpeg2000Slide("YBR_ICT", untransformed);
    Block all = Voxels.readAll(source);
    for (Coords at : all.box().with(Axis.C, 0, 1).positions()) {
      double red = stored.valueAt(at) + 1.402 * (stored.valueAt(at.with(Axis.C, 2)) - 128);
      assertThat(all.valueAt(at)).isCloseTo(Math.clamp(red, 0, 255), within(1.0));
    }
    assertThat(source.codedTiles().orElseThrow().ycbcr()).isTrue();
    SourceContract.check(source, all);
  }

  private Source jpeg2000Slide(String colour, byte[] tile) throws IOException {
    return open(
        image(13, 21, 3, 8)
            .set(0x00280004, "CS", colour)
            .set(0x00480006, "UL", 21)
            .set(0x00480007, "UL", 13)
            .fragments(IMPLICIT + ".4.91", true, 4000, tile));
  }

  @Test
  void jpegTilesAreOfferedUndecodedEvenFromSeveralFragments() throws IOException {
    byte[] jpeg =
        Pictures.encode(
            Pictures.waves(new BufferedImage(16, 16, BufferedImage.TYPE_3BYTE_BGR)),
            "jpeg",
            _ -> {});
    Path slide =
        folderOf(
            folder,
            image(16, 16, 3, 8)
                .set(0x00280004, "CS", "YBR_FULL_422")
                .set(0x00480006, "UL", 30)
                .set(0x00480007, "UL", 16)
                .fragments(IMPLICIT + ".4.50", false, 200, jpeg, jpeg));
    Source source = TestInputs.image(slide);
    Block all = Voxels.readAll(source);
    Block tile = Pictures.decode(jpeg);
    for (Coords at : tile.box().positions()) {
      assertThat(all.valueAt(at)).isCloseTo(tile.valueAt(at), within(3.0));
    }
    assertThat(source.codedTiles()).isPresent();
    SourceContract.check(source, all);
    CopiedTiles.check(slide);
  }
}
