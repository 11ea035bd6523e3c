package org.ziggurat.format.zip;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.format.ngff.NgffFixtures.VOLUME;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.ngff.NgffFixtures;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class ZippedZarrTest {
  @TempDir Path folder;
  private Path store;

  @BeforeEach
  void writeStore() {
    store = NgffFixtures.tables(NgffFixtures.image(folder.resolve("store"), ""));
  }

  private void assertReadingFails(Path zip, String words) {
    assertThatThrownBy(() -> Outputs.read(zip))
        .isInstanceOf(ZigguratException.class)
        .hasMessageContaining(words);
  }

  @ParameterizedTest
  @CsvSource({
    "cells.ozx,'',0",
    "cells.zarr.zip,'',8",
    "a.zip,cells.zarr/,8",
    "a.zarr.zip,data/cells.ome.zarr/,0"
  })
  void itConvertsInPlaceWithItsTables(String name, String prefix, int method) throws IOException {
    Path zip = NgffFixtures.zip(store, folder.resolve(name), prefix, method);
    Path output = folder.resolve("out.zarr");
    Outputs.convert(zip, output);
    Voxels.assertSame(Outputs.read(output), VOLUME);
    assertThat(TestInputs.image(output).info().name()).isEqualTo("cells");
    assertThat(TestInputs.image(output).info().calibration().x().step()).isEqualTo(0.25);
    assertThat(Outputs.verify(store, output)).isEmpty();
    assertThat(Outputs.verify(zip, output)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {ZipEntry.STORED, ZipEntry.DEFLATED})
  void shardsAreReadInPartsFromADiskOrAServer(int method) throws IOException {
    Source image = Outputs.random("a", Coords.zyx(2, 200, 260), VoxelType.UINT16, 1);
    Outputs.write(
        Outputs.dataset(image),
        folder.resolve("a.zarr"),
        "--levels=1",
        "--chunks=1,64,64",
        "--shards=2,256,256");
    Path zip = NgffFixtures.zip(folder.resolve("a.zarr"), folder.resolve("a.ozx"), "", method);
    try (Dataset dataset = Ziggurat.open(zip.toString())) {
      SourceContract.check(dataset.series().getFirst().image(), Voxels.readAll(image));
    }
    try (FileServer server = new FileServer(folder)) {
      Ziggurat.convert(
          new Job(
              server.url("a.ozx"),
              folder.resolve("out.zarr").toString(),
              Outputs.settings("--verify")));
    }
    Voxels.assertSame(Outputs.read(folder.resolve("out.zarr")), Voxels.readAll(image));
  }

  @Test
  void moreThan65535FilesNeedZip64() throws IOException {
    Path zip = folder.resolve("a.ozx");
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(zip)))) {
      for (int index = 0; index < 66_000; index++) {
        NgffFixtures.add(out, "logs/" + index, new byte[0], ZipEntry.STORED);
      }
      NgffFixtures.addTo(out, store, "", ZipEntry.STORED);
    }
    Voxels.assertSame(Outputs.read(zip), VOLUME);
  }

  /** zarr-python adds an entry for each write of a key. */
  @Test
  void theLastEntryOfANameCounts() throws IOException {
    Path zip = folder.resolve("a.ozx");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      NgffFixtures.add(out, ".zattr5", new byte[] {'{', '}'}, ZipEntry.STORED);
      NgffFixtures.addTo(out, store, "", ZipEntry.STORED);
    }
    Outputs.edit(zip, "zattr5", "zattrs");
    Outputs.edit(zip, "zattr5", "zattrs");
    try (Dataset dataset = Ziggurat.open(zip.toString())) {
      assertThat(dataset.format()).isEqualTo("OME-Zarr 0.4");
    }
  }

  @Test
  void damageIsRefused() throws IOException {
    Path zip = NgffFixtures.zip(store, folder.resolve("a.ozx"), "", ZipEntry.STORED);
    byte[] whole = Files.readAllBytes(zip);
    Outputs.edit(zip, "0\\.25", "0.75");
    assertReadingFails(zip, "checksum");
    Files.write(zip, Arrays.copyOf(whole, whole.length - 30));
    assertReadingFails(zip, "cut short");
    Outputs.plant(folder.resolve("notes/a.txt"));
    assertReadingFails(
        NgffFixtures.zip(folder.resolve("notes"), zip, "", ZipEntry.STORED), "no Zarr store");
  }
}
