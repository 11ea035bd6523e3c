package org.ziggurat.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.plugin.Plugin.BIO_FORMATS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.plugin.Installation.Origin;
import org.ziggurat.testing.PluginJars;

class PluginsTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource({
    "Linux, variable, ENVIRONMENT",
    "Linux, program/plugins, BUNDLED",
    "Linux, home/.local/share/ziggurat/plugins, DATA_FOLDER",
    "Mac OS X, home/Library/Application Support/Ziggurat/plugins, DATA_FOLDER",
    "Windows 11, home/AppData/Local/Ziggurat/plugins, DATA_FOLDER",
    "Linux, opt/Fiji/jars/bio-formats, FIJI",
    "Mac OS X, Applications/Fiji.app/jars/bio-formats, FIJI",
    "Windows 11, home/Desktop/fiji-win64/Fiji.app/jars/bio-formats, FIJI",
    "Linux, home/QuPath-v0.6.0-Linux/QuPath/lib/app, QUPATH",
    "Mac OS X, Applications/QuPath-0.6.0-arm64.app/Contents/app, QUPATH",
    "Windows 11, home/AppData/Local/QuPath-0.6.0/app, QUPATH"
  })
  void aCopyIsFoundWhereEachSystemKeepsIt(String system, String folder, Origin origin)
      throws IOException {
    assertThat(on(system).find(BIO_FORMATS)).isEmpty();
    Path jar = PluginJars.bioFormats(root.resolve(folder, "any name.jar"), "8.1.1");

    Installation found = on(system).find(BIO_FORMATS).orElseThrow();

    assertThat(found.origin()).isEqualTo(origin);
    assertThat(found.version()).isEqualTo("8.1.1");
    assertThat(found.jars()).containsExactly(jar);
  }

  @Test
  void aChoiceBeatsEverythingButTheVariableUntilItIsForgotten() throws IOException {
    PluginJars.bioFormats(root.resolve("program/plugins/a.jar"), "bundled");
    on("Linux").use(BIO_FORMATS, PluginJars.bioFormats(root.resolve("µ = #/a.jar"), "chosen"));
    assertThat(version()).isEqualTo("chosen");

    Path named = PluginJars.bioFormats(root.resolve("variable/a.jar"), "named");
    assertThat(version()).isEqualTo("named");

    Files.delete(named);
    on("Linux").forget(BIO_FORMATS);
    assertThat(version()).isEqualTo("bundled");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "jars", "jars/bio-formats", "jars/bio-formats/formats-gpl.jar"})
  void pointingToAnyPartOfFijiBringsAllItsJars(String part) throws IOException {
    Path fiji = root.resolve("elsewhere");
    Path api =
        PluginJars.write(fiji.resolve("jars/bio-formats/formats-api.jar"), "7", PluginJars.API);
    Path gpl =
        PluginJars.write(api.resolveSibling("formats-gpl.jar"), "7", PluginJars.VENDOR_READER);
    Path guava = PluginJars.write(fiji.resolve("jars/guava.jar"), "33");

    assertThat(on("Linux").use(BIO_FORMATS, fiji.resolve(part)).jars())
        .containsExactlyInAnyOrder(api, gpl, guava);
  }

  @Test
  void damagedAndIncompleteCopiesArePassedOver() throws IOException {
    Path api = PluginJars.write(root.resolve("variable/api.jar"), "api", PluginJars.API);
    Files.writeString(api.resolveSibling("bioformats_package.jar"), "PK cut short");
    PluginJars.bioFormats(root.resolve("opt/fiji/jars/a.jar"), "whole");

    assertThat(version()).isEqualTo("whole");
    assertThatThrownBy(() -> on("Linux").use(BIO_FORMATS, api))
        .isInstanceOf(ZigguratException.class)
        .hasMessageContainingAll("api.jar", "no complete copy of Bio-Formats");
  }

  private String version() {
    return on("Linux").find(BIO_FORMATS).orElseThrow().version();
  }

  private Plugins on(String system) {
    return Plugins.on(
        new SystemFolders(
            system,
            Map.of("ZIGGURAT_PLUGINS", root.resolve("variable").toString()),
            root,
            root.resolve("home"),
            Optional.of(root.resolve("program/lib"))));
  }
}
