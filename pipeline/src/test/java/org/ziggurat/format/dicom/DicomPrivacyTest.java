package org.ziggurat.format.dicom;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.format.dicom.DicomWriter.slice;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ziggurat.format.Probe;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.TestInputs;

class DicomPrivacyTest {
  private static final List<String> SECRETS =
      List.of(
          "Doe^Jane",
          "MRN55501",
          "19611224",
          "20190317",
          "134501",
          "ACC7788",
          "Mercy",
          "knee of",
          "SN4242",
          "1.2.3.4",
          "BLOCK9");

  @TempDir Path folder;

  /** The files are named after the patient too. */
  private Path scan(double... positions) throws IOException {
    for (int i = 0; i < positions.length; i++) {
      slice(i + 1, positions[i])
          .set(0x00080020, "DA", "20190317")
          .set(0x00080022, "DA", "20190317")
          .set(0x00080032, "TM", "134501." + i)
          .set(0x00080050, "SH", "ACC7788")
          .set(0x00080080, "LO", "Mercy")
          .set(0x0008103E, "LO", "knee of Doe^Jane")
          .set(0x00100010, "PN", "Doe^Jane")
          .set(0x00100020, "LO", "MRN55501")
          .set(0x00100030, "DA", "19611224")
          .set(0x00181000, "LO", "SN4242")
          .group(0x00400560, new DicomWriter().set(0x00400551, "LO", "BLOCK9"))
          .write(folder.resolve("scan/MRN55501." + i));
    }
    return folder.resolve("scan");
  }

  private static String bytesOf(Path output) throws IOException {
    StringBuilder all = new StringBuilder();
    for (Path file : Outputs.files(output)) {
      all.append(file).append(Files.readString(file, ISO_8859_1));
    }
    return all.toString();
  }

  @ParameterizedTest
  @EnumSource(OutputFormat.class)
  void nothingThatIdentifiesAPatientReachesAnOutputOrItsReceipt(OutputFormat format)
      throws IOException {
    Path out = Files.createDirectory(folder.resolve("out"));
    Path scan = format == OutputFormat.SPATIALDATA ? scan(0, 1, 3) : scan(0, 1, 3, 0, 1, 3);
    Outputs.convert(scan, out.resolve("a"), "--format=" + format);
    assertThat(bytesOf(out)).contains("CT series 2").doesNotContain(SECRETS);
  }

  @Test
  void notesAndErrorsQuoteNothingFromAFile() throws IOException {
    Path scan = scan(0, 1, 3);
    Files.writeString(scan.resolve("Doe^Jane.txt"), "A letter.");
    Files.copy(scan.resolve("MRN55501.0"), scan.resolve("MRN55501.copy"));
    assertThat(TestInputs.open(scan).notes()).hasSize(3).asString().doesNotContain(SECRETS);
    for (DicomWriter odd :
        List.of(slice(1, 0).set(0x00280004, "CS", "Doe^Jane"), slice(1, 0).syntax("1.2.3.4"))) {
      Probe file = Probe.of(odd.write(folder.resolve("odd")));
      assertThatThrownBy(() -> new DicomFormat().open(file, Settings.DEFAULTS))
          .message()
          .doesNotContain(SECRETS);
    }
  }

  @Test
  void askingKeepsEveryAttribute() throws IOException {
    Path output = folder.resolve("a.zarr");
    Outputs.convert(scan(0, 1), output, "--keep-private");
    assertThat(bytesOf(output)).contains(SECRETS);
    assertThat(TestInputs.image(output, "--keep-private").info().metadata().vendor())
        .containsEntry("(0010,0010)", "Doe^Jane")
        .containsEntry("(0028,0010)", "2")
        .containsEntry("(0040,0560)[0](0040,0551)", "BLOCK9");
  }
}
