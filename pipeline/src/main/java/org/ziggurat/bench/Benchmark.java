package org.ziggurat.bench;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Verification;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.ome.OmeXmlWriter;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Series;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.ResourceDefaults;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;

/**
 * Writes one image in each format and codec, and reads it back against its checksums. One thread
 * runs it, and any other may cancel it. It leaves nothing behind.
 */
public final class Benchmark {
  private static final Compression GZIP = new Compression(Compression.Codec.GZIP, 1);
  private static final Compression BZIP2 = Compression.of(Compression.Codec.BZIP2);

  /** The depth of the small image that warms up each case. */
  private static final int WARMING_PLANES = 4;

  private final Path folder;
  private final Settings settings;
  private final List<BenchmarkCase> cases;
  private final BiFunction<JobControl, Arena, TestImage> images;
  private final JobControl control = new JobControl();
  private volatile Runnable cancelStep = () -> {};

  private Benchmark(
      Path folder,
      Settings settings,
      List<Compression> compressions,
      BiFunction<JobControl, Arena, TestImage> images) {
    this.folder = folder.toAbsolutePath().normalize();
    this.settings = settings.only(option -> option == Options.THREADS || option == Options.MEMORY);
    this.images = images;
    cases = BenchmarkCase.all(settings.get(Options.COMPRESSION).map(List::of).orElse(compressions));
  }

  /**
   * On noise, raw and in gzip and bzip2.
   *
   * @param settings may give threads, memory, and one compression to try alone
   * @param planes 32 for each thread, if it is not given
   */
  public static Benchmark ofNoise(Path folder, Settings settings, OptionalInt planes) {
    int depth = planes.orElse(32 * ResourceDefaults.threads(settings));
    return new Benchmark(
        folder,
        settings,
        List.of(Compression.NONE, GZIP, BZIP2),
        (_, arena) -> TestImage.noise(depth, arena));
  }

  /** On a piece of an input, as the settings choose from it, with Blosc and zstd too. */
  public static Benchmark ofImage(Path folder, Settings settings, String input) {
    List<Compression> compressions =
        List.of(
            Compression.NONE,
            Compression.of(Compression.Codec.BLOSC_LZ4),
            Compression.of(Compression.Codec.BLOSC_ZSTD),
            Compression.of(Compression.Codec.ZSTD),
            GZIP,
            BZIP2);
    return new Benchmark(
        folder,
        settings,
        compressions,
        (control, arena) -> {
          try (Dataset dataset = Ziggurat.open(input, settings)) {
            return TestImage.pieceOf(
                dataset.series().getFirst().image(),
                ResourceDefaults.budgetBytes(settings),
                control,
                arena);
          }
        });
  }

  /**
   * Runs every format and codec.
   *
   * @throws CancelledException after {@link #cancel}
   * @throws ZigguratException if the folder cannot be written, or an image reads back wrong
   */
  public Results run(Listener listener) {
    try (Arena arena = Arena.ofShared()) {
      Path scratch = Files.createTempDirectory(folder, "ziggurat-bench-");
      try {
        listener.starting("The disk alone", 0, cases.size() + 1);
        return run(images.apply(control, arena), scratch, listener);
      } finally {
        Folders.delete(scratch);
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable(folder, e);
    }
  }

  private Results run(TestImage image, Path scratch, Listener listener) throws IOException {
    Measurement disk = PlainFileBenchmark.measure(scratch.resolve("plain"), image, control);
    Files.delete(scratch.resolve("plain"));
    listener.measured(disk);
    Coords shape = image.info().shape();
    TestImage small =
        new TestImage(
            image.info().withShape(shape.min(Coords.zyx(WARMING_PLANES, 512, 512))),
            image.pool(),
            image.rowStart());
    List<Measurement> results = new ArrayList<>();
    for (BenchmarkCase each : cases) {
      boolean holds =
          each.format() != OutputFormat.OME_TIFF || OmeXmlWriter.canName(image.info().type());
      if (holds) {
        listener.starting(
            each.title() + ", " + each.compression(), cases.indexOf(each) + 1, cases.size() + 1);
        measure(each, small, scratch);
        results.add(measure(each, image, scratch));
        listener.measured(results.getLast());
      }
    }
    return new Results(
        folder,
        image.info(),
        ResourceDefaults.threads(settings),
        PageCache.CAN_EVICT,
        disk,
        List.copyOf(results));
  }

  private Measurement measure(BenchmarkCase each, TestImage image, Path scratch)
      throws IOException {
    Path output = scratch.resolve("image" + each.format().ending());
    Job job = new Job(image.info().name(), output.toString(), each.settings().withAll(settings));
    long bytes = image.info().bytes();
    Progress written;
    double writeRate;
    try (Conversion conversion =
        Conversion.prepare(job, Dataset.of("Memory", List.of(Series.of(image)), List.of()))) {
      cancelWith(conversion::cancel);
      long start = System.nanoTime();
      written = conversion.run();
      writeRate = Measurement.rate(bytes, start);
    }
    List<Path> files;
    try (Stream<Path> entries = Files.walk(scratch)) {
      files = entries.filter(Files::isRegularFile).toList();
    }
    long size = files.stream().mapToLong(file -> file.toFile().length()).sum();
    PageCache.evict(files);
    long start = System.nanoTime();
    try (Verification reading = Verification.againstReceipt(output.toString(), settings)) {
      cancelWith(reading::cancel);
      reading.run();
    }
    double readRate = Measurement.rate(bytes, start);
    for (Path entry : Folders.list(scratch)) {
      Folders.delete(entry);
    }
    return new Measurement(
        each.title(),
        each.compression().toString(),
        writeRate,
        readRate,
        size,
        written.peakMemoryBytes());
  }

  private void cancelWith(Runnable action) {
    cancelStep = action;
    control.checkpoint();
  }

  /** Makes {@link #run} clean up and stop. */
  public void cancel() {
    control.cancel();
    cancelStep.run();
  }
}
