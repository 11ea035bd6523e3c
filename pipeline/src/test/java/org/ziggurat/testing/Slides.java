package org.ziggurat.testing;

import java.nio.file.Path;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;

/** Makes a slide for tests of the front ends. */
public final class Slides {
  private Slides() {}

  /** Writes an RGB TIFF in JPEG tiles, which is many times smaller than in any lossless codec. */
  public static Path write(Path file) {
    ImageInfo info =
        ImageInfo.of("slide", new Coords(1, 3, 1, 1536, 2048), VoxelType.UINT8)
            .withKind(ImageInfo.Kind.RGB);
    Block noise = Voxels.random(info.shape(), info.type(), 1);
    Outputs.write(
        Outputs.dataset(Outputs.source(info, noise)), file, "--compression=jpeg:10", "--levels=1");
    return file;
  }
}
