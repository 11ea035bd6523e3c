package org.ziggurat.convert.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.Locations;
import org.ziggurat.settings.Settings;

class VerifyScratchTest {
  @TempDir Path folder;

  @Test
  void aSpillLiesBesideTheOutputAndLeavesNothing() {
    VerifyScratch.forSpills(folder.resolve("a.zarr"))
        .lend(
            store -> {
              store.putWhole("spill", new byte[1]);
              assertThat(store.folder().getParent()).isEqualTo(folder);
            });
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anOutputOnAServerSpillsIntoTheTemporaryFolder() {
    Path output = Locations.toPath("http://127.0.0.1/a.zarr", Settings.DEFAULTS);
    assertThat(VerifyScratch.forSpills(output)).isEqualTo(VerifyScratch.temporary());
  }
}
