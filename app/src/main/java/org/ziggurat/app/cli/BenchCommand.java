package org.ziggurat.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.ziggurat.bench.Benchmark;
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

/** {@code ziggurat bench}: which format and codec suit this disk? */
final class BenchCommand implements Command {
  private static final String JSON = "--json";
  private static final String IMAGE = "--image";
  private static final String PLANES = "--planes";
  private static final int BAR_WIDTH = 24;
  private static final String ROW = "%-17s %-13s %10s %10s %10s %10s  %s";

  @Override
  public void declare(CommandSpec spec) {
    spec.usageMessage().description("Measure each format and codec on a disk.");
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
    Benchmark benchmark = benchmark(arguments);
    Results results;
    try (Interrupt interrupt = new Interrupt()) {
      interrupt.cancels(benchmark::cancel);
      results =
          benchmark.run(
              new Benchmark.Listener() {
                @Override
                public void starting(String step, int index, int count) {
                  terminal.err().printf("[%d/%d] %s%n", index + 1, count, step).flush();
                }
              });
    }
    terminal
        .out()
        .print(
            arguments.hasMatchedOption(JSON)
                ? results.toJson()
                : Terminal.harmless(table(results)));
    return ExitStatus.DONE;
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
