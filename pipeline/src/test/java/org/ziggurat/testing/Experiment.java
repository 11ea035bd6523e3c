package org.ziggurat.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.IntStream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.Folders;

/** Small calibrated inputs with named channels, for the tests of the guards and of verifying. */
public final class Experiment {
  public static final Coords SHAPE = new Coords(1, 2, 2, 20, 24);

  private Experiment() {}

  public static Source image(String name, long seed) {
    ImageInfo info =
        ImageInfo.of(name, SHAPE, VoxelType.UINT16)
            .withCalibration(Calibration.micrometres(2, 0.25, 0.25))
            .withChannels(List.of(new Channel("DAPI", 0x0000FF), new Channel("EGFP", 0x00FF00)));
    return Outputs.source(info, Voxels.random(SHAPE, VoxelType.UINT16, seed));
  }

  /** Saves one image as an uncompressed OME-TIFF. */
  public static Path one(Path file, long seed) {
    Outputs.write(Outputs.dataset(image("cells", seed)), file, "--compression=none");
    return file;
  }

  /** Saves four images as an OME-TIFF. Each is a task of its own, however small. */
  public static Path four(Path file, long seed) {
    Source[] images =
        IntStream.range(0, 4)
            .mapToObj(i -> image("field" + i, seed * 4 + i))
            .toArray(Source[]::new);
    Outputs.write(Outputs.dataset(images), file, "--compression=none");
    return file;
  }

  /** Saves a mask that fits an image. */
  public static Path mask(Path file, long seed) {
    Source mask = Outputs.random("mask", SHAPE.with(Axis.C, 1), VoxelType.UINT8, seed);
    Outputs.write(Outputs.dataset(mask), file);
    return file;
  }

  /** Saves plain slices {@code z0.tif}, {@code z1.tif} and so on, over any that are there. */
  public static Path slices(Path folder, int count, long seed) throws IOException {
    Path written = Files.createTempDirectory(Files.createDirectories(folder).getParent(), "slices");
    Source stack = Outputs.random("stack", Coords.zyx(count, 20, 24), VoxelType.UINT16, seed);
    Outputs.write(Outputs.dataset(stack), written.resolve("a.slices"));
    for (int z = 0; z < count; z++) {
      Files.move(
          written.resolve("a.slices/slice_z000" + z + ".tif"),
          folder.resolve("z" + z + ".tif"),
          StandardCopyOption.REPLACE_EXISTING);
    }
    Folders.delete(written);
    return folder;
  }
}
