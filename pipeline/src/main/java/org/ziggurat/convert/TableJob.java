package org.ziggurat.convert;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.ziggurat.convert.input.TableInput;
import org.ziggurat.convert.output.TableOutput;
import org.ziggurat.convert.verify.TableVerifier;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.anndata.ElementEncoder;
import org.ziggurat.format.anndata.StoredNode;
import org.ziggurat.format.anndata.TableWriting;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.hdf5.write.H5adWriter;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Location;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.ByteSize;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.ResourceDefaults;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoreMeter;
import org.ziggurat.storage.UnportableNames;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.RecordArray;
import org.ziggurat.table.TableContainer;
import org.ziggurat.table.TextArray;
import org.ziggurat.util.Digest;

/** Writes one table as an output of its own, under the settings that apply to tables. */
public final class TableJob {
  private static final Set<Option<?>> OPTIONS =
      Set.of(
          Options.COMPRESSION,
          Options.THREADS,
          Options.MEMORY,
          Options.OVERWRITE,
          Options.RESUME,
          Options.VERIFY,
          Options.IGNORE_FREE_SPACE,
          Options.NO_SYNC);

  private final AnnData table;
  private final Optional<TableInput> input;
  private final Location output;
  private final TableContainer container;
  private final Settings settings;
  private final Compression compression;
  private final JobControl control;
  private final TableOutput place;
  private final Optional<TableInput.State> state;
  private final long values;
  private final UnportableNames names;

  private final LongAdder done = new LongAdder();
  private final StoreMeter written = new StoreMeter();
  private volatile Progress.Phase phase = Progress.Phase.WAITING;
  private volatile long startNanos;

  /**
   * Checks the settings, and opens every element. No value is read, and nothing is written.
   *
   * @param input the stored table that {@code table} is, if it is one
   */
  public TableJob(
      AnnData table,
      Optional<TableInput> input,
      Location output,
      TableContainer container,
      Settings settings,
      JobControl control) {
    Settings others =
        settings.only(option -> !OPTIONS.contains(option) && !Options.access().contains(option));
    if (!others.equals(Settings.DEFAULTS)) {
      throw new SettingsException(
          others.toArguments().getFirst().replaceFirst("(?s)=.*", "")
              + " is for images; leave it out for a table.");
    }
    this.table = table;
    this.input = input;
    this.output = output;
    this.container = container;
    this.settings = settings;
    this.control = control;
    compression = compression(container, settings);
    place = TableOutput.at(output, settings, control);
    input.ifPresent(stored -> place.requireApartFrom(stored.path()));
    state = input.flatMap(TableInput::state);
    StoredNode.Group root = ElementEncoder.encode(table);
    values = count(root);
    names = new UnportableNames(container == TableContainer.H5AD ? List.of() : root.paths());
  }

  /** The container that an output's name asks for, where Zarr is version 3. */
  public static TableContainer containerFor(Location output) {
    String name = output.name().toLowerCase(Locale.ROOT);
    if (name.endsWith(TableContainer.H5AD.ending())) {
      return TableContainer.H5AD;
    }
    if (!name.endsWith(".zarr") || name.matches(".*\\.(ome|sdata)\\.zarr")) {
      throw new SettingsException(
          "A table is written as H5AD or as plain Zarr; end "
              + output
              + " with .h5ad, or with .zarr alone.");
    }
    return TableContainer.ZARR_V3;
  }

  static Compression compression(TableContainer container, Settings settings) {
    List<Compression.Codec> codecs =
        switch (container) {
          case H5AD -> H5adWriter.CODECS;
          case ZARR_V2 -> ZarrVersion.V2.codecs();
          case ZARR_V3 -> ZarrVersion.V3.codecs();
        };
    // anndata, too, leaves H5AD uncompressed, which is what its backed mode reads fastest.
    Compression chosen =
        settings
            .get(Options.COMPRESSION)
            .orElse(
                container == TableContainer.H5AD
                    ? Compression.NONE
                    : Compression.of(Compression.Codec.BLOSC_ZSTD));
    if (!codecs.contains(chosen.codec())) {
      throw new SettingsException(
          container
              + " cannot hold the codec "
              + chosen.codec()
              + "; choose one of "
              + codecs
              + ".");
    }
    return chosen;
  }

  private static long count(StoredNode node) {
    return switch (node) {
      case StoredNode.Group group ->
          group.names().get().stream()
              .mapToLong(name -> count(group.member().apply(name).orElseThrow()))
              .sum();
      case StoredNode.Array(_, NumberArray numbers) -> numbers.size();
      case StoredNode.Array(_, TextArray texts) -> Dims.of(texts.shape()).volume();
      case StoredNode.Array(_, RecordArray records) -> records.rowCount();
      case StoredNode.Array _ -> 0;
    };
  }

  public Compression compression() {
    return compression;
  }

  /** Sentences on what the output will not keep as it is. */
  public List<String> notes() {
    List<String> nested =
        table.attributes().keySet().stream()
            .filter(name -> !H5adWriter.canHold(table.attributes().get(name)))
            .toList();
    return container != TableContainer.H5AD || nested.isEmpty()
        ? names.notes()
        : List.of(
            "H5AD has no nested or null attributes, so the table's "
                + String.join(" and ", nested)
                + " become JSON in a string, or are left out if null.");
  }

  public Progress run() {
    startNanos = System.nanoTime();
    phase = Progress.Phase.CONVERTING;
    requireRoom();
    names.requireHeldAt(place.path());
    TableWriting writing =
        new TableWriting(
            compression,
            ResourceDefaults.threads(settings),
            settings.get(Options.MEMORY).orElse(TableWriting.USUAL_MEMORY_BYTES),
            this::advance);
    long stamp =
        state
            .map(now -> new Digest().add(now.digest()).add(container + " " + compression).value())
            .orElse(0L);
    place.write(table, container, writing, stamp, written, this::requireUnchanged);
    if (settings.has(Options.VERIFY)) {
      done.reset();
      phase = Progress.Phase.VERIFYING;
      TableVerifier.againstSource(table, "its source", output, settings, this::advance);
    }
    phase = Progress.Phase.DONE;
    return progress();
  }

  private void advance(long count) {
    done.add(count);
    control.checkpoint();
  }

  private void requireUnchanged() {
    phase = Progress.Phase.FINISHING;
    control.checkpoint();
    if (!input.flatMap(TableInput::state).equals(state)) {
      throw new ZigguratException(
          input.orElseThrow().path()
              + " changed while it was being read; convert it again once nothing is writing to"
              + " it.");
    }
  }

  /** Few tables shrink to less than a quarter of their source, or of a byte for each value. */
  private void requireRoom() {
    long least =
        compression.codec() == Compression.Codec.NONE
            ? values
            : Math.min(values, state.map(TableInput.State::bytes).orElse(0L)) / 4;
    Path existing = place.path();
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    long free = existing.toFile().getUsableSpace();
    if (free > 0 && least > free && !settings.has(Options.IGNORE_FREE_SPACE)) {
      throw new ZigguratException(
          output
              + " is likely to need at least "
              + ByteSize.describe(least)
              + ", but its disk has only "
              + ByteSize.describe(free)
              + " of free space; make room, or add --ignore-free-space to try anyway.");
    }
  }

  /** A table has no levels, and neither its memory nor its threads' time is counted. */
  public Progress progress() {
    Progress.Phase now = phase;
    double seconds = now == Progress.Phase.WAITING ? 0 : (System.nanoTime() - startNanos) / 1e9;
    double fraction =
        now == Progress.Phase.DONE
            ? 1
            : Math.min(1, (double) done.sum() / (double) Math.max(1, values));
    return new Progress(
        now,
        seconds,
        now == Progress.Phase.CONVERTING && fraction > 0
            ? OptionalDouble.of(seconds * (1 - fraction) / fraction)
            : OptionalDouble.empty(),
        fraction,
        0,
        state.map(TableInput.State::bytes).orElse(0L),
        input.map(stored -> stored.meter().bytes()).orElse(0L),
        input.map(stored -> stored.meter().blocks()).orElse(0L),
        0,
        written.bytesWritten(),
        0,
        0,
        0,
        new Progress.Effort(0, 0, written.writingNanos() / 1e9),
        List.of());
  }
}
