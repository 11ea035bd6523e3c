package org.ziggurat.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnportableNamesTest {
  private static final Path OUTPUT = Path.of("out.zarr");

  @ParameterizedTest
  @CsvSource({"obs/CD4,obs/cd4", "A/x,a/y", "e\u0301,é", "µm,μm"})
  void namesThatADiskTakesForOneAreRefusedThere(String one, String other) {
    UnportableNames names = new UnportableNames(List.of(one, other, "X"));
    assertThat(names.notes()).singleElement().asString().contains("are one name");
    assertThatThrownBy(() -> names.requireHeld(OUTPUT, FileRules.POSIX, all -> all.size() < 2))
        .hasMessageContainingAll("out.zarr", "cannot tell apart");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"CON", "nul.txt", "x:y", "a?", "a*", "a|b", "p<1", "a\"", "a.", "a ", "a\tb"})
  void windowsRefusesWhatItCannotName(String name) {
    UnportableNames names = new UnportableNames(List.of("obs/" + name + "/codes"));
    assertThat(names.notes()).singleElement().asString().contains("Windows cannot name");
    assertThatThrownBy(() -> names.requireHeld(OUTPUT, FileRules.WINDOWS, _ -> true))
        .hasMessageContaining("\"obs/" + name + "\"");
  }

  @Test
  void ordinaryNamesNeedNoNote() {
    List<String> keys =
        List.of("obs/a", "var/A", "obs/a/.zattrs", "obs/control", "X/{0..3}.{0..1}");
    assertThat(new UnportableNames(keys).notes()).isEmpty();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theDiskIsAskedAndNothingIsLeftOnIt(@TempDir Path folder) {
    Path output = folder.resolve("not/yet.zarr");
    new UnportableNames(List.of("a", "A", "x:y", "CON")).requireHeldAt(output);
    assertThatThrownBy(() -> new UnportableNames(List.of(":".repeat(300))).requireHeldAt(output))
        .hasMessageContaining("cannot name a folder");
    assertThat(folder).isEmptyDirectory();
  }
}
