package org.ziggurat.format.zarr.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.format.ngff.NgffFixtures.attributes;
import static org.ziggurat.format.ngff.NgffFixtures.bare;
import static org.ziggurat.format.ngff.NgffFixtures.parsed;

import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Verification;
import org.ziggurat.Ziggurat;
import org.ziggurat.format.chunked.Fixtures;
import org.ziggurat.format.ngff.NgffFixtures;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.S3Server;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;
import org.ziggurat.util.json.JsonValue;

/** Tables are copied, count as Ziggurat's files, and are never lost in silence. */
class TablesTest {
  @TempDir Path folder;
  private Path input;
  private Path output;

  @BeforeEach
  void writeInput() {
    input = NgffFixtures.tables(NgffFixtures.image(folder.resolve("in.zarr"), ""));
    output = folder.resolve("out.zarr");
  }

  private static JsonValue document(Path file) throws IOException {
    return StoragePath.of(file).readJson();
  }

  private List<String> notes(String from, Path to, String... arguments) {
    try (Conversion conversion =
        Conversion.prepare(new Job(from, to.toString(), Outputs.settings(arguments)))) {
      conversion.run();
      return conversion.plan().notes();
    }
  }

  @Test
  void inTheSameVersionTheFilesAreTheSame() throws IOException {
    Outputs.convert(input, output, "--format=ome-zarr-0.4");
    Files.delete(input.resolve("tables/nuclei/.zmetadata"));
    assertThat(Outputs.snapshot(output.resolve("tables/nuclei")))
        .isEqualTo(Outputs.snapshot(input.resolve("tables/nuclei")));
    assertThat(Outputs.verify(input, output)).isEmpty();
  }

  @Test
  void inTheOtherVersionOnlyTheMetadataDiffers() throws IOException {
    Outputs.convert(input, output, "--verify");
    Path table = output.resolve("tables/nuclei");
    assertThat(Outputs.snapshot(table))
        .containsOnlyKeys("zarr.json", "X/zarr.json", "X/0.0", "X/1.0", "kind/zarr.json", "kind/0");
    assertThat(
            Voxels.readAll(TestInputs.image(table.resolve("X")))
                .voxels()
                .toArray(ValueLayout.JAVA_BYTE))
        .containsExactly(1, 2, 3, 4);
    assertThat(document(table.resolve("kind/zarr.json")).members())
        .containsEntry("data_type", "string")
        .containsEntry("fill_value", "")
        .containsEntry("codecs", parsed("[{'name':'vlen-utf8','configuration':{}}]"));

    Path back = folder.resolve("back.zarr");
    Outputs.convert(output, back, "--format=ome-zarr-0.4", "--verify");
    assertThat(document(back.resolve("tables/nuclei/kind/.zarray")).members())
        .containsEntry("dtype", "|O")
        .containsEntry("filters", parsed("[{'id':'vlen-utf8'}]"))
        .containsEntry("compressor", null);
    assertThat(attributes(back.resolve("tables/nuclei/kind")).get("encoding-type").asText())
        .isEqualTo("string-array");
    assertThat(attributes(back.resolve("tables")).get("tables").raw()).isEqualTo(List.of("nuclei"));
  }

  @Test
  void recordsAndFixedTextAreTranslatedAndAnUnknownTypeStaysAsItIs() throws IOException {
    String array =
        "{'zarr_format':3,'node_type':'array','shape':[],'chunk_grid':{'name':'regular','configuration':{'chunk_shape':[]}},"
            + "'codecs':[{'name':'bytes'},{'name':'zstd','configuration':{'level':0,'checksum':false}}],%s}";
    Path table = input.resolve("tables/nuclei");
    Fixtures.json(
        table.resolve("ranks/zarr.json"),
        array.formatted(
            "'fill_value':{'a':0.0,'b':''},'data_type':{'name':'struct','configuration':{'fields':[{'name':'a','data_type':'float64'},"
                + "{'name':'b','data_type':{'name':'fixed_length_utf32','configuration':{'length_bytes':12}}}]}}"));
    Fixtures.write(table.resolve("ranks/c"), new byte[] {7});
    Fixtures.json(
        table.resolve("odd/zarr.json"), array.formatted("'fill_value':0,'data_type':'bfloat16'"));
    Outputs.convert(input, output, "--format=ome-zarr-0.4", "--verify");
    assertThat(document(output.resolve("tables/nuclei/ranks/.zarray")).members())
        .containsEntry("dtype", parsed("[['a','<f8'],['b','<U3']]"))
        .containsEntry("compressor", parsed("{'id':'zstd','level':0}"));
    assertThat(output.resolve("tables/nuclei/ranks/0")).hasBinaryContent(new byte[] {7});
    assertThat(output.resolve("tables/nuclei/odd/zarr.json"))
        .hasSameBinaryContentAs(table.resolve("odd/zarr.json"));
  }

  @Test
  void shardsAreSplitForZarrV2AndLargeFilesAreStreamed() throws IOException {
    Source values = Outputs.random("values", Coords.zyx(1, 70, 50), VoxelType.UINT16, 1);
    Outputs.write(
        Outputs.dataset(values),
        folder.resolve("sharded.zarr"),
        "--levels=1",
        "--chunks=1,16,16",
        "--shards=1,64,32");
    Outputs.copy(folder.resolve("sharded.zarr/0"), input.resolve("tables/nuclei/big"));
    byte[] large = new byte[(5 << 19) + 1];
    new Random(1).nextBytes(large);
    Fixtures.write(input.resolve("tables/nuclei/table.parquet"), large);
    Outputs.convert(input, output, "--format=ome-zarr-0.4", "--verify");
    assertThat(output.resolve("tables/nuclei/big/.zarray")).exists();
    Voxels.assertSame(
        Voxels.readAll(TestInputs.image(output.resolve("tables/nuclei/big"))),
        Voxels.readAll(values));
    assertThat(output.resolve("tables/nuclei/table.parquet")).hasBinaryContent(large);
  }

  @ParameterizedTest
  @ValueSource(strings = {"nuclei/X/1.0", "nuclei/kind/zarr.json"})
  void aTableThatLacksAFileMayHaveBeenEditedAndIsNotReplaced(String part) throws IOException {
    Outputs.convert(input, output);
    Folders.delete(output.resolve("tables").resolve(part));
    assertThatThrownBy(() -> Outputs.verify(output)).hasMessageContaining("has lost a file");
    assertThatThrownBy(() -> Outputs.verify(input, output)).hasMessageContaining("tables");
    assertThatThrownBy(() -> Outputs.convert(input, output, "--overwrite"))
        .hasMessageContainingAll("changes to", "nuclei");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "nuclei"})
  void verifyNamesWhatIsMissingAndOverwriteRestoresIt(String part) throws IOException {
    Outputs.convert(input, output);
    Folders.delete(output.resolve("tables").resolve(part));
    assertThatThrownBy(() -> Outputs.verify(output)).hasMessageContaining("tables");
    assertThatThrownBy(() -> Outputs.verify(input, output)).hasMessageContaining("tables");
    assertThatThrownBy(() -> Outputs.convert(input, output, "--resume"))
        .hasMessageContaining("--overwrite");
    Outputs.convert(input, output, "--overwrite");
    assertThat(Outputs.verify(input, output)).isEmpty();
  }

  @Test
  void aChangedValueIsFoundOnEitherSide() {
    Outputs.convert(input, output);
    assertThat(Outputs.convert(input, output, "--resume").bytesWritten()).isZero();
    Fixtures.write(input.resolve("tables/nuclei/X/0.0"), new byte[] {1, 9});
    assertThatThrownBy(() -> Outputs.verify(input, output))
        .hasMessageContainingAll("no copy of", "nuclei");
    Fixtures.write(output.resolve("tables/nuclei/X/0.0"), new byte[] {1, 9});
    assertThatThrownBy(() -> Outputs.verify(output)).hasMessageContaining("nuclei has changed");
  }

  @Test
  void aTableThatIsAddedLaterIsTheUsers() throws IOException {
    Outputs.convert(input, output);
    Path added = Outputs.plant(output.resolve("tables/mine/table.csv"));
    Outputs.edit(output.resolve("tables/zarr.json"), "\"nuclei\"", "\"mine\", \"nuclei\"");
    assertThat(Outputs.verify(input, output))
        .singleElement()
        .asString()
        .contains("Added since", "mine");
    assertThatThrownBy(() -> Outputs.convert(input, output, "--overwrite"))
        .hasMessageContaining("mine");
    assertThat(added).exists();
  }

  @Test
  void aCancelledConversionResumesWithItsTables() {
    Outputs.cancelAt(1, input, output, "--chunks=1,6,8", "--shards=none");
    Outputs.convert(input, output, "--chunks=1,6,8", "--shards=none", "--resume");
    assertThat(Outputs.verify(input, output)).isEmpty();
  }

  @Test
  void aPlateHasThemAtItsRootInItsWellsAndBelowItsFields() {
    Path plate =
        bare(
            folder.resolve("plate.zarr"),
            "'plate':{'rows':[{'name':'B'}],'columns':[{'name':'3'}],'wells':[{'path':'B/3'}]}");
    NgffFixtures.tables(plate);
    NgffFixtures.tables(bare(plate.resolve("B/3"), "'well':{'images':[{'path':'first'}]}"));
    NgffFixtures.tables(NgffFixtures.image(plate.resolve("B/3/first"), ""));
    Outputs.convert(plate, output);
    assertThat(
            Stream.of("", "B/3/", "B/3/0/")
                .map(group -> output.resolve(group + "tables/nuclei/X/1.0")))
        .allMatch(Files::exists);
    assertThat(Outputs.verify(plate, output)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.ome.tif", "a.sdata.zarr"})
  void anOutputThatCannotHoldThemSaysSoAndIsNotCalledWhole(String name) {
    assertThat(notes(input.toString(), folder.resolve(name), "--verify"))
        .anyMatch(note -> note.matches(".* cannot hold .* tables;.*"));
    assertThatThrownBy(() -> Outputs.verify(input, folder.resolve(name)))
        .hasMessageContainingAll("no copy of", "tables");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aNameThatTheOutputsDiskMayNotHoldIsTriedAndKept() throws IOException {
    Fixtures.write(input.resolve("tables/nuclei/x/0.0"), new byte[] {5});
    Outputs.convert(input, output, "--verify");
    assertThat(output.resolve("tables/nuclei/x/0.0")).hasBinaryContent(new byte[] {5});
    assertThat(output.resolve("tables/nuclei/X/0.0")).hasBinaryContent(new byte[] {1, 2});
    assertThat(Folders.list(folder)).containsExactlyInAnyOrder(input, output);
  }

  @Test
  void aCropCopiesThemAndSaysThatTheyAreNotCropped() {
    assertThat(notes(input.toString(), output, "--crop=x=2:4"))
        .anyMatch(note -> note.contains("tables are not edited"));
    assertThat(output.resolve("tables/nuclei/X/0.0")).exists();
  }

  @Test
  void aWebServerCannotListThemButServesThemToVerify() throws IOException {
    Outputs.convert(input, output);
    try (FileServer server = new FileServer(folder)) {
      assertThat(notes(server.url("in.zarr"), folder.resolve("web.zarr")))
          .anyMatch(note -> note.contains("source's tables"));
      Files.delete(output.resolve("tables/nuclei/X/0.0"));
      try (Verification check =
          Verification.againstReceipt(server.url("out.zarr"), Outputs.settings())) {
        assertThatThrownBy(check::run).hasMessageContaining("tables/nuclei has changed");
      }
    }
  }

  @Test
  void aBucketIsASourceAndAnOutputOfThem() throws IOException {
    S3Server server = S3Server.newFolder();
    Settings settings = Outputs.settings("--verify", "--overwrite").withAll(server.settings());
    Job job = new Job(server.upload(input), server.url("out.zarr"), settings);
    Ziggurat.convert(job);
    Ziggurat.convert(job);
    assertThat(server.get("out.zarr/tables/nuclei/X/0.0")).containsExactly(1, 2);
    server.delete("out.zarr/tables/nuclei/X/0.0");
    assertThatThrownBy(() -> Ziggurat.convert(job)).hasMessageContainingAll("changes to", "nuclei");
  }

  @Test
  void aNewSpatialDataStoreGetsTablesPointsAndAttributes() throws IOException {
    Path store =
        NgffFixtures.tables(
            bare(
                folder.resolve("study.zarr"),
                "'spatialdata_attrs':{'version':'0.1'},'study':'liver'"));
    NgffFixtures.image(store.resolve("images/he"), "");
    Outputs.plant(
        bare(bare(store.resolve("points"), "").resolve("spots"), "'encoding-type':'ngff:points'")
            .resolve("points.parquet/part.0.parquet"));
    Path copy = folder.resolve("copy.sdata.zarr");
    Outputs.convert(store, copy);
    assertThat(attributes(copy).get("study").asText()).isEqualTo("liver");
    assertThat(copy.resolve("points/spots/points.parquet/part.0.parquet")).exists();
    assertThat(Outputs.verify(store, copy)).isEmpty();
    assertThat(notes(store.toString(), copy, "--element=again"))
        .anyMatch(note -> note.contains("not the source's points"));
    Folders.delete(copy.resolve("tables"));
    assertThatThrownBy(() -> Outputs.verify(copy)).hasMessageContaining("tables");
  }
}
