package org.ziggurat.convert.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.format.ngff.NgffFixtures;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.storage.Folders;
import org.ziggurat.testing.Outputs;

/**
 * Outputs and journals of version 1 still verify, resume and can be replaced. The archive was
 * written by commit c2ec038: {@code finished} and {@code unfinished} hold each format's conversion
 * of {@code four.tif}, the second cancelled in the third image, and {@code masked.zarr} is {@code
 * one.tif} with the mask {@code cells}.
 */
class Version1Test {
  /** That of the inputs when they were converted. */
  private static final FileTime DATE = FileTime.fromMillis(1_700_000_000_000L);

  @TempDir Path folder;
  private Path input;

  @BeforeEach
  void unpack() throws IOException {
    try (ZipInputStream zip = new ZipInputStream(getClass().getResourceAsStream("version1.zip"))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(zip, file);
        Files.setLastModifiedTime(file, DATE);
      }
    }
    input = folder.resolve("four.tif");
  }

  private Path output(String state, OutputFormat format) {
    return folder.resolve(state).resolve(format.toString()).resolve("out" + format.ending());
  }

  private void assertAloneAndWhole(Path output) throws IOException {
    assertThat(Outputs.verify(input, output)).isEmpty();
    assertThat(Folders.list(output.getParent())).isSubsetOf(output, SidecarXml.of(output));
  }

  // That release did not write .ozx.
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OZX")
  void aFinishedOutputVerifiesAndIsReplaced(OutputFormat format) throws IOException {
    Path output = output("finished", format);
    assertThat(Outputs.verify(output)).singleElement().asString().contains("version 1");
    Outputs.verify(input, output);
    assertThat(Outputs.convert(input, output, "--format=" + format, "--resume").bytesWritten())
        .isZero();
    Outputs.convert(input, output, "--format=" + format, "--overwrite");
    assertAloneAndWhole(output);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OZX")
  void anUnfinishedOutputResumesAndIsVerified(OutputFormat format) throws IOException {
    Path output = output("unfinished", format);
    Outputs.cancelAt(2, input, output, "--format=" + format, "--resume");
    Progress resumed = Outputs.convert(input, output, "--format=" + format, "--resume");
    assertThat(resumed.sourceBytesRead())
        .isLessThan(Outputs.convert(input, folder.resolve("whole.zarr")).sourceBytesRead());
    assertThat(resumed.outputBytesRead()).isPositive();
    assertAloneAndWhole(output);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OZX")
  void anUnfinishedOutputIsBegunAgainFromAnotherSource(OutputFormat format) throws IOException {
    Path output = output("unfinished", format);
    input = folder.resolve("one.tif");
    Outputs.convert(input, output, "--format=" + format, "--overwrite");
    assertAloneAndWhole(output);
  }

  @Test
  void lostChunksAreNotCalledASuccess() throws IOException {
    Path output = output("unfinished", OutputFormat.OME_ZARR_05);
    Folders.delete(output.resolve("0"));
    for (int run = 0; run < 2; run++) {
      assertThatThrownBy(() -> Outputs.convert(input, output, "--format=ome-zarr-0.5", "--resume"))
          .hasMessageContaining("differs from its source");
    }
  }

  @Test
  void itsSourceVouchesForItsMetadata() throws IOException {
    Path output = output("finished", OutputFormat.OME_ZARR_05);
    Outputs.edit(output.resolve("1/zarr.json"), "DAPI", "Cy5");
    assertThatThrownBy(() -> Outputs.verify(input, output)).hasMessageContaining("called Cy5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"OME/METADATA.ome.xml", "tables/mine/table.csv"})
  void whatOnlyLaterVersionsWriteIsSomeoneElses(String key) throws IOException {
    Path output = folder.resolve("masked.zarr");
    Path added = Outputs.plant(output.resolve(key));
    assertThat(Outputs.verify(output))
        .anyMatch(note -> note.matches("Added since.*(OME|tables).*"));
    assertThatThrownBy(() -> Outputs.convert(folder.resolve("one.tif"), output, "--overwrite"))
        .hasMessageContaining(key.substring(0, key.indexOf('/')));
    assertThat(added).exists();
  }

  @Test
  void itIsNotWholeWithoutItsSourcesTables() throws IOException {
    Path output = output("finished", OutputFormat.OME_ZARR_05);
    Path source = folder.resolve("source.zarr");
    Outputs.copy(output, source);
    Outputs.verify(source, output);
    NgffFixtures.tables(source.resolve("2"));
    assertThatThrownBy(() -> Outputs.verify(source, output)).hasMessageContaining("tables");
  }

  @Test
  void whatWasAddedIsToldFromItsOwn() throws IOException {
    input = folder.resolve("one.tif");
    Path output = folder.resolve("masked.zarr");
    assertThat(Outputs.verify(input, output)).anyMatch(note -> note.contains("--labels cells="));
    Outputs.copy(output.resolve("labels/cells"), output.resolve("labels/painted"));
    Outputs.edit(output.resolve("labels/zarr.json"), "\"cells\"", "$0, \"painted\"");
    assertThat(Outputs.verify(output)).anyMatch(note -> note.contains("painted"));
    assertThatThrownBy(() -> Outputs.convert(input, output, "--overwrite"))
        .hasMessageContaining("painted");

    Folders.delete(output.resolve("labels/painted"));
    Outputs.edit(output.resolve("labels/zarr.json"), ", \"painted\"", "");
    Outputs.edit(output.resolve("zarr.json"), "\"ome\":", "\"donor\": 7, $0");
    assertThatThrownBy(() -> Outputs.convert(input, output, "--overwrite"))
        .hasMessageContaining("donor");
  }
}
