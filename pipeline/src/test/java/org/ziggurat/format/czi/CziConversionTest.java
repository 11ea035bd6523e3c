package org.ziggurat.format.czi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ziggurat.format.czi.CziWriter.RAW;
import static org.ziggurat.format.czi.CziWriter.ZSTD_WITH_HEADER;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class CziConversionTest {
  @TempDir Path folder;

  @Test
  void aMosaicInTwoFilesConvertsFromAServerAndVerifies() throws IOException {
    Coords shape = new Coords(1, 2, 3, 40, 50);
    CziWriter second =
        new CziWriter(1).planes(Voxels.random(shape, VoxelType.UINT16, 1), RAW, "M=1 X=45 Y=3");
    CziWriter first = new CziWriter().xml(CziSeeds.DESCRIBED.replace("Shape", "Other"));
    first.planes(Voxels.random(shape, VoxelType.UINT16, 0), ZSTD_WITH_HEADER, "M=0");
    Path file = first.listing(second).write(folder.resolve("a.czi"));
    second.write(folder.resolve("a (1).czi"));
    Path output = folder.resolve("a.zarr");
    Settings settings = Settings.parse(List.of("--chunks=2,32,32", "--no-sync", "--verify"));

    try (FileServer server = new FileServer(folder);
        Conversion conversion =
            Conversion.prepare(
                new Job(server.endpoint() + "/a.czi", output.toString(), settings))) {
      conversion.run();
    }

    Source converted = TestInputs.image(output);
    Voxels.assertSame(Voxels.readAll(converted), Voxels.readAll(TestInputs.image(file)));
    assertThat(converted.info().channels())
        .extracting(Channel::name)
        .containsExactly("DAPI", "GFP");
  }
}
