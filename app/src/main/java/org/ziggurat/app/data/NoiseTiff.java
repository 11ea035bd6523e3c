package org.ziggurat.app.data;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.ziggurat.error.ZigguratException;

/** Writes a one-plane TIFF of noise, on which the program's code can be loaded ahead of need. */
public final class NoiseTiff {
  private NoiseTiff() {}

  /** An OME-TIFF of 16-bit grey. */
  public static void write(Path file, int side) {
    String description =
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06"><Image ID="Image:0">
        <Pixels ID="Pixels:0" DimensionOrder="XYZCT" Type="uint16" SizeX="SIDE" SizeY="SIDE" SizeZ="1"
         SizeC="1" SizeT="1" PhysicalSizeX="0.5" PhysicalSizeXUnit="um"><Channel ID="Channel:0:0"/>
        <TiffData IFD="0" PlaneCount="1"/></Pixels></Image></OME>\0\
        """
            .replace("SIDE", Integer.toString(side));
    write(file, side, 1, 16, description.getBytes(UTF_8));
  }

  /** A plain TIFF of 8-bit RGB. */
  public static void writeRgb(Path file, int side) {
    write(file, side, 3, 8, "Noise\0".getBytes(UTF_8));
  }

  /** The file holds a header, the description, one strip and the directory, in that order. */
  private static void write(Path file, int side, int samples, int bits, byte[] description) {
    byte[] pixels = new byte[side * side * samples * bits / 8];
    new Random(0).nextBytes(pixels);
    int pixelsAt = 8 + description.length;
    int[][] fields = {
      {256, side},
      {257, side},
      {258, bits},
      {262, samples == 3 ? 2 : 1},
      {270, 8},
      {273, pixelsAt},
      {277, samples},
      {279, pixels.length}
    };
    ByteBuffer tiff =
        ByteBuffer.allocate(pixelsAt + pixels.length + 6 + 12 * fields.length).order(LITTLE_ENDIAN);
    tiff.put("II*\0".getBytes(UTF_8))
        .putInt(pixelsAt + pixels.length)
        .put(description)
        .put(pixels)
        .putShort((short) fields.length);
    for (int[] field : fields) {
      boolean isText = field[0] == 270;
      tiff.putShort((short) field[0])
          .putShort((short) (isText ? 2 : 4))
          .putInt(isText ? description.length : 1)
          .putInt(field[1]);
    }
    try {
      Files.write(file, tiff.array());
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }
}
