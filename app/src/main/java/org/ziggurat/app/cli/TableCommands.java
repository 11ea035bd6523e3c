package org.ziggurat.app.cli;

import static org.ziggurat.app.cli.ConsoleText.count;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.ziggurat.Job;
import org.ziggurat.TableConversion;
import org.ziggurat.Tables;
import org.ziggurat.app.report.JsonText;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.TableInputException;
import org.ziggurat.image.Location;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.ByteSize;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.TableContainer;
import org.ziggurat.table.TableOutline;

/** What {@code info}, {@code convert} and {@code verify} do when their input is a table. */
final class TableCommands {
  static final OptionSyntax ZARR_VERSION =
      OptionSyntax.valued(
          "--zarr-version", "N", "The version of Zarr for a table: 2 or 3. Default: 3.", "2", "3");

  private TableCommands() {}

  /**
   * Does a command for images, or for a table if the input turns out to be one. So an image is not
   * opened twice.
   */
  static <T> T orTable(String input, Settings settings, Supplier<T> images, Supplier<T> table) {
    try {
      return images.get();
    } catch (TableInputException e) {
      if (Tables.containerOf(input, settings).isEmpty()) {
        throw e; // It was a mask.
      }
      return table.get();
    }
  }

  /** Whether only a table could be meant, whatever the input is. */
  static boolean asksForTable(Job job, Arguments arguments) {
    return arguments.value(ZARR_VERSION).isPresent()
        || new Location(job.output()).name().toLowerCase(Locale.ROOT).endsWith(".h5ad");
  }

  static int info(String input, Settings settings, boolean asJson, Terminal terminal) {
    String format = "AnnData in " + Tables.containerOf(input, settings).orElseThrow();
    String shown = new Location(input).toString();
    try (AnnData table = Tables.open(input, settings)) {
      if (asJson) {
        terminal.out().print(JsonText.object(json -> write(shown, format, table, json)));
      } else {
        terminal.print(shown + ": " + format + ", " + size(table) + "\n\n" + outline(table));
      }
    }
    return ExitStatus.DONE;
  }

  /** Returns the final counters, of which a dry run has none. */
  static Optional<Progress> convert(
      Job job, Arguments arguments, boolean dryRun, Terminal terminal, InterruptHandler interrupt) {
    TableContainer container = container(job, arguments);
    try (TableConversion conversion = TableConversion.prepare(job, container)) {
      interrupt.onInterrupt(conversion::cancel);
      terminal.tellNotes(conversion.notes());
      String what = size(conversion.table()) + " in " + container;
      if (dryRun) {
        terminal.println(
            job.withoutSecrets().input()
                + " -> "
                + job.output()
                + ": "
                + what
                + ", compression "
                + conversion.compression());
        terminal.print("\n" + outline(conversion.table()));
        return Optional.empty();
      }
      Progress result;
      try (ProgressDisplay _ = new ProgressDisplay(terminal, conversion::progress)) {
        result = conversion.run();
      }
      terminal.println(
          result.bytesWritten() == 0
              ? job.output() + " was already complete."
              : (job.settings().has(Options.VERIFY) ? "Wrote and verified " : "Wrote ")
                  + job.output()
                  + ": "
                  + what
                  + ", "
                  + ByteSize.describe(result.bytesWritten())
                  + " in "
                  + ConsoleText.duration(result.seconds())
                  + ".");
      return Optional.of(result);
    }
  }

  /** Takes the output alone, or the source and then the output. */
  static void verify(List<String> paths, Settings settings, Terminal terminal) {
    if (paths.size() == 2) {
      Tables.verify(paths.getFirst(), paths.getLast(), settings);
    } else {
      Tables.verify(paths.getLast());
    }
    terminal.println(
        new Location(paths.getLast())
            + " is whole: every value matches "
            + (paths.size() == 2 ? new Location(paths.getFirst()) : "its receipt")
            + ".");
  }

  private static TableContainer container(Job job, Arguments arguments) {
    TableContainer named = Tables.containerFor(job.output());
    String version = arguments.value(ZARR_VERSION).orElse("").strip();
    if (!version.isEmpty() && (named == TableContainer.H5AD || !version.matches("[23]"))) {
      throw new SettingsException(
          "--zarr-version takes 2 or 3, and an output that ends with .zarr.");
    }
    return version.equals("2") ? TableContainer.ZARR_V2 : named;
  }

  private static String size(AnnData table) {
    return count(table.rowCount(), "row") + " by " + count(table.columnCount(), "column");
  }

  private static String outline(AnnData table) {
    List<TableOutline.Entry> entries = TableOutline.of(table);
    int width =
        entries.stream()
            .mapToInt(entry -> entry.path().length())
            .filter(n -> n <= 40)
            .max()
            .orElse(1);
    return entries.stream()
        .map(entry -> ("  %-" + width + "s  %s\n").formatted(entry.path(), entry.summary()))
        .collect(Collectors.joining());
  }

  private static void write(String input, String format, AnnData table, JsonGenerator json)
      throws IOException {
    json.writeStringField("input", input);
    json.writeStringField("format", format);
    json.writeNumberField("rows", table.rowCount());
    json.writeNumberField("columns", table.columnCount());
    json.writeArrayFieldStart("elements");
    for (TableOutline.Entry entry : TableOutline.of(table)) {
      json.writeStartObject();
      json.writeStringField("path", entry.path());
      json.writeStringField("kind", entry.kind());
      json.writeStringField("dtype", entry.type());
      json.writeFieldName("shape");
      json.writeArray(
          entry.shape().stream().mapToLong(Long::longValue).toArray(), 0, entry.shape().size());
      json.writeStringField("summary", entry.summary());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
