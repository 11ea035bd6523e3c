package org.ziggurat.format.bioformats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.tiff.TiffFormat;
import org.ziggurat.image.Dataset;
import org.ziggurat.plugin.MissingPluginException;
import org.ziggurat.plugin.Plugins;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.PluginJars;

class WithoutBioFormatsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"renamed.dat, ZISRAWFILE", "Scan 1.OIB, any", "brain.nii.gz, any"})
  void aVendorFileAsksForThePlugin(String name, String content) {
    assertThatThrownBy(() -> open(name, content, Settings.DEFAULTS))
        .isInstanceOf(MissingPluginException.class)
        .hasMessageContainingAll(name, "Bio-Formats", "ziggurat plugins");
  }

  @Test
  void aDicomWithATiffPreambleIsNotTakenForATiff() throws IOException {
    Path file = Files.writeString(folder.resolve("scan"), "II*\0" + "x".repeat(124) + "DICM");
    assertThat(new TiffFormat().open(Probe.of(file), Settings.DEFAULTS)).isEmpty();
    assertThat(VendorFormat.of(Probe.of(file))).contains(VendorFormat.DICOM);
  }

  @Test
  void aVariantThatNeedsThePluginIsNamed() throws IOException {
    Path file = Files.writeString(folder.resolve("a.scn"), "any");
    BioFormatsInput input = new BioFormatsInput(Plugins.in(folder.resolve("plugins")));
    UnreadVariantException variant = new UnreadVariantException(file, "a Leica SCN slide");
    assertThatThrownBy(() -> input.openVariant(Probe.of(file), Settings.DEFAULTS, variant))
        .isInstanceOf(MissingPluginException.class)
        .hasMessageContainingAll("a.scn is a Leica SCN slide", "ziggurat plugins");
  }

  @Test
  void aFileThatIsNoImageDoesNotAskForThePlugin() throws IOException {
    assertThat(open("notes.txt", "Feed the cells", Settings.DEFAULTS)).isEmpty();
  }

  @Test
  void forcingAsksForThePluginWhateverTheFile() {
    Settings forced = Settings.DEFAULTS.with(Options.BIO_FORMATS, true);
    assertThatThrownBy(() -> open("a.tif", "II*", forced))
        .isInstanceOf(MissingPluginException.class);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A loaded jar cannot be deleted")
  void jarsThatDoNotLoadAreBlamedInPlaceOfTheFile() throws IOException {
    PluginJars.bioFormats(folder.resolve("plugins/hollow.jar"), "1");
    assertThatThrownBy(() -> open("a.oib", "any", Settings.DEFAULTS))
        .isInstanceOf(ZigguratException.class)
        .hasMessageContainingAll("a.oib", "lacks", "ziggurat plugins");
  }

  @ParameterizedTest
  @ValueSource(strings = {"autostitch=false", "zeissczi.autostitch", "zeissczi.autostitch="})
  void aMalformedReaderOptionIsRefused(String text) {
    assertThatThrownBy(() -> Options.READER_OPTION.parse(text))
        .isInstanceOf(SettingsException.class);
  }

  private Optional<Dataset> open(String name, String content, Settings settings)
      throws IOException {
    Probe file = Probe.of(Files.writeString(folder.resolve(name), content));
    return new BioFormatsInput(Plugins.in(folder.resolve("plugins"))).open(file, settings);
  }
}
