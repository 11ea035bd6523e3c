package org.ziggurat.convert;

import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import org.ziggurat.convert.input.Storage;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.n5.library.LibraryDriver;
import org.ziggurat.format.registry.OutputDrivers;
import org.ziggurat.format.spatialdata.write.SpatialDataDriver;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Engine;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Preset;
import org.ziggurat.settings.ProgramSupport;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.Url;

/** Chooses the format of a job's output, and its driver. */
public final class OutputFormats {
  private OutputFormats() {}

  /** The driver for settings whose output is not known yet. */
  public static OutputDriver driverFor(Settings settings) {
    return driver(format(Optional.empty(), settings), Optional.empty(), settings);
  }

  static OutputDriver driverFor(Location output, Settings settings) {
    return driver(format(Optional.of(output), settings), Optional.of(output), settings);
  }

  /** The same job, with its format spelled out wherever that is not its preset's. */
  static JobRequest settle(JobRequest job) {
    OutputFormat format = format(Optional.of(job.output()), job.settings());
    return job.settings().withPresetApplied().get(Options.FORMAT).orElse(format) == format
        ? job
        : new JobRequest(job.input(), job.output(), job.settings().with(Options.FORMAT, format));
  }

  private static OutputDriver driver(
      OutputFormat format, Optional<Location> output, Settings settings) {
    OutputDriver driver =
        OutputDrivers.of(
            format,
            () -> output.map(OutputFormats::realName).orElse(""),
            () -> output.flatMap(each -> storeAt(each, settings)),
            settings);
    output.filter(Location::isUrl).ifPresent(url -> requireWritable(url, driver, settings));
    return usesLibrary(settings) ? LibraryDriver.around(driver) : driver;
  }

  private static boolean usesLibrary(Settings settings) {
    return settings.get(Options.ENGINE).equals(Optional.of(Engine.N5_ZARR));
  }

  /** The format that the settings name, else the output's own, else the preset's. */
  private static OutputFormat format(Optional<Location> output, Settings settings) {
    Optional<Preset> preset = settings.get(Options.PRESET);
    Optional<OutputFormat> presets = preset.flatMap(each -> each.settings().get(Options.FORMAT));
    Optional<OutputFormat> given = settings.get(Options.FORMAT);
    OutputFormat format =
        given
            .or(() -> output.flatMap(each -> suggestedBy(each, settings)))
            .or(() -> presets)
            .orElse(usesLibrary(settings) ? OutputFormat.OME_ZARR_04 : OutputFormat.OME_ZARR_05);
    if (format == OutputFormat.N5 && preset.filter(Preset::isForBigDataViewer).isPresent()) {
      format = OutputFormat.BDV_N5;
    }
    if (given.isEmpty() && preset.isPresent() && !preset.get().opens(format)) {
      throw new SettingsException(
          output.map(Location::toString).orElse("The output")
              + " is named like "
              + format
              + ", which --preset "
              + preset.get()
              + " does not write; end it with "
              + presets.orElseThrow().ending()
              + ", or leave out --preset.");
    }
    OutputFormat chosen = format;
    String ending =
        preset.flatMap(each -> each.support(chosen)).map(ProgramSupport::ending).orElse("");
    if (!ending.isEmpty() && output.filter(each -> !each.name().endsWith(ending)).isPresent()) {
      throw new SettingsException(
          preset.orElseThrow().title()
              + " would not recognise "
              + output.orElseThrow()
              + "; end its name with "
              + ending
              + ".");
    }
    return format;
  }

  /** Plain {@code .zarr} suggests nothing, since it ends the names of three formats. */
  private static Optional<OutputFormat> suggestedBy(Location output, Settings settings) {
    String name = output.text().toLowerCase(Locale.ROOT).replaceFirst("[/\\\\]+$", "");
    if (name.endsWith(OutputFormat.SPATIALDATA.ending()) || storeAt(output, settings).isPresent()) {
      return Optional.of(OutputFormat.SPATIALDATA);
    }
    return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
      case ".n5" -> Optional.of(OutputFormat.N5);
      case ".tif", ".tiff", ".btf", ".tf8" -> Optional.of(OutputFormat.OME_TIFF);
      case ".h5", ".hdf5" -> Optional.of(OutputFormat.HDF5);
      case ".ozx" -> Optional.of(OutputFormat.OZX);
      case ".slices" -> Optional.of(OutputFormat.TIFF_SLICES);
      case ".xml" ->
          throw new SettingsException(
              output
                  + " is named like BigDataViewer's XML, which is written beside the output; end it"
                  + " with .n5 or .h5, and add --preset bigdataviewer.");
      default -> Optional.empty();
    };
  }

  /** The version of the SpatialData store that is at an output already. */
  private static Optional<ZarrVersion> storeAt(Location output, Settings settings) {
    if (output.isUrl() && !isS3(output)) {
      return Optional.empty();
    }
    StoragePath path = Storage.at(output, settings);
    return path.isFolder("") ? SpatialDataDriver.versionOf(path) : Optional.empty();
  }

  /** The name that an output has where links lead. */
  private static String realName(Location output) {
    try {
      return output.isUrl()
          ? output.name()
          : Storage.at(output, Settings.DEFAULTS).realPath().fileName();
    } catch (IOException e) {
      throw ZigguratException.unwritable(output, e);
    }
  }

  private static boolean isS3(Location location) {
    return Url.parse(location.text()).filter(Url::isS3).isPresent();
  }

  private static void requireWritable(Location url, OutputDriver driver, Settings settings) {
    if (!isS3(url)) {
      throw new SettingsException(
          url + " cannot be written to; give a path, or an address that begins with s3://.");
    }
    if (Storage.at(url, settings).parent() == null) {
      throw new SettingsException(
          url + " is a whole bucket; name a new folder in it as the output.");
    }
    if (driver.form() != OutputDriver.Form.FOLDER) {
      throw new SettingsException(
          driver.format()
              + " is written by changing files in place, which S3 does not allow; write it to a"
              + " disk, or choose OME-Zarr, N5 or SpatialData.");
    }
    if (usesLibrary(settings)) {
      throw new SettingsException(
          "--engine n5-zarr writes only to a disk; leave it out for " + url + ".");
    }
  }
}
