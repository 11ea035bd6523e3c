package org.ziggurat.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.FaultyProxy;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.SmallTasks;
import org.ziggurat.testing.Voxels;

class RemoteViewTest {
  @Test
  void aSmallViewFetchesASmallShareOfTheImage(@TempDir Path folder) throws IOException {
    Block noise = Voxels.random(Coords.zyx(1, 4096, 4096), VoxelType.UINT8, 1);
    Settings settings = Settings.parse(List.of("--chunks=1,256,256", "--levels=6", "--no-sync"));
    try (Conversion conversion =
        Conversion.prepare(
            new Job("noise", folder.resolve("a.zarr").toString(), settings),
            SmallTasks.datasetOf(new MemorySource(noise, Coords.zyx(1, 256, 256))))) {
      conversion.run();
    }
    try (FileServer server = new FileServer(folder);
        FaultyProxy proxy = new FaultyProxy(server.endpoint());
        Dataset dataset = Ziggurat.open(proxy.endpoint() + "/a.zarr");
        FakeScreen screen = new FakeScreen(128, 128)) {
      screen.show(dataset.series().getFirst());
      screen.model.camera().actualSize();
      screen.settle();
      assertThat(proxy.requests()).anyMatch(line -> line.contains("a.zarr/0/c/"));
      assertThat(proxy.bytesServed()).isBetween(128L * 128, noise.voxels().byteSize() / 10);
    }
  }
}
