package org.ziggurat;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.ziggurat.convert.BatchGuard;
import org.ziggurat.convert.OutputFormats;
import org.ziggurat.convert.input.Inputs;
import org.ziggurat.convert.input.Operations;
import org.ziggurat.convert.input.Storage;
import org.ziggurat.convert.output.WorkFolder;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.MetadataJson;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Location;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.plan.Plan;
import org.ziggurat.planner.Planner;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;
import org.ziggurat.util.BuildVersion;
import org.ziggurat.util.json.Json;

/**
 * Opens, plans and converts images. {@link Conversion} and {@link Verification} add live control.
 */
public final class Ziggurat {
  /** An input that is always there: a generated 3D image of cells in two channels. */
  public static final String SAMPLE = Location.SAMPLE;

  private Ziggurat() {}

  /**
   * Opens a file, a folder, a URL or {@link #SAMPLE}, without reading any pixels.
   *
   * @throws ZigguratException if it is missing, damaged or of an unknown format
   */
  public static Dataset open(String input) {
    return open(input, Settings.DEFAULTS);
  }

  /**
   * Opens an input as a conversion with these settings would see it. To stitch, that reads the
   * overlaps of its tiles.
   */
  public static Dataset open(String input, Settings settings) {
    return Inputs.open(new Location(input), settings);
  }

  /**
   * A view of an open dataset with the settings' choice of series, axes, voxel size, channels,
   * masks and crop. Closing either closes both.
   *
   * @throws SettingsException if a choice does not fit the dataset
   */
  public static Dataset edit(Dataset dataset, Settings settings) {
    return Operations.apply(dataset, settings);
  }

  /**
   * What converting a dataset would write and cost. The dataset is taken as already edited.
   *
   * @throws SettingsException if the settings contradict each other or the dataset
   * @throws ZigguratException if the memory budget is too small
   */
  public static Plan plan(Dataset dataset, Settings settings) {
    return Planner.plan(dataset, settings, OutputFormats.driverFor(settings)).publicPlan();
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
    BatchGuard.requireApart(jobs.stream().map(Job::request).toList());
  }

  /**
   * As {@link #checkBatch(List)}, for jobs whose outputs all go into one folder.
   *
   * @throws SettingsException also if that folder is an image
   */
  public static void checkBatch(List<Job> jobs, String folder) {
    BatchGuard.requireNoImage(new Location(folder), jobs.stream().map(Job::request).toList());
    checkBatch(jobs);
  }

  /**
   * Whether a file is, or lies in, a job's output, the folder in which that is staged, or the XML
   * that BigDataViewer would have beside it. Links are followed.
   */
  public static boolean isPartOfOutput(Path file, Job job) {
    return BatchGuard.isPartOfOutput(file, job.request());
  }

  /** Whether anything is at a path or a URL. For a URL, this waits for its server. */
  public static boolean exists(Location location, Settings settings) {
    return Storage.at(location, settings).exists(NOFOLLOW_LINKS);
  }

  /** Whether a path or a URL holds what a stopped conversion left, which can be resumed. */
  public static boolean isUnfinished(Location output, Settings settings) {
    return WorkFolder.isUnfinished(Storage.at(output, settings));
  }

  /** The usual name for an input's output: {@code embryo.ome.zarr} for {@code /data/embryo.tif}. */
  public static String outputName(String input, Settings settings) {
    return new Location(input).stem() + OutputFormats.driverFor(settings).format().ending();
  }

  /** The codecs that a format can hold. */
  public static List<Compression.Codec> codecs(OutputFormat format) {
    return OutputFormats.driverFor(Settings.DEFAULTS.with(Options.FORMAT, format)).codecs();
  }

  /** The kinds of facts about an image that a format has no place for. */
  public static Set<MetadataPart> leftOut(ImageInfo info, OutputFormat format) {
    return OutputFormats.driverFor(Settings.DEFAULTS.with(Options.FORMAT, format)).drops(info);
  }

  /** All that an image's shape, voxel size and channels leave unsaid, as a JSON object. */
  public static String metadataJson(ImageInfo info) {
    Set<MetadataPart> parts = EnumSet.allOf(MetadataPart.class);
    parts.removeAll(Set.of(MetadataPart.CHANNEL_NAMES, MetadataPart.CHANNEL_COLOURS));
    return new String(Json.write(MetadataJson.members(info, parts)), StandardCharsets.UTF_8);
  }

  /** This library's version, such as {@code 1.2.0}. */
  public static String version() {
    return BuildVersion.CURRENT;
  }
}
