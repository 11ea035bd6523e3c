package org.ziggurat.convert.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.SmallTasks;
import org.ziggurat.testing.Voxels;

class StoppedAdditionTest {
  private final Block image = Voxels.random(Coords.zyx(1, 40, 40), VoxelType.UINT8, 1);

  private void add(Path store, String... arguments) {
    Settings settings = Settings.parse(List.of(arguments)).with(Options.NO_SYNC, true);
    Dataset dataset = SmallTasks.datasetOf(new MemorySource(image, image.box().shape()));
    try (Conversion conversion =
        Conversion.prepare(new Job("cells", store.toString(), settings), dataset)) {
      conversion.run();
    }
  }

  @Test
  void itResumesOnlyAsAnAddition(@TempDir Path folder) throws IOException {
    Path store = folder.resolve("a.sdata.zarr");
    add(store, "--element=one");
    Path group = store.resolve("images/zarr.json");
    Path aside = Files.move(group, folder.resolve("aside"));
    Path obstacle = Files.createDirectories(group.resolve("obstacle"));
    assertThatThrownBy(() -> add(store, "--element=two")).isInstanceOf(ZigguratException.class);
    assertThat(store.resolve("images/two")).exists();
    Files.delete(obstacle);
    Files.delete(group);
    Files.move(aside, group);

    Files.move(store.resolve("zarr.json"), aside);
    assertThatThrownBy(() -> add(store, "--element=two", "--resume", "--overwrite"))
        .hasMessageContaining("never replaces");
    Files.move(aside, store.resolve("zarr.json"));

    Files.move(store, aside);
    assertThatThrownBy(() -> add(store, "--element=two", "--resume"))
        .hasMessageContaining("was being added to");
    Files.move(aside, store);

    add(store, "--element=two", "--resume");
    try (Dataset dataset = Ziggurat.open(store.toString())) {
      assertThat(dataset.series()).hasSize(2);
    }
  }
}
