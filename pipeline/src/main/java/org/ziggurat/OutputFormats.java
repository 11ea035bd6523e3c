package org.ziggurat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.n5.library.LibraryDriver;
import org.ziggurat.format.registry.OutputDrivers;
import org.ziggurat.format.spatialdata.write.SpatialDataDriver;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.settings.Engine;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Preset;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.Nearness;
import org.ziggurat.storage.ReadStore;

/** The formats that Ziggurat writes. */
final class OutputFormats {
  private OutputFormats() {}

  /**
   * How a job is written.
   *
   * @param job has its format spelled out wherever that is not its preset's
   */
  record Choice(Job job, OutputDriver driver) {}

  /** The driver for an output, whose location is empty if it is not yet known. */
  static OutputDriver choose(String output, Settings settings) {
    return choose(format(output, settings), output, settings);
  }

  private static OutputDriver choose(OutputFormat format, String output, Settings settings) {
    OutputDriver driver = driver(format, output, settings);
    Locations.requireWritable(output, driver, settings);
    return settings.get(Options.ENGINE).orElse(Engine.BUILTIN) == Engine.N5_ZARR
        ? LibraryDriver.around(driver)
        : driver;
  }

  static Choice settle(Job job) {
    OutputFormat format = format(job.output(), job.settings());
    boolean differs =
        job.settings().withPresetApplied().get(Options.FORMAT).orElse(format) != format;
    Job settled = differs ? job.with(Options.FORMAT, format) : job;
    return new Choice(settled, choose(format, job.output(), settled.settings()));
  }

  private static OutputDriver driver(OutputFormat format, String output, Settings settings) {
    return OutputDrivers.of(
        format, () -> realName(output), () -> storeAt(output, settings), settings);
  }

  /** The format that the settings name, else the output's own, else the preset's. */
  private static OutputFormat format(String output, Settings settings) {
    Optional<Preset> preset = settings.get(Options.PRESET);
    Optional<OutputFormat> presets = preset.flatMap(each -> each.settings().get(Options.FORMAT));
    Optional<OutputFormat> given = settings.get(Options.FORMAT);
    OutputFormat usual =
        settings.get(Options.ENGINE).equals(Optional.of(Engine.N5_ZARR))
            ? OutputFormat.OME_ZARR_04
            : OutputFormat.OME_ZARR_05;
    OutputFormat format =
        given.or(() -> suggestedBy(output, settings)).or(() -> presets).orElse(usual);
    boolean isForBdv = preset.filter(Preset::isForBigDataViewer).isPresent();
    if (isForBdv && format == OutputFormat.N5) {
      format = OutputFormat.BDV_N5;
    }
    if (given.isEmpty() && preset.isPresent() && !preset.get().opens(format)) {
      throw new SettingsException(
          Locations.withoutSecrets(output)
              + " is named like "
              + format
              + ", which --preset "
              + preset.get()
              + " does not write; end it with "
              + presets.orElseThrow().ending()
              + ", or add --format.");
    }
    return format;
  }

  /** Plain {@code .zarr} suggests nothing, since it ends the names of three formats. */
  private static Optional<OutputFormat> suggestedBy(String output, Settings settings) {
    String name = output.toLowerCase(Locale.ROOT).replaceFirst("[/\\\\]+$", "");
    if (name.endsWith(OutputFormat.SPATIALDATA.ending()) || storeAt(output, settings).isPresent()) {
      return Optional.of(OutputFormat.SPATIALDATA);
    }
    return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
      case ".n5" -> Optional.of(OutputFormat.N5);
      case ".tif", ".tiff", ".btf", ".tf8" -> Optional.of(OutputFormat.OME_TIFF);
      case ".h5", ".hdf5" -> Optional.of(OutputFormat.HDF5);
      case ".slices" -> Optional.of(OutputFormat.TIFF_SLICES);
      case ".xml" ->
          throw new SettingsException(
              Locations.withoutSecrets(output)
                  + " is named like BigDataViewer's XML, which is written beside the output; end it"
                  + " with .n5 or .h5, and add --preset bigdataviewer.");
      default -> Optional.empty();
    };
  }

  private static Optional<ZarrVersion> storeAt(String output, Settings settings) {
    if (output.isEmpty() || (Locations.isUrl(output) && !output.matches("(?is)s3:.*"))) {
      return Optional.empty();
    }
    Path path = Locations.toPath(output, settings);
    boolean isFolder =
        Nearness.isRemote(path) ? ReadStore.at(path).isFolder("") : Files.isDirectory(path);
    return isFolder ? SpatialDataDriver.versionOf(path) : Optional.empty();
  }

  /** The name that an output has where links lead. */
  private static String realName(String output) {
    if (output.isEmpty() || Locations.isUrl(output)) {
      return output.isEmpty() ? "" : Locations.name(output);
    }
    try {
      return String.valueOf(
          Folders.realPath(Locations.toPath(output, Settings.DEFAULTS)).getFileName());
    } catch (IOException e) {
      throw ZigguratException.unwritable(output, e);
    }
  }
}
