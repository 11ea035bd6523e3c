package org.ziggurat.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.FolderNames;
import org.ziggurat.util.FileNames;

/** Windows' rules for names, on a file system in memory that has them. */
class WindowsNamesTest {
  private static final List<String> NAMES =
      List.of(
          "a:b",
          "a<b>",
          "a|b",
          "a?b",
          "a*b",
          "\"a\"",
          "a\\b",
          "a/b",
          "..",
          " ",
          "end.",
          "end ",
          "tab\t",
          "CON",
          "nul.txt",
          "aux .x",
          "COM¹",
          "Nuclei",
          "nuclei",
          "NUCLEI",
          "é",
          "e\u0301",
          "µm",
          "μm",
          "細胞",
          "x".repeat(300),
          "x".repeat(301));

  @ParameterizedTest
  @ValueSource(strings = {"C:\\data", "\\\\server\\share\\data"})
  void foldersNamedFromUsersTextCanAllBeMade(String place) throws IOException {
    Configuration windows =
        Configuration.windows().toBuilder().setRoots("C:\\", "\\\\server\\share\\").build();
    try (FileSystem disk = Jimfs.newFileSystem(windows)) {
      List<List<String>> kinds =
          List.of(
              FolderNames.forFolders(NAMES),
              FolderNames.identifiers(NAMES),
              FolderNames.alphanumeric(NAMES),
              FolderNames.numbered(NAMES));
      for (int kind = 0; kind < kinds.size(); kind++) {
        Path parent = Files.createDirectories(disk.getPath(place, "kind" + kind));
        for (String name : kinds.get(kind)) {
          FileRules.WINDOWS.requireUsableName(
              StoragePath.of(Files.createDirectory(parent.resolve(name))));
        }
        assertThat(Folders.list(parent)).hasSameSizeAs(NAMES);
        assertThat(kinds.get(kind).stream().map(FileNames::folded)).doesNotHaveDuplicates();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"C:\\other", "D:x", "\\x", "\\\\server\\share\\x", "a\\..\\..\\b", "a|b"})
  void aKeyInAFileNeverLeadsOutOfItsFolder(String key) throws IOException {
    try (FileSystem disk = Jimfs.newFileSystem(Configuration.windows())) {
      StoragePath store = StoragePath.of(Files.createDirectories(disk.getPath("C:\\a.zarr")));
      assertThatThrownBy(() -> store.open(key)).isInstanceOf(ZigguratException.class);
    }
  }

  @Test
  void namesThatOneSystemOrAnotherTakesForOneAreFoldedAlike() {
    assertThat(FileNames.folded("É")).isEqualTo(FileNames.folded("e\u0301"));
    assertThat(FileNames.folded("µ")).isEqualTo(FileNames.folded("μ"));
    assertThat(FileNames.folded("e")).isNotEqualTo(FileNames.folded("é"));
  }
}
