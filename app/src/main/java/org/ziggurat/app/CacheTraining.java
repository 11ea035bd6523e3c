package org.ziggurat.app;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ziggurat.app.cli.Cli;
import org.ziggurat.app.cli.Terminal;
import org.ziggurat.app.data.NoiseTiff;

/**
 * Converts small images in the usual ways. The build runs this once, for the JVM to record which
 * classes a conversion needs and to keep them ready in its start-up cache.
 */
public final class CacheTraining {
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
    String input = folder.resolve("input.ome.tif").toString();
    NoiseTiff.write(Path.of(input), 600);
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
      convert(cli, input, output, options);
    }
    // A slide in JPEG tiles, which are copied into an OME-TIFF and decoded for any other format.
    Path picture = folder.resolve("picture.tif");
    NoiseTiff.writeRgb(picture, 1400);
    String slide = folder.resolve("slide.ome.tif").toString();
    convert(cli, picture.toString(), slide, "--compression=jpeg:10 --levels=1 --no-sync");
    convert(cli, slide, folder.resolve("copy.ome.tif").toString(), "--no-sync");
    convert(cli, slide, output, "--compression=blosc-lz4:5 --no-sync");
    cli.run("convert", input, slide, folder.resolve("batch").toString(), "--overwrite");
    // The image serves as its own mask, of which a corner has objects enough.
    String part = "--crop=y=0:40,x=0:40";
    String mask = "--labels=cells=" + input;
    cli.run("convert", input, output, "--overwrite", "--no-sync", "--measure", mask, part);
    for (String table : List.of("table.h5ad", "table.zarr")) {
      cli.run("measure", input, folder.resolve(table).toString(), "--overwrite", mask, part);
    }
    return new String[] {"convert", input, output, "--overwrite", "--no-sync"};
  }

  private static void convert(Cli cli, String input, String output, String options) {
    Stream<String> words = Stream.of(options.split(" ", -1));
    cli.run(
        Stream.concat(Stream.of("convert", input, output, "--overwrite"), words)
            .toArray(String[]::new));
  }
}
