package org.ziggurat.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaFxCacheTest {
  @Test
  void theFirstPlaceThatWillDoGetsANewFolderAndNothingElse(@TempDir Path folder)
      throws IOException {
    Path gone = folder.resolve("gone");
    assertThat(JavaFxCache.newFolderIn(List.of(gone))).isEmpty();
    Path made = JavaFxCache.newFolderIn(List.of(gone, folder)).orElseThrow();
    assertThat(made).hasParentRaw(folder).isEmptyDirectory();
    Files.delete(made);
    assertThat(folder).isEmptyDirectory();
  }
}
