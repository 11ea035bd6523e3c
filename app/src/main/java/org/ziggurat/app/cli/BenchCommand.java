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
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** {@code ziggurat bench}: which format and codec suit this disk, and which device this machine? */
final class BenchCommand implements Command {
  private static final String JSON = "--json";
  private static final String IMAGE = "--image";
  private static final String PLANES = "--planes";
  private static final String ONLY = "--only";
  private static final String DISK = "disk";
  private static final String AFFINE = "affine";
  private static final int BAR_WIDTH = 24;
  private static final String ROW = "%-17s %-13s %10s %10s %10s %10s  %s";

  @Override
  public void declare(CommandSpec spec) {
    spec.usageMessage()
        .description("Measure each format and codec on a disk, and a transform on each device.");
    spec.addPositional(
        PositionalParamSpec.builder()
            .paramLabel("[FOLDER]")
            .hideParamSyntax(true)
            .arity("0..*")
            .type(String[].class)
            .description("Where to write; the current folder by default. Nothing is left in it.")
            .build());
    Arguments.addFlag(spec, JSON, "Print JSON instead of a table.");
    spec.addOption(
        OptionSpec.builder(ONLY)
            .type(String.class)
            .paramLabel("PART")
            .completionCandidates(List.of(DISK, AFFINE))
            .description("Run one part alone: disk or affine.")
            .build());
    spec.addOption(
        OptionSpec.builder(IMAGE)
            .type(String.class)
            .paramLabel("INPUT")
            .description("Use a piece of this image instead of noise, with Blosc and zstd too.")
            .build());
    spec.addOption(
        OptionSpec.builder(PLANES)
            .type(int.class)
            .paramLabel("N")
            .description("How many planes of noise to use. The default is 32 for each thread.")
            .build());
    Arguments.addOptions(
        spec, List.of(Options.COMPRESSION, Options.THREADS, Options.MEMORY)::contains);
  }

  @Override
  public int run(ParseResult arguments, Terminal terminal) {
    List<String> parts = parts(arguments);
    Optional<Results> disk = Optional.empty();
    Optional<AffineResults> affine = Optional.empty();
    Steps steps = new Steps(terminal);
    Benchmark ofDisk = benchmark(arguments);
    AffineBenchmark ofAffine = AffineBenchmark.of(Arguments.settings(arguments));
    try (Interrupt interrupt = new Interrupt()) {
      interrupt.cancels(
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
    String tables =
        Stream.concat(
                disk.stream().map(BenchCommand::table), affine.stream().map(BenchCommand::table))
            .collect(Collectors.joining("\n"));
    terminal
        .out()
        .print(
            arguments.hasMatchedOption(JSON)
                ? new BenchmarkReport(disk, affine).toJson()
                : Terminal.harmless(tables));
    return ExitStatus.DONE;
  }

  private record Steps(Terminal terminal) implements Listener {
    @Override
    public void starting(String step, int index, int count) {
      terminal.err().printf("[%d/%d] %s%n", index + 1, count, Terminal.harmless(step)).flush();
    }
  }

  private static List<String> parts(ParseResult arguments) {
    if (!arguments.hasMatchedOption(ONLY)) {
      return List.of(DISK, AFFINE);
    }
    String part = arguments.matchedOptionValue(ONLY, "");
    if (!part.equals(DISK) && !part.equals(AFFINE)) {
      throw new SettingsException("--only takes disk or affine, not '" + part + "'.");
    }
    boolean describesDisk =
        Stream.of(IMAGE, PLANES, Options.COMPRESSION.toString())
            .anyMatch(arguments::hasMatchedOption);
    if (part.equals(AFFINE) && describesDisk) {
      throw new SettingsException(
          "--image, --planes and --compression are for the disk; leave them out with --only"
              + " affine.");
    }
    return List.of(part);
  }

  private static Benchmark benchmark(ParseResult arguments) {
    Path folder = Path.of(Arguments.paths(arguments, 0, 1).stream().findFirst().orElse("."));
    Settings settings = Arguments.settings(arguments);
    if (!arguments.hasMatchedOption(PLANES)) {
      return arguments.hasMatchedOption(IMAGE)
          ? Benchmark.ofImage(folder, settings, arguments.matchedOptionValue(IMAGE, ""))
          : Benchmark.ofNoise(folder, settings, OptionalInt.empty());
    }
    int planes = arguments.matchedOptionValue(PLANES, 0);
    if (planes < 1 || arguments.hasMatchedOption(IMAGE)) {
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
