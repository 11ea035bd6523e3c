package org.ziggurat.util.natives;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeftOverLibrariesTest {
  @TempDir Path place;

  private Path folder(String name, Duration age) throws IOException {
    Path folder = Files.createDirectory(place.resolve(name));
    Files.writeString(folder.resolve("a.dll"), "code");
    return Files.setLastModifiedTime(folder, FileTime.from(Instant.now().minus(age)));
  }

  @Test
  void onlyOurOwnOldFoldersAreDeleted() throws IOException {
    Path old = folder("ziggurat-native-1", Duration.ofHours(1));
    Path loading = folder("ziggurat-native-2", Duration.ZERO);
    Path another = folder("ziggurat-native-notes", Duration.ofHours(1));
    NativeFolders.deleteLeftOver(place);
    assertThat(old).doesNotExist();
    assertThat(loading).isNotEmptyDirectory();
    assertThat(another).isNotEmptyDirectory();
  }
}
