package org.ziggurat.testing;

import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import java.util.function.Consumer;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;

/** The JDK's ImageIO, as a writer and a reader that share no code with ours. */
public final class Pictures {
  private Pictures() {}

  /** Waves with some noise, over the samples' whole range. */
  public static BufferedImage waves(BufferedImage blank) {
    WritableRaster raster = blank.getRaster();
    Random random = new Random(1);
    for (Coords at : Box.of(shape(raster)).positions()) {
      int most = (1 << raster.getSampleModel().getSampleSize((int) at.c())) - 1;
      double wave = 0.48 + 0.48 * Math.sin(at.x() / 9.0 + at.y() / 5.0 + at.c());
      long value = Math.round(most * (wave + 0.04 * random.nextDouble()));
      raster.setSample((int) at.x(), (int) at.y(), (int) at.c(), (int) value);
    }
    return blank;
  }

  public static byte[] encode(BufferedImage image, String format, Consumer<ImageWriteParam> setUp)
      throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
    ImageWriteParam parameters = writer.getDefaultWriteParam();
    setUp.accept(parameters);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, null), parameters);
    }
    return bytes.toByteArray();
  }

  public static Block decode(byte[] file) throws IOException {
    return voxels(ImageIO.read(new ByteArrayInputStream(file)));
  }

  public static Block voxels(BufferedImage image) {
    Raster raster = image.getRaster();
    boolean wide = raster.getSampleModel().getSampleSize(0) > 8;
    Block block = Voxels.zeros(Box.of(shape(raster)), wide ? VoxelType.UINT16 : VoxelType.UINT8);
    long index = 0;
    for (Coords at : block.box().positions()) {
      int value = raster.getSample((int) at.x(), (int) at.y(), (int) at.c());
      block.type().setBits(block.voxels(), index++, value);
    }
    return block;
  }

  private static Coords shape(Raster raster) {
    return new Coords(1, raster.getNumBands(), 1, raster.getHeight(), raster.getWidth());
  }
}
