package org.ziggurat.convert.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.convert.input.Storage;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

class VerifyScratchTest {
  @TempDir Path folder;

  @Test
  void aSpillLiesBesideTheOutputAndLeavesNothing() {
    VerifyScratch.forSpills(StoragePath.of(folder.resolve("a.zarr")))
        .lend(
            store -> {
              store.putWhole("spill", new byte[1]);
              assertThat(store.folder().getParent()).isEqualTo(folder);
            });
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anOutputOnAServerSpillsIntoTheTemporaryFolder() {
    StoragePath output = Storage.at(new Location("http://127.0.0.1/a.zarr"), Settings.DEFAULTS);
    assertThat(VerifyScratch.forSpills(output)).isEqualTo(VerifyScratch.temporary());
  }
}
