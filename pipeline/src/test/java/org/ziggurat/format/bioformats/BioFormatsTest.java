package org.ziggurat.format.bioformats;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plugin.Installation;
import org.ziggurat.plugin.Plugin;
import org.ziggurat.plugin.Plugins;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.OtherJvm;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Voxels;

/** Runs the real library, mostly on {@code .fake} files, whose name describes their image. */
@EnabledIf(value = "shouldRun", disabledReason = "Bio-Formats is not in ZIGGURAT_PLUGINS")
class BioFormatsTest {

  private static final Settings FORCED = Settings.DEFAULTS.with(Options.BIO_FORMATS, true);

  @TempDir Path folder;

  /** CI sets the variable, so that a missing plug-in fails these tests instead of skipping them. */
  static boolean shouldRun() {
    return System.getenv("ZIGGURAT_TEST_BIO_FORMATS") != null
        || Plugins.onThisMachine().find(Plugin.BIO_FORMATS).isPresent();
  }

  private static Installation installation() {
    return Plugins.onThisMachine().find(Plugin.BIO_FORMATS).orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "uint8, UINT8, little=true",
    "int8, INT8, dimOrder=XYTCZ",
    "uint16, UINT16, little=false",
    "int16, INT16, rgb=3&interleaved=true&little=false",
    "uint16, UINT16, rgb=3&interleaved=true",
    "uint32, UINT32, rgb=2&interleaved=false&dimOrder=XYCTZ",
    "int32, INT32, little=false&rgb=3",
    "float, FLOAT32, little=false",
    "double, FLOAT64, rgb=6&interleaved=true"
  })
  void everyTypeAndArrangementGivesTheSameVoxels(String name, VoxelType type, String arrangement)
      throws IOException {
    try (Dataset dataset =
        fake("sizeT=2&sizeC=6&sizeZ=3&sizeY=13&sizeX=61&pixelType=" + name + "&" + arrangement)) {
      Source source = dataset.series().getFirst().image();
      SourceContract.check(source, fakeVoxels(source, new Coords(2, 6, 3, 13, 61), type, 0));
    }
  }

  @Test
  void aLargePlaneIsReadInBands() throws IOException {
    try (Dataset dataset = fake("sizeY=1100&sizeX=1000&pixelType=double")) {
      Source source = dataset.series().getFirst().image();
      assertThat(source.layout().block()).isEqualTo(Coords.zyx(1, 131, 1000));
      Voxels.assertSame(
          Voxels.readAll(source),
          fakeVoxels(source, Coords.zyx(1, 1100, 1000), VoxelType.FLOAT64, 0));
    }
  }

  @Test
  void seriesAreReadSideBySideWithoutMixing() throws IOException {
    try (Dataset dataset = fake("series=4&sizeZ=5&sizeY=12&sizeX=60")) {
      assertThat(dataset.series())
          .extracting(series -> series.image().info().name())
          .containsExactly("cells", "cells 2", "cells 3", "cells 4");
      IntStream.range(0, 40)
          .parallel()
          .forEach(
              i -> {
                Source source = dataset.series().get(i % 4).image();
                Voxels.assertSame(
                    Voxels.readAll(source),
                    fakeVoxels(source, Coords.zyx(5, 12, 60), VoxelType.UINT8, i % 4));
              });
    }
  }

  @Test
  void storedResolutionsAreReductionsAndNotSeries() throws IOException {
    try (Dataset dataset = fake("resolutions=3&sizeY=200&sizeX=400&physicalSizeX=0.5")) {
      assertThat(dataset.series()).hasSize(1);
      List<Source> reductions = dataset.series().getFirst().image().reductions();
      assertThat(reductions)
          .extracting(each -> each.info().calibration().x().step())
          .containsExactly(1.0, 2.0);
      Source smallest = reductions.getLast();
      SourceContract.check(
          smallest, fakeVoxels(smallest, Coords.zyx(1, 50, 100), VoxelType.UINT8, 0));
    }
  }

  @Test
  void sizesPositionsAndChannelsCarryOver() throws IOException {
    Files.writeString(
        folder.resolve("a.fake.ini"),
        """
        sizeC=2
        physicalSizeX=250nm
        physicalSizeY=0.5
        color_0=0xFF8000FF
        [series_0]
        ChannelName_0=DAPI
        PositionX_0=2
        PositionXUnit_0=mm
        """);
    try (Dataset dataset = Ziggurat.open(Files.createFile(folder.resolve("a.fake")).toString())) {
      ImageInfo info = dataset.series().getFirst().image().info();
      assertThat(info.calibration())
          .isEqualTo(
              new Calibration(
                  Spacing.UNKNOWN,
                  Spacing.UNKNOWN,
                  Spacing.of(0.5),
                  new Spacing(0.25, 2000, true)));
      assertThat(info.channels())
          .containsExactly(new Channel("DAPI", 0xFF8000), Channel.unnamed(1, 2));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "sizeC=3&rgb=3, RGB",
    "sizeC=6&rgb=3, INTENSITY",
    "indexed=true&falseColor=true, INTENSITY"
  })
  void falseColourIsDataAndTrueColourIsNot(String properties, ImageInfo.Kind kind)
      throws IOException {
    try (Dataset dataset = fake(properties)) {
      assertThat(dataset.series().getFirst().image().info().kind()).isEqualTo(kind);
    }
  }

  @Test
  void aPaletteImageKeepsItsIndicesAndItsColours() throws IOException {
    BufferedImage image = new BufferedImage(4, 1, BufferedImage.TYPE_BYTE_INDEXED);
    image.getRaster().setSample(2, 0, 0, 77);
    Path file = folder.resolve("a.bmp");
    ImageIO.write(image, "bmp", file.toFile());
    try (Dataset dataset = Ziggurat.open(file.toString())) {
      Source source = dataset.series().getFirst().image();
      assertThat(Voxels.readAll(source).voxels().toArray(JAVA_BYTE)).containsExactly(0, 0, 77, 0);
      assertThat(source.info().palette().get(77)).isEqualTo(image.getRGB(2, 0) & 0xFFFFFF);
    }
  }

  @Test
  void aPlateStaysAPlate() throws IOException {
    try (Dataset dataset = fake("plates=1&plateRows=2&plateCols=3&fields=2")) {
      Plate plate = dataset.plate().orElseThrow();
      assertThat(plate.rows()).containsExactly("A", "B");
      assertThat(plate.columns()).containsExactly("1", "2", "3");
      assertThat(plate.wells()).hasSize(6).endsWith(new Plate.Well(1, 2, List.of(10, 11)));
    }
  }

  @Test
  void aSparsePlateKeepsItsPlaces() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("sparse.ome.xml"),
            """
            <?xml version="1.0" encoding="UTF-8"?>
            <OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06">
              <Plate ID="Plate:0" Name="Screen" Rows="3" Columns="4" RowNamingConvention="number">
                <Well ID="Well:0" Row="0" Column="0"><WellSample ID="WellSample:0" Index="0"/></Well>
                <Well ID="Well:1" Row="1" Column="2">
                  <WellSample ID="WellSample:1" Index="1"><ImageRef ID="Image:0"/></WellSample>
                </Well>
              </Plate>
              <Image ID="Image:0">
                <Pixels ID="Pixels:0" DimensionOrder="XYZCT" Type="uint8"
                    SizeX="1" SizeY="1" SizeZ="1" SizeC="1" SizeT="1">
                  <Channel ID="Channel:0" SamplesPerPixel="1"/>
                  <BinData BigEndian="false" Length="4">Bw==</BinData>
                </Pixels>
              </Image>
            </OME>
            """);
    try (Dataset dataset = Ziggurat.open(file.toString(), FORCED)) {
      Plate plate = dataset.plate().orElseThrow();
      assertThat(plate.rows()).containsExactly("1", "2", "3");
      assertThat(plate.wells()).containsExactly(new Plate.Well(1, 2, List.of(0)));
    }
  }

  @Test
  void severalPlatesKeepAllTheirImages() throws IOException {
    try (Dataset dataset = fake("plates=2&plateRows=1&plateCols=2")) {
      assertThat(dataset.plate()).isEmpty();
      assertThat(dataset.series()).hasSize(4);
      assertThat(dataset.notes()).singleElement().asString().contains("single plate");
    }
  }

  @Test
  void anImpossibleSizeIsRefused() {
    assertThatThrownBy(() -> fake("sizeX=2000000000&sizeY=2000000000"))
        .isInstanceOf(ZigguratException.class)
        .hasMessageContaining("cells&");
  }

  @Test
  void forcingTakesAFileFromTheBuiltInReaderAndWritesNothingBesideIt() throws IOException {
    Block voxels = Voxels.random(Coords.zyx(1, 9, 7), VoxelType.UINT8, 1);
    try (Dataset dataset = Ziggurat.open(tiledTiff(voxels, 16).toString(), FORCED)) {
      assertThat(dataset.format()).endsWith("(Bio-Formats)");
      SourceContract.check(dataset.series().getFirst().image(), voxels);
    }
    assertThat(folder.toFile().list()).containsExactly("a.tif");
  }

  @Test
  void manyTilesAreReadInSeveralRequests() throws IOException {
    Block voxels = Voxels.random(Coords.zyx(1, 3000, 3100), VoxelType.UINT8, 2);
    try (Dataset dataset = Ziggurat.open(tiledTiff(voxels, 256).toString(), FORCED)) {
      Source source = dataset.series().getFirst().image();
      assertThat(source.layout().block()).isEqualTo(Coords.zyx(1, 256, 256));
      SourceContract.check(source, voxels);
    }
  }

  @Test
  void aLoggedFailureToDecompressIsNoticed() throws ReflectiveOperationException {
    ClassLoader loader = BioFormatsLibrary.of(installation()).loader();
    Object logger =
        loader
            .loadClass("org.slf4j.LoggerFactory")
            .getMethod("getLogger", String.class)
            .invoke(null, "loci.formats.in");
    Method warn = loader.loadClass("org.slf4j.Logger").getMethod("warn", String.class);

    warn.invoke(logger, "Unknown objective");
    assertThat(BioFormatsLog.takeLoss()).isEmpty();
    warn.invoke(logger, "Could not decompress block");
    assertThat(BioFormatsLog.takeLoss()).contains("Could not decompress block");
  }

  @Test
  @EnabledOnOs(
      architectures = {"amd64", "x86_64"},
      disabledReason = "Needs the JPEG XR codec")
  void aCziBlockThatCannotBeDecodedIsRefusedAndNothingIsPrinted() throws IOException {
    Path sound = czi("sound.czi", 0, 64);
    Path damaged = czi("damaged.czi", 4, 40);

    String printed = OtherJvm.run(List.of(), Read.class, sound, damaged);

    assertThat(printed.lines())
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("7.0"),
            line -> assertThat(line).contains("damaged.czi", "cannot be decoded"));
  }

  /** Prints a line for each input: its first voxel, or why it cannot be read. */
  static final class Read {
    private Read() {}

    public static void main(String[] inputs) {
      for (String input : inputs) {
        try (Dataset dataset = Ziggurat.open(input, FORCED)) {
          System.out.println(
              Voxels.readAll(dataset.series().getFirst().image()).valueAt(Coords.ZEROS));
        } catch (ZigguratException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }

  @Test
  void aCopyWhoseLogCannotBeReadWarnsOfThat() throws IOException {
    Path plugins = Files.createDirectory(folder.resolve("plugins"));
    for (Path jar : installation().jars()) {
      try (FileSystem zip =
          FileSystems.newFileSystem(Files.copy(jar, plugins.resolve(jar.getFileName())))) {
        Files.deleteIfExists(zip.getPath("org/slf4j/impl/StaticLoggerBinder.class"));
        Files.deleteIfExists(zip.getPath("META-INF/services/org.slf4j.spi.SLF4JServiceProvider"));
      }
    }
    Probe file = Probe.of(Files.createFile(folder.resolve("a.fake")));

    try (Dataset dataset =
        new BioFormatsInput(Plugins.in(plugins)).open(file, FORCED).orElseThrow()) {
      assertThat(dataset.notes())
          .singleElement()
          .asString()
          .contains("cannot read the log", "a.fake", "plugins install");
    }
  }

  @Test
  void aMisspeltOptionIsRefusedAndAnotherFormatsIsNoted() throws IOException {
    String file = Files.createFile(folder.resolve("a.fake")).toString();
    assertThatThrownBy(() -> Ziggurat.open(file, option("metadata.levle=MINIMUM")))
        .isInstanceOf(SettingsException.class)
        .hasMessageContaining("metadata.level");
    try (Dataset dataset = Ziggurat.open(file, option("zeissczi.autostitch=false"))) {
      assertThat(dataset.notes()).singleElement().asString().contains("zeissczi.autostitch");
    }
  }

  @Test
  void anOptionReachesTheReader() throws IOException {
    String file = nifti("a.nii", 3 * 64).toString();
    try (Dataset all = Ziggurat.open(file, FORCED);
        Dataset least = Ziggurat.open(file, option("metadata.level=MINIMUM").withAll(FORCED))) {
      assertThat(all.series().getFirst().image().info().calibration().x().physical()).isTrue();
      assertThat(least.series().getFirst().image().info().calibration())
          .isEqualTo(Calibration.NONE);
    }
  }

  @Test
  void aFileIsKnownByItsContent() throws IOException {
    Path file = Files.write(folder.resolve("renamed.unknown"), TruncationCheckTest.deltaVision());
    try (Dataset dataset = Ziggurat.open(file.toString(), FORCED)) {
      assertThat(dataset.series().getFirst().image().info().shape()).isEqualTo(Coords.zyx(3, 8, 8));
    }
  }

  @Test
  void voxelsThatLookLikeTheMarkAreData() throws IOException {
    Block voxels = Voxels.zeros(Box.of(Coords.zyx(3, 8, 8)), VoxelType.UINT8);
    voxels.voxels().fill((byte) 0xA5);
    try (Dataset dataset = Ziggurat.open(nifti("a.nii", 3 * 64).toString(), FORCED)) {
      SourceContract.check(dataset.series().getFirst().image(), voxels);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 30, 64})
  void missingBytesNeverReadAsZeros(int missing) throws IOException {
    try (Dataset dataset = Ziggurat.open(nifti("cut.nii", 3 * 64 - missing).toString(), FORCED)) {
      assertThatThrownBy(() -> Voxels.readAll(dataset.series().getFirst().image()))
          .isInstanceOf(ZigguratException.class)
          .hasMessageContainingAll("cut.nii", "damaged");
    }
  }

  @Test
  void aFileThatIsNoImageIsCalledSo() throws IOException {
    Path file = Files.writeString(folder.resolve("notes.md"), "Feed the cells");
    assertThatThrownBy(() -> Ziggurat.open(file.toString())).hasMessageContaining("not an image");
  }

  private Dataset fake(String properties) throws IOException {
    return Ziggurat.open(
        Files.createFile(folder.resolve("cells&" + properties + ".fake")).toString());
  }

  private Path tiledTiff(Block voxels, int tile) throws IOException {
    int width = (int) voxels.box().shape().x();
    int height = (int) voxels.box().shape().y();
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_GRAY);
    image.getRaster().setDataElements(0, 0, width, height, voxels.voxels().toArray(JAVA_BYTE));
    return Files.write(
        folder.resolve("a.tif"),
        Pictures.encode(
            image,
            "tiff",
            tiling -> {
              tiling.setTilingMode(ImageWriteParam.MODE_EXPLICIT);
              tiling.setTiling(tile, tile, 0, 0);
            }));
  }

  /** A CZI of one 8 by 8 block whose bytes are sevens. Compression 0 is none, and 4 is JPEG XR. */
  private Path czi(String name, int compression, int storedBytes) throws IOException {
    ByteBuffer entry = ByteBuffer.allocate(72).order(LITTLE_ENDIAN).put("DV".getBytes(UTF_8));
    entry.putLong(6, 544).putInt(18, compression).putInt(28, 2);
    entry.put(32, (byte) 'X').putInt(40, 8).putInt(48, 8);
    entry.put(52, (byte) 'Y').putInt(60, 8).putInt(68, 8);
    byte[] sevens = new byte[64];
    Arrays.fill(sevens, (byte) 7);
    ByteBuffer file = ByteBuffer.allocate(1152).order(LITTLE_ENDIAN);
    segment(file, 0, "ZISRAWFILE", 512).putInt(32, 1).putLong(84, 896);
    segment(file, 544, "ZISRAWSUBBLOCK", 320)
        .putLong(584, storedBytes)
        .put(592, entry.array())
        .put(832, sevens);
    segment(file, 896, "ZISRAWDIRECTORY", 224).putInt(928, 1).put(1056, entry.array());
    return Files.write(folder.resolve(name), file.array());
  }

  private static ByteBuffer segment(ByteBuffer file, int at, String name, long bytes) {
    return file.put(at, name.getBytes(UTF_8)).putLong(at + 16, bytes).putLong(at + 24, bytes);
  }

  private static Settings option(String text) {
    return Settings.DEFAULTS.withText(Options.READER_OPTION, text);
  }

  /** A NIfTI file that claims 3 planes of 8 by 8 bytes, and holds this many, all 0xA5. */
  private Path nifti(String name, int voxels) throws IOException {
    ByteBuffer file = ByteBuffer.allocate(352 + voxels).order(LITTLE_ENDIAN).putInt(348);
    file.position(40).asShortBuffer().put(new short[] {3, 8, 8, 3, 1, 1, 1, 1});
    file.putShort(70, (short) 2).putShort(72, (short) 8).putFloat(80, 2).putFloat(108, 352);
    file.put(344, "n+1".getBytes(UTF_8));
    Arrays.fill(file.array(), 352, 352 + voxels, (byte) 0xA5);
    return Files.write(folder.resolve(name), file.array());
  }

  /**
   * A ramp along x from the type's least value. The top left has five squares of 10 pixels, which
   * hold the series, the plane's number, z, c and t. The plane's number is taken as it comes.
   */
  private static Block fakeVoxels(Source source, Coords shape, VoxelType type, int series) {
    Block read = Voxels.readAll(source);
    Block block = Voxels.zeros(Box.of(shape), type);
    long least = type.isFloat() || type.isUnsigned() ? 0 : -(1L << (8 * type.bytes() - 1));
    for (Coords at : block.box().positions()) {
      long value =
          switch (at.y() < 10 ? (int) at.x() / 10 : -1) {
            case 0 -> series;
            case 1 -> (long) read.valueAt(at);
            case 2 -> at.z();
            case 3 -> at.c();
            case 4 -> at.t();
            default -> least + at.x();
          };
      long bits =
          switch (type) {
            case FLOAT32 -> Float.floatToIntBits(value);
            case FLOAT64 -> Double.doubleToLongBits(value);
            default -> value;
          };
      type.setBits(block.voxels(), shape.indexOf(at), bits);
    }
    return block;
  }
}
