package org.ziggurat.storage.remote;

import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.testing.FaultyProxy;
import org.ziggurat.testing.S3Server;
import org.ziggurat.testing.SmallTasks;
import org.ziggurat.testing.Voxels;
import org.ziggurat.util.simd.VectorSwitch;

/**
 * What 50 ms on every request costs a whole conversion, to S3 and from it. It is no test, and runs
 * only by name; {@code docs/performance.md} has the command.
 */
class LatencyBenchmark extends RemoteFixture {
  private static final Duration DELAY = Duration.ofMillis(50);

  private static final int PLANES = Integer.getInteger("planes", 256);

  /** Planes of 2048 by 2048 with a camera's noise, which compress to about half. */
  private static Source stack(int planes) {
    Block noise = Voxels.zeros(Box.of(Coords.zyx(1, 2048, 2048)), VoxelType.UINT16);
    SplittableRandom random = new SplittableRandom(1);
    for (long i = 0; i < noise.box().volume(); i++) {
      VoxelType.UINT16.setBits(noise.voxels(), i, random.nextInt(256));
    }
    ImageInfo info = ImageInfo.of("noise", Coords.zyx(planes, 2048, 2048), VoxelType.UINT16);
    return new Source() {
      @Override
      public ImageInfo info() {
        return info;
      }

      @Override
      public Layout layout() {
        return Layout.of(Coords.zyx(1, 1, 2048), info.bytes(), 0);
      }

      @Override
      public Reader newReader(ReadMeter meter) {
        return into -> {
          for (long z = into.box().min().z(); z < into.box().max().z(); z++) {
            into.copyFrom(
                new Block(noise.box().with(Axis.Z, z, z + 1), noise.type(), noise.voxels()));
          }
        };
      }
    };
  }

  private static void upload(int planes, String output, Settings settings) {
    Job job = new Job("noise", output, settings);
    try (Conversion conversion = Conversion.prepare(job, SmallTasks.datasetOf(stack(planes)))) {
      conversion.run();
    }
  }

  @Test
  void writing() throws IOException {
    S3Server server = S3Server.newFolder();

    compare("Writing", server, (name, settings) -> upload(PLANES, server.url(name), settings));
  }

  @Test
  void reading() throws IOException {
    S3Server server = S3Server.newFolder();
    String input = server.url("in.zarr");
    upload(PLANES, input, server.settings().with(Options.LEVELS, 1));

    compare(
        "Reading",
        server,
        (name, settings) ->
            Ziggurat.convert(
                new Job(
                    input, folder.resolve(name).toString(), settings.with(Options.NO_SYNC, true))));
  }

  /** Times each case twice, in an order that cancels a steady drift, once the JIT has warmed up. */
  private void compare(String title, S3Server server, BiConsumer<String, Settings> convert)
      throws IOException {
    VectorSwitch.expect(
        Long.MAX_VALUE); // The launcher takes these kernels for a stack of this size.
    time("Warming up", Duration.ZERO, "warm.zarr", server, convert);

    double delayed = time(title, DELAY, "a.zarr", server, convert);
    double plain = time(title, Duration.ZERO, "b.zarr", server, convert);
    plain += time(title, Duration.ZERO, "c.zarr", server, convert);
    delayed += time(title, DELAY, "d.zarr", server, convert);

    System.out.printf(
        Locale.ROOT, "%s keeps %.0f%% of its throughput%n", title, 100 * plain / delayed);
    server.keys().forEach(server::delete);
  }

  private double time(
      String title,
      Duration delay,
      String name,
      S3Server server,
      BiConsumer<String, Settings> convert)
      throws IOException {
    try (FaultyProxy proxy = new FaultyProxy(server.endpoint()).delaying(delay)) {
      long start = System.nanoTime();
      convert.accept(name, S3Server.settingsFor(proxy.endpoint()).with(Options.MEMORY, 1L << 30));
      double seconds = (double) (System.nanoTime() - start) / 1e9;
      System.out.printf(
          Locale.ROOT,
          "%s, %d ms added: %.1f s, %.0f MiB/s, %d requests%n",
          title,
          delay.toMillis(),
          seconds,
          PLANES * 8 / seconds,
          proxy.requests().size());
      return seconds;
    } finally {
      // Otherwise the next conversion would pay for writing this one to the disk.
      Folders.delete(folder.resolve(name));
      server.keys().stream().filter(key -> key.startsWith(name)).forEach(server::delete);
    }
  }
}
