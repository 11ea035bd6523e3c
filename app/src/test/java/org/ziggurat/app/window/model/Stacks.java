package org.ziggurat.app.window.model;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.CancelledException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.Voxels;

/** Small eight-bit TIFF stacks, written by the JDK, whose every voxel is known. */
public final class Stacks {
  public static final int DEPTH = 6;
  public static final int HEIGHT = 64;
  public static final int WIDTH = 96;

  private Stacks() {}

  /** Black and white bands at the top fix the contrast. Below, each half of a slice is one grey. */
  public static int value(long z, long y, long x) {
    if (y < 8) {
      return x < WIDTH / 2 ? 0 : 255;
    }
    return (int) (20 + 30 * z + (x < WIDTH / 2 ? 0 : 10));
  }

  public static Path write(Path file) throws IOException {
    return write(file, 0, DEPTH);
  }

  /** Writes some of the slices. */
  public static Path write(Path file, int from, int to) throws IOException {
    Files.createDirectories(file.getParent());
    ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
    try (ImageOutputStream out = ImageIO.createImageOutputStream(file.toFile())) {
      writer.setOutput(out);
      writer.prepareWriteSequence(null);
      for (int z = from; z < to; z++) {
        BufferedImage page = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_BYTE_GRAY);
        WritableRaster raster = page.getRaster();
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
          raster.setSample(i % WIDTH, i / WIDTH, 0, value(z, i / WIDTH, i % WIDTH));
        }
        writer.writeToSequence(new IIOImage(page, null, null), null);
      }
      writer.endWriteSequence();
    }
    return file;
  }

  /**
   * Starts to convert a stack with itself as a mask, and cancels that when one of the two is
   * written.
   */
  public static Job stopHalfway(Path input, Path output) {
    Settings settings =
        Settings.parse(
            List.of("--labels=cells=" + input, "--chunks=1,64,96", "--levels=1", "--threads=1"));
    Job job = new Job(input.toString(), output.toString(), settings);
    try (Conversion conversion = Conversion.prepare(job)) {
      Set<Pyramid> begun = ConcurrentHashMap.newKeySet();
      conversion.onChunk(
          (pyramid, _, _) -> {
            if (begun.add(pyramid) && begun.size() == 2) {
              conversion.cancel();
            }
          });
      assertThatThrownBy(conversion::run).isInstanceOf(CancelledException.class);
    }
    return job;
  }

  /** Fails unless an output holds exactly a whole stack. */
  public static void assertConverted(Path output) {
    assertConverted(output, Box.of(Coords.zyx(DEPTH, HEIGHT, WIDTH)));
  }

  public static void assertConverted(Path output, Box part) {
    Block expected = Voxels.zeros(Box.of(part.shape()), VoxelType.UINT8);
    long index = 0;
    for (Coords at : part.positions()) {
      VoxelType.UINT8.setBits(expected.voxels(), index++, value(at.z(), at.y(), at.x()));
    }
    try (Dataset result = Ziggurat.open(output.toString())) {
      Voxels.assertSame(Voxels.readAll(result.series().getFirst().image()), expected);
    }
  }

  public static ImageInfo info(Path output) {
    try (Dataset result = Ziggurat.open(output.toString())) {
      return result.series().getFirst().image().info();
    }
  }
}
