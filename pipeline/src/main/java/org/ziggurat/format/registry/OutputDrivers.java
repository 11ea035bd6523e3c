package org.ziggurat.format.registry;

import java.util.Optional;
import java.util.function.Supplier;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.hdf5.write.Hdf5Driver;
import org.ziggurat.format.n5.write.N5Driver;
import org.ziggurat.format.ngff.write.NgffDriver;
import org.ziggurat.format.slices.write.SlicesDriver;
import org.ziggurat.format.spatialdata.write.SpatialDataDriver;
import org.ziggurat.format.tiff.write.OmeTiffDriver;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.format.zip.write.OzxDriver;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/** The driver of each format that Ziggurat writes. */
public final class OutputDrivers {
  private OutputDrivers() {}

  /**
   * The driver of a format.
   *
   * @param name the output's, by which BigDataViewer's XML refers to it
   * @param store the version of the SpatialData store that is there already, if any
   */
  public static OutputDriver of(
      OutputFormat format,
      Supplier<String> name,
      Supplier<Optional<ZarrVersion>> store,
      Settings settings) {
    return switch (format) {
      case OME_ZARR_05 -> NgffDriver.V05;
      case OME_ZARR_04 -> NgffDriver.V04;
      case N5, BDV_N5 -> new N5Driver(format, name.get());
      case OZX -> new OzxDriver();
      case OME_TIFF -> new OmeTiffDriver();
      case HDF5 -> new Hdf5Driver(name.get());
      case TIFF_SLICES -> new SlicesDriver();
      case SPATIALDATA -> SpatialDataDriver.of(store.get(), settings.get(Options.ELEMENT));
    };
  }

  /** The driver with which to examine an existing output, assuming that it has this format. */
  public static OutputDriver forExisting(OutputFormat format, StoragePath output) {
    return of(
        format,
        () -> output.fileName(),
        () -> SpatialDataDriver.versionOf(output),
        Settings.DEFAULTS);
  }
}
