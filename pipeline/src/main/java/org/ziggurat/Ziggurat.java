package org.ziggurat;

import java.util.List;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.registry.InputFormats;
import org.ziggurat.format.sample.CellsSample;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Series;
import org.ziggurat.operation.Edits;
import org.ziggurat.operation.Masks;
import org.ziggurat.plan.Plan;
import org.ziggurat.planner.Planner;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;
import org.ziggurat.util.Version;

/** The library's front door. */
public final class Ziggurat {
  /** An input that is always there: a generated 3D image of cells in two channels. */
  public static final String SAMPLE = "sample:cells";

  private Ziggurat() {}

  /**
   * Opens a file, a folder, a URL or {@link #SAMPLE}, without reading any pixels.
   *
   * @throws ZigguratException if it is missing, damaged or of an unknown format
   */
  public static Dataset open(String input) {
    return open(input, Settings.DEFAULTS);
  }

  /** Opens an input as a conversion with these settings would see it. */
  public static Dataset open(String input, Settings settings) {
    return editOrClose(
        input.equals(SAMPLE)
            ? Dataset.of("Generated sample", List.of(Series.of(new CellsSample())), List.of())
            : InputFormats.open(Locations.toPath(input, settings), settings),
        settings);
  }

  static Dataset editOrClose(Dataset dataset, Settings settings) {
    try {
      return edit(dataset, settings);
    } catch (RuntimeException e) {
      dataset.close();
      throw e;
    }
  }

  /**
   * A view of an open dataset with the settings' choice of series, axes, voxel size, channels,
   * masks and crop. Closing either closes both.
   *
   * @throws SettingsException if a choice does not fit the dataset
   */
  public static Dataset edit(Dataset dataset, Settings settings) {
    return settings.has(Options.LABELS)
        ? Masks.apply(dataset, settings, Ziggurat::open)
        : Edits.apply(dataset, settings);
  }

  /**
   * What converting a dataset would write and cost. The dataset is taken as already edited.
   *
   * @throws SettingsException if the settings contradict each other or the dataset
   * @throws ZigguratException if the memory budget is too small
   */
  public static Plan plan(Dataset dataset, Settings settings) {
    return Planner.plan(dataset, settings, OutputFormats.choose("", settings)).plan();
  }

  /**
   * Does a job, and returns its final counters. {@link Conversion} adds live progress and control.
   *
   * @throws ZigguratException if it fails; the output then does not look finished
   */
  public static Progress convert(Job job) {
    try (Conversion conversion = Conversion.prepare(job)) {
      return conversion.run();
    }
  }

  /**
   * Checks jobs that will be done one after another, before the first begins.
   *
   * @throws SettingsException if one job's output is, holds or lies inside another's input or
   *     output
   */
  public static void checkBatch(List<Job> jobs) {
    BatchGuard.requireApart(jobs);
  }

  /**
   * As {@link #checkBatch(List)}, for jobs whose outputs all go into one folder.
   *
   * @throws SettingsException also if that folder is an image
   */
  public static void checkBatch(List<Job> jobs, String folder) {
    BatchGuard.requireNoImage(folder, jobs);
    BatchGuard.requireApart(jobs);
  }

  /** The usual name for an input's output: {@code embryo.ome.zarr} for {@code /data/embryo.tif}. */
  public static String outputName(String input, Settings settings) {
    return Locations.stem(input) + OutputFormats.choose("", settings).format().ending();
  }

  /** The codecs that a format can hold. */
  public static List<Compression.Codec> codecs(OutputFormat format) {
    return OutputFormats.choose("", Settings.DEFAULTS.with(Options.FORMAT, format)).codecs();
  }

  /** This library's version, such as {@code 1.2.0}. */
  public static String version() {
    return Version.CURRENT;
  }
}
