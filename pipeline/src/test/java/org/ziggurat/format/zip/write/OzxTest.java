package org.ziggurat.format.zip.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.Tables;
import org.ziggurat.Verification;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.SettingsException;
import org.ziggurat.format.ngff.NgffFixtures;
import org.ziggurat.format.onefile.Bytes;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.image.VoxelType;
import org.ziggurat.image.WellName;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.table.AnnData;
import org.ziggurat.testing.Experiment;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.Outputs;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/** What RFC-9 asks of an archive, and what is particular to one among Ziggurat's outputs. */
class OzxTest {
  @TempDir Path folder;

  private Path input;
  private Path output;

  @BeforeEach
  void saveInput() {
    input = Experiment.four(folder.resolve("in.tif"), 0);
    output = folder.resolve("out.ozx");
  }

  private static List<String> namesInFileOrder(Path archive) throws IOException {
    List<String> names = new ArrayList<>();
    try (ZipInputStream in = new ZipInputStream(Files.newInputStream(archive))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        names.add(entry.getName());
      }
    }
    return names;
  }

  private static void assertMetadataComesFirst(Path archive) throws IOException {
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      List<String> listed = zip.stream().map(ZipEntry::getName).toList();
      List<String> documents = listed.stream().filter(name -> name.endsWith("zarr.json")).toList();
      assertThat(listed).doesNotHaveDuplicates().startsWith("zarr.json");
      assertThat(listed.subList(0, documents.size())).isEqualTo(documents);
      assertThat(documents)
          .isSortedAccordingTo(Comparator.comparingInt(name -> name.split("/", -1).length));
      assertThat(namesInFileOrder(archive).subList(0, documents.size())).isEqualTo(documents);
    }
  }

  /** Changes an entry with the JDK's ZIP file system, and puts back the comment that this drops. */
  private void change(String name, UnaryOperator<String> change) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(output)) {
      Path entry = zip.getPath(name);
      Files.writeString(entry, change.apply(Files.exists(entry) ? Files.readString(entry) : ""));
    }
    byte[] comment = OzxStore.COMMENT.getBytes(StandardCharsets.UTF_8);
    byte[] bytes = Files.readAllBytes(output);
    if (bytes[bytes.length - 1] == 0) {
      bytes[bytes.length - 2] = (byte) comment.length;
      Files.write(output, new Bytes().put(bytes).put(comment).toArray());
    }
  }

  @Test
  void itFollowsEveryRecommendation() throws IOException {
    Outputs.convert(input, output, "--levels=2", "--chunks=1,8,8");

    assertMetadataComesFirst(output);
    try (ZipFile zip = new ZipFile(output.toFile())) {
      assertThat(zip.stream()).allMatch(entry -> entry.getMethod() == ZipEntry.STORED);
      assertThat(zip.getInputStream(zip.getEntry("0/0/zarr.json")))
          .asString(StandardCharsets.UTF_8)
          .contains("sharding_indexed");
      JsonValue ome = Json.read(zip.getComment().getBytes(StandardCharsets.UTF_8), "").get("ome");
      assertThat(ome.get("version").asText()).isEqualTo("0.5");
      assertThat(ome.get("zipFile").get("centralDirectory").get("jsonFirst").raw()).isEqualTo(true);
    }
    assertThat(Files.readString(output, StandardCharsets.ISO_8859_1)).contains("PK\6\6", "PK\6\7");
    assertThat(Folders.list(folder)).containsExactlyInAnyOrder(input, output);
  }

  @Test
  void unzippedItIsAFolderThatVerifies() throws IOException {
    Outputs.convert(input, output);
    Path unzipped = folder.resolve("unzipped.zarr");
    try (ZipInputStream in = new ZipInputStream(Files.newInputStream(output))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        Path file = unzipped.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(in, file);
      }
    }

    assertThat(Outputs.verify(input, unzipped)).isEmpty();
  }

  @Test
  void aPlateStaysAPlate() throws IOException {
    List<Series> fields =
        IntStream.range(0, 24).mapToObj(i -> Series.of(Experiment.image("field" + i, i))).toList();
    List<WellName> wells =
        IntStream.range(0, 24).mapToObj(i -> new WellName(1 + i / 6, 1 + i % 6)).toList();
    Plate plate = WellName.plate("plate", wells, wells.getLast());
    Outputs.write(Dataset.of("Memory", fields, List.of()).withPlate(Optional.of(plate)), output);

    assertMetadataComesFirst(output);
    assertThat(Outputs.verify(output)).isEmpty();
    try (Dataset stored = Ziggurat.open(output.toString())) {
      assertThat(stored.plate().orElseThrow().wells()).isEqualTo(plate.wells());
    }
  }

  @Test
  void aMaskAndItsTableAreVerifiedOnADiskOrAServer() throws IOException {
    Path image = Experiment.one(folder.resolve("one.tif"), 2);
    String labels = "--labels=cells=" + Experiment.mask(folder.resolve("mask.tif"), 1);
    Outputs.convert(image, output, labels, "--measure");

    assertMetadataComesFirst(output);
    assertThat(namesInFileOrder(output)).contains("tables/cells/obs/zarr.json");
    assertThat(Outputs.verify(image, output, labels)).isEmpty();
    try (Dataset stored = Ziggurat.open(output.toString());
        AnnData table = Tables.open(stored.attachments().getFirst(), "cells").orElseThrow()) {
      assertThat(Tables.namesIn(stored.attachments().getFirst())).containsExactly("cells");
      assertThat(table.obs().index().toTexts()).contains("1", "255");
    }
    try (FileServer server = new FileServer(folder);
        Verification check =
            Verification.againstReceipt(server.url("out.ozx"), Settings.DEFAULTS)) {
      check.run();
      assertThat(check.notes()).isEmpty();
    }
    Outputs.convert(input, output, "--overwrite");
    assertThat(Outputs.verify(input, output)).isEmpty();
  }

  @Test
  void aSourcesTablesAreCopiedAndVerified() throws IOException {
    Path store = NgffFixtures.tables(NgffFixtures.image(folder.resolve("store"), ""));
    Outputs.convert(store, output);

    assertMetadataComesFirst(output);
    assertThat(Outputs.verify(store, output)).isEmpty();
    String document =
        namesInFileOrder(output).stream()
            .filter(name -> name.matches("tables/.+/zarr.json"))
            .findFirst()
            .orElseThrow();
    change(document, text -> text + " ");
    assertThatThrownBy(() -> Outputs.verify(output)).hasMessageContaining("has changed");
  }

  @Test
  void anAddedEntryIsNamedAndNeverReplaced() throws IOException {
    Outputs.convert(input, output);
    change("notes.txt", _ -> "mine");

    assertThat(Outputs.verify(output)).singleElement().asString().contains("out.ozx/notes.txt");
    assertThatThrownBy(() -> Outputs.convert(input, output, "--overwrite"))
        .hasMessageContaining("never replaces: " + output.toRealPath() + "/notes.txt");
  }

  @Test
  void aChangedVoxelSizeIsFoundAndNeverReplaced() throws IOException {
    Outputs.convert(input, output);
    change("1/zarr.json", text -> text.replace("0.25", "0.35"));

    assertThatThrownBy(() -> Outputs.verify(output)).hasMessageContaining("1/zarr.json");
    assertThatThrownBy(() -> Outputs.convert(input, output, "--overwrite"))
        .hasMessageContaining("a changed");
  }

  @Test
  void someonesOwnArchiveOfAConvertedFolderIsNeverReplaced() throws IOException {
    Outputs.convert(input, folder.resolve("out.zarr"));
    NgffFixtures.zip(folder.resolve("out.zarr"), output, "", ZipEntry.STORED);

    assertThatThrownBy(() -> Outputs.convert(input, output, "--overwrite"))
        .hasMessageContaining("never replaces");
  }

  @Test
  void aLostIndexIsNotTakenForBackground() throws IOException {
    Outputs.cancelAt(5, input, output);
    Files.delete(folder.resolve("out.ozx.partial").resolve(ChunkFile.INDEX_KEY));

    assertThatThrownBy(() -> Outputs.convert(input, output, "--resume"))
        .hasMessageContaining("lost some of its chunks");
    assertThat(output).doesNotExist();
  }

  @Test
  void moreChunksThanCanBeReadBackAreRefusedAtOnce() {
    Dataset dataset =
        Outputs.dataset(Outputs.random("a", Coords.zyx(1, 1300, 1300), VoxelType.UINT8, 1));

    assertThatThrownBy(() -> Outputs.write(dataset, output, "--shards=none", "--chunks=1,1,1"))
        .isInstanceOf(SettingsException.class)
        .hasMessageContaining("ozx holds at most 1,572,864");
  }
}
