package org.ziggurat.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.window.model.Stacks;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.VoxelType;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Downsample;
import org.ziggurat.settings.Options;
import org.ziggurat.testing.NaivePyramid;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Slides;
import org.ziggurat.testing.Specimen;
import org.ziggurat.testing.Voxels;
import org.ziggurat.testing.ZarrOracle;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

class ConvertCommandTest {
  private static final Block IMAGE = Voxels.random(Coords.zyx(1, 90, 130), VoxelType.UINT16, 1);

  @TempDir Path folder;

  private Path input;
  private Path output;
  private String out;
  private String err;

  @BeforeEach
  void writeTiff() throws IOException {
    input = folder.resolve("@embryo #3 (50% ÉtOH) 胚 ${x}.tif");
    output = folder.resolve("résultat 1.zarr");
    BufferedImage picture = new BufferedImage(130, 90, BufferedImage.TYPE_USHORT_GRAY);
    for (Coords at : IMAGE.box().positions()) {
      picture.getRaster().setSample((int) at.x(), (int) at.y(), 0, (int) IMAGE.valueAt(at));
    }
    ImageIO.write(picture, "tiff", input.toFile());
  }

  private int run(Object... arguments) {
    CliResult result = CliResult.of(arguments);
    out = result.out();
    err = result.err();
    return result.status();
  }

  private void assertFailsWithOneSentence(int status, Object... words) {
    assertThat(status).isEqualTo(1);
    assertThat(err.lines()).hasSize(1);
    Stream.of(words).forEach(word -> assertThat(err).contains(word.toString()));
  }

  @Test
  void theReportGivesEachTilesPositionAndEachPairsQuality() throws IOException {
    Block whole = Specimen.grains(Coords.zyx(1, 90, 180), VoxelType.UINT8, 1);
    Path list =
        Specimen.saveTiles(
            whole,
            List.of(Specimen.at(0, 3, 0), Specimen.at(0, 0, 68)),
            List.of(Specimen.at(0, 0, 0), Specimen.at(0, 0, 72)),
            Coords.zyx(1, 80, 96),
            folder.resolve("tiles"));
    Path report = folder.resolve("report.json");

    assertThat(run("convert", list, output, "--mosaic", "stitch", "--report", report)).isZero();

    JsonValue mosaic = Json.read(Files.readAllBytes(report), report).get("mosaics").get(0);
    JsonValue second = mosaic.get("tiles").get(1);
    assertThat(second.get("name").asText()).isEqualTo("tile1.png");
    assertThat(second.get("position").items()).map(JsonValue::asLong).containsExactly(0L, 0L, 68L);
    assertThat(mosaic.get("pairs").get(0).get("quality").asDouble()).isEqualTo(1);
  }

  @Test
  void convertsAndReportsItsCounters() throws IOException {
    Path report = folder.resolve("report.json");

    assertThat(run("convert", input, "--chunks", "1,64,64", output, "--report", report)).isZero();

    ZarrOracle zarr = ZarrOracle.of(output);
    Voxels.assertSame(zarr.read("0", IMAGE.type()), IMAGE);
    Voxels.assertSame(
        zarr.read("1", IMAGE.type()),
        NaivePyramid.reduce(IMAGE, Coords.zyx(1, 2, 2), Downsample.MEAN));
    JsonValue json = Json.read(Files.readAllBytes(report), report);
    assertThat(json.keys()).contains("seconds", "bytesWritten", "peakMemoryBytes");
    assertThat(json.get("sourceBytesRead").asLong()).isEqualTo(IMAGE.voxels().byteSize());
    assertThat(json.get("outputBytesRead").asLong()).isZero();
    assertThat(json.get("levels").items())
        .extracting(level -> level.get("chunksWritten").asLong())
        .containsExactly(6L, 2L, 1L);
  }

  @Test
  void aDryRunPrintsThePlanAndWritesNothing() {
    assertThat(run("convert", Ziggurat.SAMPLE, output, "--dry-run")).isZero();
    assertThat(out).contains("1,2,48,768,1024", "memory");
    assertThat(out).containsPattern("size +about .* MiB; the source takes");
    assertThat(output).doesNotExist();
  }

  @Test
  void anOutputThatGrowsIsWarnedOfFirstWithTheCompactChoice() {
    Path slide = Slides.write(folder.resolve("slide.tif"));

    assertThat(run("convert", slide, output, "--compression=none")).isZero();

    assertThat(err)
        .startsWith("Warning: The output will take about")
        .contains("keeps the source's JPEG tiles", "use --format ome-tiff, without --compression");
    assertThat(run("convert", slide, folder.resolve("slide.ome.tif"))).isZero();
    assertThat(err).contains("JPEG tiles are copied").doesNotContain("Warning");
    assertThat(run("verify", slide, folder.resolve("slide.ome.tif"))).isZero();
    assertThat(out).contains("the full resolution matches");
  }

  @Test
  void infoDescribesAnInputAsJson() {
    assertThat(run("info", Ziggurat.SAMPLE, "--json", "--channels", "1")).isZero();
    JsonValue series = Json.read(out.getBytes(UTF_8), "output").get("series").get(0);
    assertThat(series.get("shape").raw()).isEqualTo(List.of(1, 1, 48, 768, 1024));
    assertThat(series.get("channels").get(0).get("name").asText()).isEqualTo("Membranes");
  }

  @Test
  void infoShowsTheMetadataAsTextAndAsJson() {
    ImageInfo info =
        ImageInfo.of("cells", Coords.zyx(2, 4, 4), VoxelType.UINT8)
            .withMetadata(
                metadata ->
                    metadata
                        .optics(Optics.NONE.with(Optics.Quantity.NUMERICAL_APERTURE, 1.4))
                        .planes(
                            new PlaneTable.Builder()
                                .add(0, 0, 1)
                                .set(PlaneTable.Column.EXPOSURE, 0.05)
                                .build()));
    Path file = folder.resolve("cells.ome.tif");
    Outputs.write(
        Outputs.dataset(Outputs.source(info, Voxels.zeros(info.bounds(), info.type()))), file);

    assertThat(run("info", file)).isZero();
    assertThat(out).contains("numerical aperture 1.4", "1 with exposure 0.05 s");
    assertThat(run("info", file, "--json")).isZero();
    JsonValue metadata =
        Json.read(out.getBytes(UTF_8), "output").get("series").get(0).get("metadata");
    assertThat(metadata.get("optics").get("image").get("numericalAperture").raw()).isEqualTo(1.4);
    assertThat(metadata.get("planes").get("z").raw()).isEqualTo(List.of(1));
    assertThat(metadata.get("planes").get("exposure").raw()).isEqualTo(List.of(0.05));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "convert a",
        "convert a b --levels 0",
        "convert a b --chunk-size 3",
        "covert a b",
        "info a b"
      })
  void wrongUsageExitsWithTwo(String line) {
    assertThat(run((Object[]) line.split(" "))).isEqualTo(2);
    assertThat(err).isNotBlank().doesNotContain("\tat ");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 5000})
  void aCutFileGetsOneSentenceAndLeavesNoOutput(int length) throws IOException {
    Files.write(input, Arrays.copyOf(Files.readAllBytes(input), length));
    assertFailsWithOneSentence(run("convert", input, output), input.getFileName());
    assertThat(output).doesNotExist();
  }

  @Test
  void anEarlierOutputIsReplacedOnlyWithOverwrite() {
    run("convert", input, output);
    assertFailsWithOneSentence(
        run("convert", input, output, "--format", "ome-zarr-0.4"), "--overwrite");
    assertThat(output.resolve("zarr.json")).exists();

    assertThat(run("convert", input, output, "--format", "ome-zarr-0.4", "--overwrite")).isZero();
    assertThat(output.resolve("zarr.json")).doesNotExist();
    Voxels.assertSame(ZarrOracle.of(output).read("0", IMAGE.type()), IMAGE);
  }

  @Test
  void overwriteNeverTakesAnyoneElsesFiles() throws IOException {
    run("convert", input, output);
    Path notes = Files.writeString(output.resolve("notes.txt"), "mine");
    assertFailsWithOneSentence(run("convert", input, output, "--overwrite"), "never replaces");
    assertFailsWithOneSentence(run("convert", input, notes, "--overwrite"), "never replaces");
    assertThat(run("convert", input, folder.resolve("new.zarr"), "--report", notes)).isEqualTo(2);
    assertThat(notes).hasContent("mine");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege")
  void overwriteNeverTakesAFolderThatHoldsTheInput() throws IOException {
    run("convert", input, output);
    Path inside = Files.copy(input, output.resolve("0/copy.tif"));
    Path link = Files.createSymbolicLink(folder.resolve("link.zarr"), output);
    assertFailsWithOneSentence(run("convert", inside, link, "--overwrite"), "holds the input");
    assertFailsWithOneSentence(run("convert", output, output, "--overwrite"), "holds the input");
    assertThat(inside).exists();
  }

  @Test
  void aResumedJobSaysHowMuchWasDoneEarlier() throws IOException {
    Job job = Stacks.stopHalfway(Stacks.write(folder.resolve("stack.tif")), output);
    Path report = folder.resolve("report.json");
    Stream<Object> words =
        Stream.of("convert", job.input(), output, "--resume", "--report", report);

    assertThat(run(Stream.concat(words, job.settings().toArguments().stream()).toArray())).isZero();

    assertThat(out).containsPattern("1 level, resumed at [1-9]\\d%; the rest took ");
    assertThat(report).content().containsPattern("\"fractionDoneEarlier\" : 0\\.[1-9]");
  }

  @Test
  void aBatchCarriesOnPastAFailureAndKeepsLikeNamesApart() throws IOException {
    Files.copy(input, Files.createDirectories(folder.resolve("a")).resolve("x.tif"));
    Files.writeString(Files.createDirectories(folder.resolve("b")).resolve("bad.tif"), "no image");
    Files.copy(input, folder.resolve("b/x.tif"));

    assertThat(run("convert", folder + "/?/*.tif", output)).isEqualTo(1);

    assertThat(out).contains("2 of 3 converted", "bad.tif");
    assertThat(output.toFile().list()).containsExactlyInAnyOrder("a_x.ome.zarr", "b_x.ome.zarr");
  }

  @Test
  void verifyNamesAFlippedBitOrADeletedChunkWithOrWithoutTheSource() throws IOException {
    assertThat(
            run(
                "convert",
                input,
                output,
                "--chunks=1,32,32",
                "--shards=none",
                "--compression=none",
                "--crop=x=2:",
                "--verify"))
        .isZero();
    assertThat(run("verify", output)).isZero();
    Path chunk = output.resolve("1/c/0/0/0/0/1");
    byte[] bytes = Files.readAllBytes(chunk);
    bytes[9] ^= 4;
    Files.write(chunk, bytes);
    assertFailsWithOneSentence(run("verify", input, output), "chunk 0/0/0/0/1", "level 1");
    assertFailsWithOneSentence(run("verify", output), "chunk 0/0/0/0/1", "level 1");

    Files.delete(output.resolve("0/c/0/0/0/2/3"));
    assertFailsWithOneSentence(run("verify", output), "chunk 0/0/0/2/3", "level 0");
  }

  @Test
  void aTerminalGetsOneBarForEachLevel() {
    Progress done =
        Ziggurat.convert(Job.of(input, output).with(Options.CHUNKS, Coords.zyx(1, 64, 64)));
    assertThat(ProgressDisplay.bars(done))
        .hasSize(4)
        .first()
        .asString()
        .contains("level 0", "100%", "6/6");
  }

  @Test
  void benchRunsOnlyThePartThatIsAskedFor() {
    assertThat(
            run("bench", folder, "--only=disk", "--image", input, "--compression=none", "--json"))
        .isZero();
    assertThat(out).contains("writeMBPerSecond").doesNotContain("kernelMillis");
    assertThat(run("bench", folder, "--only=gpu")).isEqualTo(2);
    assertThat(run("bench", folder, "--only=affine", "--compression=none")).isEqualTo(2);
  }
}
