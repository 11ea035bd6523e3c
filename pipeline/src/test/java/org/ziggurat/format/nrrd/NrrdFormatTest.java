package org.ziggurat.format.nrrd;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Volumes;
import org.ziggurat.testing.Voxels;

class NrrdFormatTest {
  private static final Block VOLUME = Voxels.random(Coords.zyx(3, 4, 5), VoxelType.INT16, 1);
  private static final String SHAPE = "type: short|dimension: 3|sizes: 5 4 3|";
  private static final String RAW = SHAPE + "endian: little|encoding: raw|";

  @TempDir Path folder;

  private Path save(String name, String fields, byte[] data) throws IOException {
    return Files.write(
        folder.resolve(name), NrrdWriter.file(fields.replaceFirst("\\|$", ""), data));
  }

  private ImageInfo info(String fields, String... options) throws IOException {
    return Volumes.image(save("a.nrrd", RAW + fields, Volumes.bytes(VOLUME)), options).info();
  }

  @ParameterizedTest
  @ValueSource(strings = {"raw", "gzip", "bz2", "hex", "ASCII"})
  void everyEncodingGivesTheSameVoxels(String encoding) throws IOException {
    byte[] big = Volumes.bytes(VOLUME, "xyzct", BIG_ENDIAN);
    byte[] data =
        switch (encoding) {
          case "raw" -> big;
          case "gzip" -> Volumes.gzip(big);
          case "bz2" -> Volumes.bzip2(big);
          case "hex" -> HexFormat.ofDelimiter("\n").formatHex(big).getBytes(UTF_8);
          default ->
              LongStream.range(0, 60)
                  .mapToObj(
                      i -> VOLUME.type().getBits(VOLUME.voxels(), i) + (i % 5 == 4 ? "\r\n" : ", "))
                  .collect(Collectors.joining())
                  .getBytes(UTF_8);
        };
    SourceContract.check(
        Volumes.image(save("a.nrrd", SHAPE + "endian: big|encoding: " + encoding, data)), VOLUME);
  }

  @ParameterizedTest
  @CsvSource({
    "1 70000, not a number",
    "1 x, not a number",
    "1   , ends early",
    "1 2 3, more voxels"
  })
  void textThatDoesNotFitIsRefused(String text, String words) throws IOException {
    Path file =
        save("a.nrrd", "type: short|dimension: 1|sizes: 2|encoding: text", text.getBytes(UTF_8));
    assertThatThrownBy(() -> Voxels.readAll(Volumes.image(file)))
        .hasMessageContainingAll("a.nrrd", words);
  }

  @ParameterizedTest
  @CsvSource({"raw, 3", "raw, -1", "gzip, 3", "gzip, -1"})
  void linesAreSkippedBeforeInflatingAndBytesAfter(String encoding, int skip) throws IOException {
    byte[] data = Volumes.join(new byte[3], Volumes.bytes(VOLUME));
    Files.write(
        folder.resolve("my data.bin"),
        Volumes.join(
            "one\ntwo\n".getBytes(UTF_8), encoding.equals("raw") ? data : Volumes.gzip(data)));
    String fields =
        "endian: little|encoding: %s|lineskip: 2|byte skip: %d|data file: ./my data.bin";
    Dataset dataset =
        Volumes.open(save("a.nhdr", SHAPE + fields.formatted(encoding, skip), new byte[0]));
    SourceContract.check(dataset.series().getFirst().image(), VOLUME);
    assertThat(dataset.files()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"z%02d.gz 9 5 -2", "LIST 2|z09.gz|z07.gz|z05.gz"})
  void slicesMayLieInFilesOfTheirOwn(String files) throws IOException {
    Path header =
        save("a.nhdr", SHAPE + "endian: little|encoding: gzip|data file: " + files, new byte[0]);
    assertThatThrownBy(() -> Volumes.open(header))
        .hasMessageContaining("z09.gz, which is not there");
    for (int z = 0; z < 3; z++) {
      byte[] plane = Volumes.bytes(Voxels.crop(VOLUME, VOLUME.box().with(Axis.Z, z, z + 1)));
      Files.write(folder.resolve("z0" + (9 - 2 * z) + ".gz"), Volumes.gzip(plane));
    }
    SourceContract.check(Volumes.image(header), VOLUME);
  }

  @Test
  void aHeaderFromAnEditorReadsTheSame() throws IOException {
    Files.write(folder.resolve("a.raw"), Volumes.bytes(VOLUME));
    String text =
        "\uFEFFNRRD0004\r\n\r\n" + (RAW + "  data file:  a.raw").replace("|", " \r\n\r\n");
    SourceContract.check(Volumes.image(Files.writeString(folder.resolve("a.nhdr"), text)), VOLUME);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "cxyzt; 3 6 5 4 2; kinds: RGB-color domain domain domain time",
        "xytzc; 6 5 2 4 3; kinds: space space time space list",
        "xyczt; 6 5 3 4 2; space directions: (1,0,0,0) (0, 1, 0, 0) none (0,0,1,0) (0,0,0,1)",
        "cxyzt; 3 6 5 4 2; spacings: nan 1 1 1 1",
        "xyztc; 6 5 4 2 3; content: none"
      })
  void kindsAndDirectionsNameTheAxes(String order, String sizes, String fields) throws IOException {
    Block image = Voxels.random(new Coords(2, 3, 4, 5, 6), VoxelType.UINT8, 1);
    String header = "type: uchar|dimension: 5|encoding: gzip|sizes: " + sizes + "|" + fields;
    SourceContract.check(
        Volumes.image(
            save("a.nrrd", header, Volumes.gzip(Volumes.bytes(image, order, LITTLE_ENDIAN)))),
        image);
  }

  @Test
  void directionsGiveSizePlaceAndAnatomy() throws IOException {
    ImageInfo info =
        info(
            "space: left-posterior-superior|space directions: (0,2,0) (0,0,-3) (4,0,0)|space"
                + " origin: (1,2,3)|space units: \"mm\" \"mm\" \"mm\"");
    assertThat(info.calibration().z().step()).isEqualTo(4000);
    assertThat(IntStream.of(2, 1, 0).mapToDouble(row -> info.toSpace().apply(row, 1, 1, 1)))
        .containsExactly(5000.0, 4000.0, 0.0);
    assertThat(info.metadata().orientation())
        .isEqualTo(
            Map.of(
                Axis.X,
                "anterior-to-posterior",
                Axis.Y,
                "superior-to-inferior",
                Axis.Z,
                "right-to-left"));
  }

  @Test
  void spacingsHaveOnlyTheUnitsThatAreStated() throws IOException {
    Calibration calibration =
        info("spacings: 250 0.5 7|units: \"nm\" \"microns\" \"\"|axis mins: 1000 nan nan")
            .calibration();
    assertThat(calibration)
        .isEqualTo(
            new Calibration(
                Spacing.UNKNOWN,
                new Spacing(7, 0, false),
                Spacing.of(0.5),
                new Spacing(0.25, 1.125, true)));
  }

  @Test
  void aSegmentationIsLabelsAndItsTextIsPrivate() throws IOException {
    String keys = "content: Doe|Segment0_ID:=liver: left";
    assertThat(info(keys).kind()).isEqualTo(ImageInfo.Kind.LABELS);
    assertThat(info(keys).toString()).doesNotContain("Doe", "liver");
    assertThat(info(keys, "--keep-private").metadata().vendor())
        .containsEntry("content", "Doe")
        .containsEntry("Segment0_ID", "liver: left");
  }

  @ParameterizedTest
  @CsvSource({
    "endian: little|, '', endian",
    "5 4 3, 5 4, sizes",
    "5 4 3, 5 4 4, too short",
    "5 4 3, 5 0 3, damaged"
  })
  void aWrongHeaderIsNamed(String old, String replacement, String words) throws IOException {
    Path file = save("a.nrrd", RAW.replace(old, replacement), Volumes.bytes(VOLUME));
    assertThatThrownBy(() -> Volumes.open(file)).hasMessageContainingAll("a.nrrd", words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "space: LPS|space directions: (0,5,0,0) (0,0,5,0) (0,0,1,5)",
        "space dimension: 3|space directions: (1,0,0) (0,1,0) (0,0,1)|space origin: (1,5,2,3)",
        "space directions: (1,0,0) (0,1,0) (0,0,2,5)",
        "space: RAS|space directions: (1,0,0) (0,1,0) (0,0,2mm)",
        "space: RAS|space directions: 1 1 2"
      })
  void aVectorThatIsMistypedOrHasDecimalCommasIsRefused(String fields) {
    assertThatThrownBy(() -> info(fields))
        .hasMessageContainingAll("a.nrrd", "not 3 numbers", "decimal points");
  }

  @Test
  void aDataFileMustLieInTheHeadersFolder() throws IOException {
    Path outside = Files.write(folder.resolve("secret"), Volumes.bytes(VOLUME));
    Files.createDirectory(folder.resolve("sub"));
    for (String name : List.of("../secret", outside.toString(), "LIST|../secret")) {
      Path header = save("sub/a.nhdr", RAW + "data file: " + name, new byte[0]);
      assertThatThrownBy(() -> Volumes.open(header))
          .hasMessageContainingAll("a.nhdr", "outside its folder");
    }
    SourceContract.check(
        Volumes.image(save("a.nhdr", RAW + "data file: " + outside, new byte[0])), VOLUME);
  }

  @Test
  void aServersDataFileIsFoundBelowItsHeader() throws IOException {
    Files.createDirectories(folder.resolve("scan/data"));
    Files.write(folder.resolve("scan/data/a.raw"), Volumes.bytes(VOLUME));
    save("scan/a.nhdr", RAW + "data file: data/a.raw", new byte[0]);
    try (FileServer server = new FileServer(folder);
        Dataset dataset = Ziggurat.open(server.url("scan/a.nhdr"), Settings.DEFAULTS)) {
      Voxels.assertSame(Voxels.readAll(dataset.sources().getFirst()), VOLUME);
    }
  }

  @Test
  void blankLinesMayComeFirstButUtf16IsNamed() throws IOException {
    Files.write(folder.resolve("a.raw"), Volumes.bytes(VOLUME));
    String text = ("||NRRD0004|" + RAW + "data file: a.raw").replace("|", "\r\n");
    Path header = Files.writeString(folder.resolve("a.nhdr"), text);
    SourceContract.check(Volumes.image(header), VOLUME);

    Files.writeString(header, "\uFEFF" + text, UTF_16LE);
    assertThatThrownBy(() -> Volumes.open(header)).hasMessageContaining("a.nhdr is not UTF-8");
  }
}
