package org.ziggurat;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.error.SettingsException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.ngff.write.NgffDriver;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;

/** The formats that Ziggurat writes. */
final class OutputFormats {
  private OutputFormats() {}

  static OutputDriver driver(OutputFormat format) {
    return switch (format) {
      case OME_ZARR_05 -> NgffDriver.V05;
      case OME_ZARR_04 -> NgffDriver.V04;
    };
  }

  /** The format that the settings name, else the first that the output's ending suggests. */
  static OutputDriver choose(String output, Settings settings) {
    Optional<OutputFormat> given = settings.withPresetApplied().get(Options.FORMAT);
    if (given.isPresent()) {
      return driver(given.get());
    }
    String name = output.toLowerCase(Locale.ROOT).replaceFirst("[/\\\\]+$", "");
    if (name.matches("(?s).*\\.(tiff?|btf|n5|h5|hdf5)")) {
      throw new SettingsException(
          output + " is named like a format that Ziggurat does not write; end it with .zarr.");
    }
    return driver(OutputFormat.OME_ZARR_05);
  }

  static List<OutputDriver> all() {
    return Stream.of(OutputFormat.values()).map(OutputFormats::driver).toList();
  }
}
