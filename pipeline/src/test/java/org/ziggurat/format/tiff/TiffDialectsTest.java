package org.ziggurat.format.tiff;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ziggurat.format.tiff.TiffBuilder.tags;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class TiffDialectsTest {
  private static final Block HYPERSTACK =
      Voxels.random(new Coords(2, 2, 3, 4, 5), VoxelType.UINT16, 1);
  private static final Block STACK = Voxels.random(Coords.zyx(3, 4, 5), VoxelType.UINT16, 2);

  @TempDir Path folder;

  @Test
  void pagesOfAnotherSizeAreASeriesOfTheirOwn() throws IOException {
    Block other = Voxels.random(Coords.zyx(1, 2, 2), VoxelType.UINT8, 3);
    TiffBuilder tiff = new TiffBuilder().page(STACK, 0, 0, 0).page(other, 0, 0, 0);
    Dataset dataset = TestInputs.open(save(tiff.page(STACK, 0, 0, 1).page(STACK, 0, 0, 2)));
    SourceContract.check(dataset.series().get(0).image(), STACK);
    SourceContract.check(dataset.series().get(1).image(), other);
    assertThat(dataset.notes()).singleElement().asString().contains("differ in size");
  }

  @ParameterizedTest
  @CsvSource({"40000,3,0.25", "101600,2,0.25", "72,2,", "40000,1,"})
  void resolutionCountsOnlyForMicroscopicPixels(double resolution, int unit, Double size)
      throws IOException {
    double[] value = {resolution};
    TiffBuilder tiff =
        new TiffBuilder()
            .page(
                STACK,
                0,
                0,
                0,
                Tag.X_RESOLUTION,
                value,
                Tag.Y_RESOLUTION,
                value,
                Tag.RESOLUTION_UNIT,
                unit);
    Spacing x = TestInputs.image(save(tiff)).info().calibration().x();
    assertThat(x.physical()).isEqualTo(size != null);
    assertThat(x.step()).isCloseTo(size == null ? 1 : size, within(1e-9));
  }

  @Test
  void aColourRampIsADisplayTableButAnyOtherMapIsAPalette() throws IOException {
    short[] map = new short[768];
    IntStream.range(0, 256).forEach(i -> map[256 + i] = (short) (i * 257));
    assertThat(withMap(map).kind()).isEqualTo(ImageInfo.Kind.INTENSITY);
    assertThat(withMap(map).channels().getFirst().rgb()).isEqualTo(0x00FF00);
    map[2] = -1;
    assertThat(withMap(map).palette()).startsWith(0, 0x000100, 0xFF0200);
  }

  private ImageInfo withMap(short[] map) throws IOException {
    Map<Integer, Object> tags = tags(1, 1, 8, Tag.PHOTOMETRIC, 3, Tag.COLOUR_MAP, map);
    return TestInputs.image(save(new TiffBuilder().page(tags, new byte[1]))).info();
  }

  @Test
  void anImageJHyperstackWithOneIfdKeepsItsOrderAndCalibration() throws IOException {
    ByteArrayOutputStream planes = new ByteArrayOutputStream();
    for (int i = 0; i < 12; i++) {
      planes.write(TiffBuilder.plane(HYPERSTACK, i / 6, i % 2, i / 2 % 3));
    }
    String description =
        "ImageJ=1.54f\n"
            + "images=12\n"
            + "channels=2\n"
            + "slices=3\n"
            + "frames=2\n"
            + "unit=\\u00B5m\n"
            + "spacing=2\n"
            + "finterval=3\n"
            + "tunit=min\n"
            + "xorigin=-8\n";
    double[] four = {4};
    Map<Integer, Object> tags =
        tags(
            5, 4, 16, Tag.DESCRIPTION, description, Tag.X_RESOLUTION, four, Tag.Y_RESOLUTION, four);
    byte[] file = new TiffBuilder().page(tags, planes.toByteArray()).bytes();
    Source source = TestInputs.image(Files.write(folder.resolve("whole.tif"), file));
    SourceContract.check(source, HYPERSTACK);
    assertThat(source.info().calibration())
        .isEqualTo(
            new Calibration(
                Spacing.of(180), Spacing.of(2), Spacing.of(0.25), Spacing.of(0.25).withOrigin(2)));
    Path cut = Files.write(folder.resolve("cut.tif"), Arrays.copyOf(file, file.length - 1));
    TestInputs.assertRefused(cut, "cut.tif", "12 planes");
  }

  @Test
  void imageJLabelsAndLookupTablesNameAndColourChannels() throws IOException {
    ByteBuffer tags = ByteBuffer.allocate(20 + 8 + 6 + 2 * 768).order(LITTLE_ENDIAN);
    tags.putInt(0x494A494A).putInt(0x6C61626C).putInt(2).putInt(0x6C757473).putInt(2);
    tags.put("DAPIGFP".getBytes(StandardCharsets.UTF_16LE));
    for (int i = 0; i < 256; i++) {
      tags.put(34 + 512 + i, (byte) i).put(34 + 768 + 256 + i, (byte) (i * 200 / 255));
    }
    TiffBuilder tiff =
        new TiffBuilder()
            .page(
                HYPERSTACK,
                0,
                0,
                0,
                Tag.DESCRIPTION,
                "ImageJ=1.54f\nimages=2\nchannels=2\n",
                Tag.IMAGEJ_BYTE_COUNTS,
                new int[] {20, 8, 6, 768, 768},
                Tag.IMAGEJ_METADATA,
                tags.array());
    assertThat(TestInputs.image(save(tiff.page(HYPERSTACK, 0, 1, 0))).info().channels())
        .containsExactly(new Channel("DAPI", 0x0000FF), new Channel("GFP", 0x00C800));
  }

  @Test
  void aDescriptionThatNoLongerFitsIsSetAsideWithANote() throws IOException {
    Path file = save(stack(_ -> "ImageJ=1.54f\nimages=8\nchannels=2\nslices=4\n"));
    SourceContract.check(TestInputs.image(file), STACK);
    assertThat(TestInputs.open(file).notes()).singleElement().asString().contains("read as z");
  }

  @Test
  void tifffileShapesGiveTheAxes() throws IOException {
    TiffBuilder tiff = new TiffBuilder();
    for (int i = 0; i < 12; i++) {
      tiff.page(
          HYPERSTACK,
          i % 2,
          i / 2 % 2,
          i / 4,
          Tag.DESCRIPTION,
          i > 0 ? "" : "{\"shape\": [3, 2, 2, 4, 5], \"axes\": \"ZCTYX\"}");
    }
    SourceContract.check(TestInputs.image(save(tiff)), HYPERSTACK);
    SourceContract.check(TestInputs.image(save(stack(_ -> "{\"shape\": [4, 5]}"))), STACK);
    TestInputs.assertRefused(save(stack(_ -> "{\"shape\": [9, 4, 5]}")), "3 of its 9 pages");
  }

  @Test
  void aFileThatTifffileNeverClosedIsNotTakenForItsFirstPlane() throws IOException {
    Map<Integer, Object> tags = tags(5, 4, 16, Tag.DESCRIPTION, "{\"shape\": [9, 4, 5]}");
    TestInputs.assertRefused(
        save(new TiffBuilder().page(tags, STACK.voxels().toArray(JAVA_BYTE))), "9 planes");
  }

  @Test
  void anStkHasAllItsPlanesBehindOneIfd() throws IOException {
    TiffBuilder tiff = new TiffBuilder();
    int size = tiff.ints(645, 1000);
    int settings = tiff.ints(3, 1, 4, size, 5, size, 6, tiff.ints(3, 'u' | 'm' << 8));
    int planes = tiff.ints(IntStream.range(0, 18).map(i -> i % 6 == 0 ? 3 : 2).toArray());
    Map<Integer, Object> tags =
        tags(
            5,
            4,
            16,
            Tag.METAMORPH_SETTINGS,
            new TagValues(4, 4, settings),
            Tag.METAMORPH_PLANES,
            new TagValues(TagValues.RATIONAL, 3, planes));
    Source source = TestInputs.image(save(tiff.page(tags, STACK.voxels().toArray(JAVA_BYTE))));
    SourceContract.check(source, STACK);
    assertThat(source.info().calibration()).isEqualTo(Calibration.micrometres(1.5, 0.645, 0.645));
  }

  @Test
  void metaSeriesPagesAreZWhenTheFocusMoves() throws IOException {
    String xml =
        "<MetaData>"
            + property("spatial-calibration-state", "on")
            + property("spatial-calibration-x", "0.5")
            + property("spatial-calibration-y", "0.5")
            + property("spatial-calibration-units", "um")
            + property("_IllumSetting_", "DAPI");
    ImageInfo info =
        TestInputs.image(save(stack(z -> xml + property("z-position", "" + 2 * z) + "</MetaData>")))
            .info();
    assertThat(info.shape()).isEqualTo(STACK.box().shape());
    assertThat(info.calibration()).isEqualTo(Calibration.micrometres(2, 0.5, 0.5));
    assertThat(info.channels().getFirst().name()).isEqualTo("DAPI");
  }

  @Test
  void metaSeriesTextIsLatin1WithXmlEscapes() throws IOException {
    String xml =
        "<MetaData><PlaneInfo>"
            + property("spatial-calibration-state", "on")
            + property("spatial-calibration-x", "0,5")
            + property("spatial-calibration-units", "µm")
            + property("_IllumSetting_", "A &#38; &#x3B2;")
            + "</PlaneInfo></MetaData>";
    byte[] description = xml.getBytes(StandardCharsets.ISO_8859_1);

    ImageInfo info =
        TestInputs.image(save(new TiffBuilder().page(STACK, 0, 0, 0, Tag.DESCRIPTION, description)))
            .info();

    assertThat(info.calibration().x()).isEqualTo(Spacing.of(0.5));
    assertThat(info.channels().getFirst().name()).isEqualTo("A & β");
  }

  @Test
  void aQptiffWithMalformedXmlIsNotReadAsAStack() throws IOException {
    TestInputs.assertRefused(
        save(stack(_ -> "<PerkinElmer-QPI-ImageDescription><Name>")), "QPTIFF", "malformed");
  }

  @Test
  void aQptiffsChannelsAreNamedForTheirMarkersAndKeptWithoutADescription() throws IOException {
    String xml =
        "<PerkinElmer-QPI-ImageDescription><ImageType>FullResolution</ImageType><Name>Cy5</Name>"
            + "<Biomarker>%s</Biomarker></PerkinElmer-QPI-ImageDescription>";
    List<String> markers = List.of("CD8", "<Name>Ki67</Name>");
    Path file = save(stack(page -> page < 2 ? xml.formatted(markers.get(page)) : ""));

    List<Channel> channels = TestInputs.image(file).info().channels();
    assertThat(channels).extracting(Channel::name).containsExactly("CD8", "Ki67", "Channel 2");
    assertThat(channels.getFirst().optics().get(Optics.Term.FLUOROPHORE)).isEqualTo("Cy5");
  }

  @Test
  void metaSeriesWithMalformedXmlGivesThePixelsAndANote() throws IOException {
    Path file = save(stack(_ -> "<MetaData><prop id=\""));

    SourceContract.check(TestInputs.image(file), STACK);
    assertThat(TestInputs.open(file).notes()).singleElement().asString().contains("malformed");
  }

  private static String property(String id, String value) {
    return "<prop id=\"" + id + "\" type=\"string\" value=\"" + value + "\"/>";
  }

  @Test
  void microManagersIndexOrdersPagesWhenThereIsNoOmeXml() throws IOException {
    TiffBuilder tiff = new TiffBuilder();
    tiff.ints(54_773_648, 16, 3_453_623, 3);
    int index = tiff.ints(new int[15]);
    int[] entries = new int[15];
    for (int i = 0; i < 3; i++) {
      entries[5 * i + 1] = 2 - i;
      entries[5 * i + 4] = tiff.bytes().length;
      tiff.page(STACK, 0, 0, 2 - i);
    }
    ByteBuffer file = ByteBuffer.wrap(tiff.bytes()).order(LITTLE_ENDIAN);
    file.position(index).asIntBuffer().put(entries);
    SourceContract.check(
        TestInputs.image(Files.write(folder.resolve("a.tif"), file.array())), STACK);
  }

  @Test
  void aSlidesLevelsAreReductionsAndItsPhotographsAreLeftOut() throws IOException {
    String description = "Aperio Image Library|AppMag = 20|MPP = 0.499|Left = 25";
    TiffBuilder tiff =
        new TiffBuilder()
            .page(
                tags(
                    64,
                    32,
                    8,
                    Tag.TILE_WIDTH,
                    64,
                    Tag.TILE_HEIGHT,
                    32,
                    Tag.DESCRIPTION,
                    description),
                new byte[2048])
            .page(tags(8, 4, 8), new byte[32])
            .page(tags(16, 8, 8, Tag.TILE_WIDTH, 16, Tag.TILE_HEIGHT, 16), new byte[256])
            .page(tags(5, 5, 8), new byte[25]);
    Path file = save(tiff);
    Source slide = TestInputs.image(file);
    assertThat(slide.info().calibration().x()).isEqualTo(Spacing.of(0.499));
    assertThat(slide.reductions())
        .singleElement()
        .satisfies(
            level -> {
              assertThat(level.info().shape()).isEqualTo(Coords.zyx(1, 8, 16));
              assertThat(level.info().calibration().x().step()).isEqualTo(4 * 0.499);
            });
    assertThat(TestInputs.open(file).notes()).singleElement().asString().contains("2 pages");
  }

  @Test
  void fullSizePagesInSubIfdsAreMentioned() throws IOException {
    TiffBuilder tiff = new TiffBuilder();
    int sub = tiff.subPage(tags(5, 4, 16), TiffBuilder.plane(STACK, 0, 0, 1));
    Path file = save(tiff.page(STACK, 0, 0, 0, Tag.SUB_IFDS, sub));
    assertThat(TestInputs.open(file).notes()).singleElement().asString().contains("SubIFDs");
  }

  @Test
  void qptiffPagesAreChannels() throws IOException {
    String xml =
        "<PerkinElmer-QPI-ImageDescription><ImageType>%s</ImageType><Name>Opal"
            + " %d</Name><Color>0,255,255</Color>"
            + "</PerkinElmer-QPI-ImageDescription>";
    Path file = save(stack(page -> xml.formatted(page < 2 ? "FullResolution" : "Label", page)));
    assertThat(TestInputs.image(file).info().channels())
        .containsExactly(new Channel("Opal 0", 0x00FFFF), new Channel("Opal 1", 0x00FFFF));
  }

  private static TiffBuilder stack(IntFunction<String> description) {
    TiffBuilder tiff = new TiffBuilder();
    IntStream.range(0, 3)
        .forEach(z -> tiff.page(STACK, 0, 0, z, Tag.DESCRIPTION, description.apply(z)));
    return tiff;
  }

  private Path save(TiffBuilder tiff) throws IOException {
    return tiff.save(folder.resolve("image.tif"));
  }
}
