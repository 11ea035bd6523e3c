package org.ziggurat.bench;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Coords;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;

/** One format in one codec. */
record BenchmarkCase(OutputFormat format, Compression compression) {
  private static final Map<OutputFormat, String> TITLES =
      Map.of(
          OutputFormat.OME_ZARR_04, "Zarr v2",
          OutputFormat.OME_ZARR_05, "Zarr v3, sharded",
          OutputFormat.N5, "N5",
          OutputFormat.HDF5, "HDF5",
          OutputFormat.TIFF_SLICES, "TIFF slices",
          OutputFormat.OME_TIFF, "BigTIFF");

  /** Each format in each of these codecs that it allows, codec by codec. */
  static List<BenchmarkCase> all(List<Compression> compressions) {
    List<BenchmarkCase> cases = new ArrayList<>();
    for (Compression compression : compressions) {
      for (OutputFormat format : OutputFormat.values()) {
        if (TITLES.containsKey(format) && Ziggurat.codecs(format).contains(compression.codec())) {
          cases.add(new BenchmarkCase(format, compression));
        }
      }
    }
    return cases;
  }

  /** The format's name as people know it. */
  String title() {
    return requireNonNull(TITLES.get(format));
  }

  /** One level, in chunks of 32×256×256 or as near as the format comes. */
  Settings settings() {
    Settings settings =
        Settings.DEFAULTS
            .with(Options.FORMAT, format)
            .with(Options.COMPRESSION, compression)
            .with(Options.LEVELS, 1);
    return format == OutputFormat.TIFF_SLICES
        ? settings
        : settings.with(
            Options.CHUNKS, Coords.zyx(format == OutputFormat.OME_TIFF ? 1 : 32, 256, 256));
  }
}
