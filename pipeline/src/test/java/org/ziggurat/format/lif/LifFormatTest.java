package org.ziggurat.format.lif;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ziggurat.format.lif.LifWriter.lif;
import static org.ziggurat.testing.TestInputs.assertRefused;
import static org.ziggurat.testing.TestInputs.image;
import static org.ziggurat.testing.TestInputs.open;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Modulo;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Voxels;

class LifFormatTest {
  private static final Block IMAGE = random(VoxelType.UINT16, 1);

  @TempDir Path folder;

  private static Block random(VoxelType type, int seed) {
    return Voxels.random(new Coords(2, 3, 4, 6, 8), type, seed);
  }

  private Path save(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("project.lif"), bytes);
  }

  /** A file of one image, whose XML is edited. */
  private Path save(LifWriter image, String old, String replacement) throws IOException {
    assertThat(image.element("")).contains(old);
    return save(lif(2, image.element("").replace(old, replacement), image));
  }

  @ParameterizedTest
  @CsvSource({
    "UINT8, xyczt, 0",
    "UINT16, xyzct, 0",
    "UINT16, xytzc, 2",
    "UINT8, xzcyt, 0",
    "UINT16, xcyzt, 0",
    "UINT32, xtcyz, 0",
    "FLOAT32, xyzlt, 0",
    "UINT8, xyezt, 0",
    "UINT8, Cxyzt, 1",
    "UINT16, Cxytz, 0"
  })
  void axesLieInAnyOrder(VoxelType type, String order, int padding) throws IOException {
    Block image = random(type, 2);
    Source source = image(save(lif(new LifWriter("a", List.of(image), order, padding))));
    SourceContract.check(source, image);
    assertThat(source.info().kind() == ImageInfo.Kind.RGB).isEqualTo(order.startsWith("C"));
    assertThat(source.info().calibration().t()).isEqualTo(Spacing.of(2));
    assertThat(source.info().calibration().z().step()).isCloseTo(0.5, within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void everyImageOfTheTreeHasItsName(int version) throws IOException {
    Block other = random(VoxelType.UINT8, 2);
    LifWriter child = new LifWriter("Series", other, "xyczt");
    LifWriter parent =
        new LifWriter("Series", IMAGE, "xyczt")
            .withChildren(LifWriter.folder("FLIM", "SingleMoleculeDetection", child.element("")));
    Dataset dataset =
        open(
            save(
                lif(
                    version,
                    LifWriter.folder("Day 1", "Collection", parent.element("")),
                    child,
                    parent)));
    assertThat(dataset.sources())
        .extracting(source -> source.info().name())
        .containsExactly("Day 1/Series", "Day 1/Series/FLIM/Series");
    SourceContract.check(dataset.sources().getFirst(), IMAGE);
    SourceContract.check(dataset.sources().getLast(), other);
    assertThat(dataset.notes()).singleElement().asString().contains("FLIM");
  }

  @Test
  void wavelengthsAreChannels() throws IOException {
    ImageInfo info = image(save(lif(new LifWriter("a", IMAGE, "xyzlt")))).info();
    assertThat(info.channels())
        .extracting(Channel::name)
        .containsExactly("500 nm", "510 nm", "520 nm");
    assertThat(info.channels().get(1).optics().get(Quantity.EMISSION_WAVELENGTH)).isEqualTo(510);
    assertThat(info.metadata().modulos())
        .containsExactly(
            new Modulo(Axis.C, "lambda", "emission", "nm", List.of("500", "510", "520")));
  }

  @Test
  void halfFloatsAreWidened() throws IOException {
    Block halves = Voxels.zeros(IMAGE.box(), VoxelType.UINT16);
    Block expected = Voxels.zeros(IMAGE.box(), VoxelType.FLOAT32);
    for (int i = 0; i < IMAGE.box().volume(); i++) {
      halves.type().setBits(halves.voxels(), i, Float.floatToFloat16(i / -4f));
      expected.type().setBits(expected.voxels(), i, Float.floatToRawIntBits(i / -4f));
    }
    SourceContract.check(
        image(save(new LifWriter("a", halves, "xyczt"), "DataType='0'", "DataType='1'")), expected);
  }

  @Test
  void pagesContinueTimeAndRotationsAreSeries() throws IOException {
    Block other = random(IMAGE.type(), 2);
    LifWriter two = new LifWriter("a", List.of(IMAGE, other), "xytczm", 0);
    Block expected = Voxels.zeros(IMAGE.box().with(Axis.T, 0, 4), IMAGE.type());
    expected.copyFrom(IMAGE);
    expected.copyFrom(other.translate(new Coords(2, 0, 0, 0, 0)));
    SourceContract.check(image(save(two, "DimID='10'", "DimID='7'")), expected);
    Source second = open(save(two, "DimID='10'", "DimID='6'")).sources().get(1);
    assertThat(second.info().name()).isEqualTo("a rotation 2");
    SourceContract.check(second, other);
  }

  @ParameterizedTest
  @CsvSource({"FlipX='0', 0, 0, 2, 5", "FlipX='1', 0, 5, 2, 0", "FlipY='1' SwapXY='1', 0, 2, 5, 0"})
  void tilesGoWhereTheStageAndItsFlipsSay(String flags, int y0, int x0, int y1, int x1)
      throws IOException {
    Block other = random(IMAGE.type(), 2);
    Path file =
        save(
            lif(
                new LifWriter("scan", List.of(IMAGE, other), "xyczmt", 0)
                    .tilesAt(flags, 100, 40, 105, 42)));
    Coords reach = new Coords(0, 0, 0, Math.max(y0, y1), Math.max(x0, x1));
    Block expected = Voxels.zeros(Box.of(IMAGE.box().shape().plus(reach)), IMAGE.type());
    expected.copyFrom(IMAGE.translate(new Coords(0, 0, 0, y0, x0)));
    expected.copyFrom(other.translate(new Coords(0, 0, 0, y1, x1)));
    SourceContract.check(image(file), expected);
    Source tile = open(file, "--mosaic=tiles").sources().get(1);
    SourceContract.check(tile, other);
    assertThat(
            tile.info().calibration().x().origin() - image(file).info().calibration().x().origin())
        .isCloseTo(0.5 * x1, within(1e-6));
  }

  @Test
  void tilesWithoutPlacesOrFarApartStayApart() throws IOException {
    Supplier<LifWriter> scan = () -> new LifWriter("scan", List.of(IMAGE, IMAGE), "xyczmt", 0);
    for (LifWriter each :
        List.of(
            scan.get(),
            scan.get().tilesAt("", 0, 0, 0, 0),
            scan.get().tilesAt("", 0, 0, 900, 900))) {
      Dataset dataset = open(save(lif(each)));
      assertThat(dataset.series()).hasSize(2);
      assertThat(dataset.notes()).singleElement().asString().contains("an image of its own");
    }
    assertThat(image(folder.resolve("project.lif"), "--mosaic=place").info().shape().x())
        .isEqualTo(908);
  }

  @Test
  void aCutFileIsReadOnlyOnRequest() throws IOException {
    LifWriter writer = new LifWriter("a", IMAGE, "xyczt");
    byte[] whole = lif(writer);
    Path file = save(Arrays.copyOf(whole, whole.length - 3 * 6 * 8 * 2));
    assertRefused(file, "project.lif", "ends before its pixels");
    Block expected = Voxels.crop(IMAGE, IMAGE.box());
    expected.clear(IMAGE.box().with(Axis.T, 1, 2).with(Axis.Z, 3, 4));
    SourceContract.check(image(file, "--fill-gaps"), expected);
    assertThat(open(file, "--fill-gaps").notes()).contains("Missing, and read as zeros: 3 planes.");
    assertRefused(save(lif(2, writer.element(""))), "project.lif", "lacks the pixels of a");
  }

  @Test
  void axesThatDoNotFitTheBlockAreRefused() throws IOException {
    LifWriter writer = new LifWriter("a", IMAGE, "xyczt");
    assertRefused(
        save(writer, "NumberOfElements='2'", "NumberOfElements='3'"),
        "project.lif",
        "missing 12 planes");
    assertRefused(
        save(writer, "NumberOfElements='8'", "NumberOfElements='9'"), "project.lif", "overlap");
  }

  @Test
  void metadataFillsTheModel() throws IOException {
    LifWriter writer =
        new LifWriter("a", Voxels.random(new Coords(2, 2, 1, 3, 3), VoxelType.UINT8, 1), "xyct")
            .attach(
                """
                <TimeStampList>1d27ace500000000 1d27ace500989680 1d27ace501312d00 1d27ace501c9c380</TimeStampList>
                <Attachment Name='ViewerScaling'><ChannelScalingInfo BlackValue='0' WhiteValue='1'/>
                <ChannelScalingInfo BlackValue='0' WhiteValue='0.2'/></Attachment>
                <Attachment Name='HardwareSetting' SystemTypeName='TCS SP8'>
                <ATLConfocalSettingDefinition UserSettingName='Jo' ObjectiveName='APO  63x/1.30 GLYC ' Immersion='GLYC'
                 NumericalAperture='1.3' StagePosX='0.001' StagePosY='0.002' Pinhole='0.0001'>
                <Spectro><MultiBand Channel='3' LeftWorld='500' RightWorld='540' DyeName='Leica/FITC'/></Spectro>
                <DetectorList><Detector Channel='1' IsActive='1'/><Detector Channel='2' IsActive='0'/>
                <Detector Channel='3' IsActive='1' Gain='800'/></DetectorList>
                </ATLConfocalSettingDefinition></Attachment>
                """);
    Path file = save(lif(writer));
    ImageInfo info = image(file).info();
    Channel channel = info.channels().get(1);
    assertThat(List.of(channel.name(), channel.rgb())).containsExactly("FITC", 0x00FF00);
    assertThat(channel.display().range()).contains(new ChannelDisplay.Window(0, 51));
    assertThat(info.channels().getFirst().display().range()).isEmpty();
    assertThat(channel.optics().quantities())
        .containsEntry(Quantity.DETECTOR_GAIN, 800.0)
        .containsEntry(Quantity.PINHOLE_SIZE, 100.0)
        .containsEntry(Quantity.EMISSION_CUT_IN, 500.0);
    assertThat(info.metadata().optics().terms())
        .containsValues("TCS SP8", "APO 63x/1.30 GLYC", "Glycerol");
    assertThat(info.metadata().optics().get(Quantity.MAGNIFICATION)).isEqualTo(63);
    assertThat(info.metadata().planes().stated(Column.TIME)).containsExactly(0.0, 1.0, 2.0, 3.0);
    assertThat(info.calibration().y().origin()).isEqualTo(2000);
    assertThat(info.toString()).doesNotContain("Jo");
    assertThat(image(file, "--keep-private").info().metadata().vendor()).containsValue("Jo");
  }

  @Test
  void aFileOnAServerIsReadByRanges() throws IOException {
    save(lif(new LifWriter("a", IMAGE, "xzcyt")));
    try (FileServer server = new FileServer(folder);
        Dataset dataset = Ziggurat.open(server.url("project.lif"))) {
      Voxels.assertSame(Voxels.readAll(dataset.sources().getFirst()), IMAGE);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"xyczt", "xyzct", "xyctz"})
  @EnabledIf("org.ziggurat.format.bioformats.BioFormatsTest#shouldRun")
  void bioFormatsReadsTheSame(String order) throws IOException {
    Path file =
        save(
            lif(
                new LifWriter("a", IMAGE, order),
                new LifWriter("b", random(VoxelType.UINT8, 2), order)));
    try (Dataset theirs = open(file, "--bio-formats")) {
      for (int series = 0; series < 2; series++) {
        Voxels.assertSame(
            Voxels.readAll(theirs.sources().get(series)),
            Voxels.readAll(open(file).sources().get(series)));
      }
    }
  }
}
