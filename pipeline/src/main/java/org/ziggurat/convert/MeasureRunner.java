package org.ziggurat.convert;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.convert.input.SourceWatch;
import org.ziggurat.convert.input.Storage;
import org.ziggurat.convert.measure.MeasuringPass;
import org.ziggurat.convert.output.InputGuard;
import org.ziggurat.convert.output.TableOutput;
import org.ziggurat.engine.Counters;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.anndata.TableWriting;
import org.ziggurat.image.Location;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.ResourceDefaults;
import org.ziggurat.settings.Settings;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.TableContainer;

/** Measures an open input once, and writes the table. */
public final class MeasureRunner implements AutoCloseable {
  private final String sourceName;
  private final SourceWatch source;
  private final JobControl control;
  private final MeasuringPass pass;
  private @Nullable AnnData table;

  public MeasureRunner(
      String sourceName, SourceWatch source, Settings settings, JobControl control) {
    this.sourceName = sourceName;
    this.source = source;
    this.control = control;
    pass = new MeasuringPass(source.dataset(), settings, control);
  }

  public List<String> notes() {
    return Stream.concat(source.dataset().notes().stream(), pass.notes().stream()).toList();
  }

  public Progress progress() {
    return pass.counters().snapshot();
  }

  public AnnData table() {
    return table(Path.of(System.getProperty("java.io.tmpdir")));
  }

  private AnnData table(Path scratch) {
    if (table == null) {
      Storage.stopWaitingOnCancel(control, source.dataset().files());
      source.stamp(control);
      AnnData measured = pass.run(scratch);
      try {
        requireUnchanged();
      } catch (RuntimeException e) {
        measured.close();
        throw e;
      }
      table = measured;
    }
    return table;
  }

  private void requireUnchanged() {
    if (source.hasChanged(control)) {
      throw new ZigguratException(
          sourceName
              + " changed while it was being read; measure it again once nothing is writing to"
              + " it.");
    }
  }

  public long write(Location output, Settings settings) {
    Optional<TableContainer> container = containerFor(output, settings);
    Compression compression =
        container.map(each -> TableJob.compression(each, settings)).orElse(Compression.NONE);
    TableOutput place = TableOutput.at(output, settings, control);
    InputGuard.placesOf(source.dataset()).forEach(place::requireApartFrom);
    place.requireWritable();
    AnnData measured = table(existingFolderOf(place.path()));
    TableWriting writing =
        new TableWriting(
            compression,
            ResourceDefaults.threads(settings),
            Math.min(ResourceDefaults.budgetBytes(settings), TableWriting.USUAL_MEMORY_BYTES),
            _ -> control.checkpoint());
    Counters counters = pass.counters();
    if (container.isPresent()) {
      place.write(measured, container.get(), writing, 0, counters.output(), control::checkpoint);
    } else {
      place.writeCsv(measured, writing, counters.output());
    }
    counters.enter(Progress.Phase.DONE);
    return measured.rowCount();
  }

  /** Nothing for CSV. */
  private static Optional<TableContainer> containerFor(Location output, Settings settings) {
    String name = output.name().toLowerCase(Locale.ROOT);
    if (name.matches("(?s).*\\.(ome|sdata)\\.zarr")) {
      throw new SettingsException(
          output + " is named like an image; use convert --measure for an image with its table.");
    }
    if (!name.matches("(?s).*\\.(h5ad|zarr|csv)")) {
      throw new SettingsException(
          "The table's name gives its format; end " + output + " with .h5ad, .zarr or .csv.");
    }
    if (name.endsWith(".csv") && settings.has(Options.COMPRESSION)) {
      throw new SettingsException("CSV is not compressed; leave out --compression.");
    }
    return name.endsWith(".csv") ? Optional.empty() : Optional.of(TableJob.containerFor(output));
  }

  private static Path existingFolderOf(Path output) {
    Path folder = output.getParent();
    return folder == null ? output : Files.exists(folder) ? folder : existingFolderOf(folder);
  }

  @Override
  public void close() {
    try (AnnData _ = table) {
      source.dataset().close();
    }
  }
}
