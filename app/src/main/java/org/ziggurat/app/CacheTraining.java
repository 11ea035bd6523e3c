package org.ziggurat.app;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.ziggurat.app.cli.Cli;
import org.ziggurat.app.cli.Terminal;

/**
 * Converts a small image in the usual ways. The build runs this once, for the JVM to record which
 * classes a conversion needs and to keep them ready in its start-up cache.
 */
public final class CacheTraining {
  private static final int SIDE = 600;

  private static final String DESCRIPTION =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06"><Image ID="Image:0">
      <Pixels ID="Pixels:0" DimensionOrder="XYZCT" Type="uint16" SizeX="600" SizeY="600" SizeZ="1"
      SizeC="1" SizeT="1" PhysicalSizeX="0.5" PhysicalSizeXUnit="um"><Channel ID="Channel:0:0"/>
      <TiffData IFD="0" PlaneCount="1"/></Pixels></Image></OME>\0\
      """;

  private CacheTraining() {}

  /** The one argument is a folder to work in. */
  public static void main(String[] args) throws IOException {
    Main.main(convertIn(Path.of(args[0])));
  }

  /**
   * Runs the conversions, and returns the arguments of one more, to be run through {@link Main}.
   */
  static String[] convertIn(Path place) throws IOException {
    Path folder = Files.createDirectories(place);
    String input = Files.write(folder.resolve("input.ome.tif"), omeTiff()).toString();
    String output = folder.resolve("output.zarr").toString();
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    Cli cli = new Cli(new Terminal(nowhere, nowhere, Terminal.ofProcess().interactive()));
    for (String options :
        List.of(
            "--chunks=1,64,64",
            "--format=ome-zarr-0.4 --compression=blosc-lz4:5 --levels=4 --downsample=mean"
                + " --downsample-axes=xyz --no-sync",
            "--affine=1,0,0,0,0,1,0,0,0,0.3,1,0 --output-shape=1,600,800 --interpolation=linear",
            "--affine=1,0,0.001,0,0,0.9,0.3,0,0,-0.3,0.9,0 --device=cpu",
            "--compression=none --levels=1 --crop=y=8:99,x=8:99",
            "--compression=none --memory=1g --threads=2 --verify")) {
      Stream<String> words = Stream.of(options.split(" ", -1));
      cli.run(
          Stream.concat(Stream.of("convert", input, output, "--overwrite"), words)
              .toArray(String[]::new));
    }
    return new String[] {"convert", input, output, "--overwrite", "--no-sync"};
  }

  /** A header, the description, one strip of noise, and the directory. */
  private static byte[] omeTiff() {
    byte[] description = DESCRIPTION.getBytes(UTF_8);
    byte[] pixels = new byte[SIDE * SIDE * 2];
    new Random(0).nextBytes(pixels);
    int pixelsAt = 8 + description.length;
    int[][] fields = {
      {256, SIDE}, {257, SIDE}, {258, 16}, {262, 1}, {270, 8}, {273, pixelsAt}, {279, pixels.length}
    };
    ByteBuffer file =
        ByteBuffer.allocate(pixelsAt + pixels.length + 6 + 12 * fields.length).order(LITTLE_ENDIAN);
    file.put("II*\0".getBytes(UTF_8))
        .putInt(pixelsAt + pixels.length)
        .put(description)
        .put(pixels)
        .putShort((short) fields.length);
    for (int[] field : fields) {
      boolean isText = field[0] == 270;
      file.putShort((short) field[0])
          .putShort((short) (isText ? 2 : 4))
          .putInt(isText ? description.length : 1)
          .putInt(field[1]);
    }
    return file.array();
  }
}
