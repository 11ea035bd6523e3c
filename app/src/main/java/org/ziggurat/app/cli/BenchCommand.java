package org.ziggurat.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ziggurat.bench.AffineBenchmark;
import org.ziggurat.bench.AffineResults;
import org.ziggurat.bench.AffineTiming;
import org.ziggurat.bench.Benchmark;
import org.ziggurat.bench.BenchmarkReport;
import org.ziggurat.bench.Listener;
import org.ziggurat.bench.Measurement;
import org.ziggurat.bench.Results;
import org.ziggurat.error.SettingsException;
import org.ziggurat.settings.ByteSize;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** {@code ziggurat bench}: times formats and codecs on a disk, and a transform on each device. */
final class BenchCommand implements Command {
  private static final String DISK = "disk";
  private static final String AFFINE = "affine";
  private static final OptionSyntax JSON =
      OptionSyntax.flag("--json", "Print JSON instead of a table.");
  private static final OptionSyntax ONLY =
      OptionSyntax.valued("--only", "PART", "Run one part alone: disk or affine.", DISK, AFFINE);
  private static final OptionSyntax IMAGE =
      OptionSyntax.valued(
          "--image",
          "INPUT",
          "Use a piece of this image instead of noise, with Blosc and zstd too.");
  private static final OptionSyntax PLANES =
      OptionSyntax.valued(
          "--planes", "N", "How many planes of noise to use. The default is 32 for each thread.");
  private static final int BAR_WIDTH = 24;
  private static final String ROW = "%-17s %-13s %10s %10s %10s %10s  %s";

  @Override
  public CommandSyntax syntax() {
    return CommandSyntax.of(
        "Measure each format and codec on a disk, and a transform on each device.",
        "[FOLDER]",
        "Where to write; the current folder by default. Nothing is left in it.",
        List.of(JSON, ONLY, IMAGE, PLANES),
        OptionSyntax.ofSettings(
            List.of(Options.COMPRESSION, Options.THREADS, Options.MEMORY)::contains));
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    List<String> parts = parts(arguments);
    Optional<Results> disk = Optional.empty();
    Optional<AffineResults> affine = Optional.empty();
    StepPrinter steps = new StepPrinter(terminal);
    Benchmark ofDisk = benchmark(arguments);
    AffineBenchmark ofAffine = AffineBenchmark.of(arguments.settings());
    try (InterruptHandler interrupt = new InterruptHandler()) {
      interrupt.onInterrupt(
          () -> {
            ofDisk.cancel();
            ofAffine.cancel();
          });
      if (parts.contains(DISK)) {
        disk = Optional.of(ofDisk.run(steps));
      }
      if (parts.contains(AFFINE)) {
        affine = Optional.of(ofAffine.run(steps));
      }
    }
    if (arguments.has(JSON)) {
      terminal.out().print(new BenchmarkReport(disk, affine).toJson());
    } else {
      terminal.print(
          Stream.concat(
                  disk.stream().map(BenchCommand::table), affine.stream().map(BenchCommand::table))
              .collect(Collectors.joining("\n")));
    }
    return ExitStatus.DONE;
  }

  private record StepPrinter(Terminal terminal) implements Listener {
    @Override
    public void starting(String step, int index, int count) {
      terminal.tell("[" + (index + 1) + "/" + count + "] " + step);
    }
  }

  private static List<String> parts(Arguments arguments) {
    if (!arguments.has(ONLY)) {
      return List.of(DISK, AFFINE);
    }
    String part = arguments.value(ONLY).orElseThrow();
    if (!part.equals(DISK) && !part.equals(AFFINE)) {
      throw new SettingsException("--only takes disk or affine, not '" + part + "'.");
    }
    boolean describesDisk =
        arguments.has(IMAGE)
            || arguments.has(PLANES)
            || arguments.settings().has(Options.COMPRESSION);
    if (part.equals(AFFINE) && describesDisk) {
      throw new SettingsException(
          "--image, --planes and --compression are for the disk; leave them out with --only"
              + " affine.");
    }
    return List.of(part);
  }

  private static Benchmark benchmark(Arguments arguments) {
    Path folder = Path.of(arguments.paths(0, 1).stream().findFirst().orElse("."));
    Settings settings = arguments.settings();
    if (!arguments.has(PLANES)) {
      return arguments
          .value(IMAGE)
          .map(image -> Benchmark.ofImage(folder, settings, image))
          .orElseGet(() -> Benchmark.ofNoise(folder, settings, OptionalInt.empty()));
    }
    int planes =
        arguments
            .value(PLANES)
            .filter(text -> text.matches("\\d{1,9}"))
            .map(Integer::parseInt)
            .orElse(0);
    if (planes < 1 || arguments.has(IMAGE)) {
      throw new SettingsException(
          "--planes takes a number from 1 up, and is for noise, not --image.");
    }
    return Benchmark.ofNoise(folder, settings, OptionalInt.of(planes));
  }

  private static String table(AffineResults results) {
    StringJoiner text = new StringJoiner("\n", results.describe() + "\n\n", "\n");
    text.add(
        "%-13s %10s %18s  %s"
            .formatted("interpolation", "kernel ms", "with transfers ms", "device"));
    for (AffineTiming row : results.timings()) {
      text.add(
          String.format(
              Locale.ROOT,
              "%-13s %10.1f %18.1f  %s",
              row.interpolation(),
              row.kernelMillis(),
              row.totalMillis(),
              row.device()));
    }
    return text.toString();
  }

  private static String table(Results results) {
    List<Measurement> rows =
        Stream.concat(Stream.of(results.disk()), results.trials().stream()).toList();
    double fastest = rows.stream().mapToDouble(Measurement::writeRate).max().orElseThrow();
    StringJoiner text = new StringJoiner("\n", results.describe() + "\n\n", "\n");
    text.add(
        ROW.formatted("format", "codec", "write MB/s", "read MB/s", "size", "memory", "write"));
    for (Measurement row : rows) {
      text.add(
          ROW.formatted(
              row.format(),
              row.compression(),
              Math.round(row.writeRate()),
              Math.round(row.readRate()),
              ByteSize.describe(row.bytes()),
              ByteSize.describe(row.peakMemoryBytes()),
              "#".repeat((int) Math.ceil(BAR_WIDTH * row.writeRate() / fastest))));
    }
    return text.toString();
  }
}
