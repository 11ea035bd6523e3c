package org.ziggurat.format.registry;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.bdv.read.BdvFormat;
import org.ziggurat.format.bioformats.BioFormatsInput;
import org.ziggurat.format.czi.CziFormat;
import org.ziggurat.format.dicom.DicomFormat;
import org.ziggurat.format.fluoview.FluoViewFormat;
import org.ziggurat.format.gatan.GatanFormat;
import org.ziggurat.format.hdf5.read.Hdf5Format;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.lif.LifFormat;
import org.ziggurat.format.mosaic.TileFolderFormat;
import org.ziggurat.format.mosaic.TileListFormat;
import org.ziggurat.format.mrc.MrcFormat;
import org.ziggurat.format.n5.read.N5Format;
import org.ziggurat.format.nd2.Nd2Format;
import org.ziggurat.format.ngff.read.ZarrFormat;
import org.ziggurat.format.nifti.NiftiFormat;
import org.ziggurat.format.nrrd.NrrdFormat;
import org.ziggurat.format.picture.PictureFormat;
import org.ziggurat.format.plate.PlateFormat;
import org.ziggurat.format.raw.RawFormat;
import org.ziggurat.format.slices.SliceFolderFormat;
import org.ziggurat.format.slices.write.WrittenSlices;
import org.ziggurat.format.spatialdata.read.SpatialDataFormat;
import org.ziggurat.format.tiff.NdTiffFormat;
import org.ziggurat.format.tiff.TiffFormat;
import org.ziggurat.format.vsi.VsiFormat;
import org.ziggurat.format.zip.ZippedZarrFormat;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/** The formats that Ziggurat reads, in the order in which they are tried. */
public final class InputFormats {
  /** Suppliers, so that a format's classes load only if no earlier format took the input. */
  private static final List<Supplier<InputFormat>> FORMATS =
      List.of(
          () -> new RawFormat(),
          () -> new VsiFormat(),
          () -> new TiffFormat(),
          () -> new CziFormat(),
          () -> new Nd2Format(),
          () -> new LifFormat(),
          () -> new SpatialDataFormat(),
          () -> new ZarrFormat(),
          () -> new ZippedZarrFormat(),
          () -> new BdvFormat(),
          () -> new N5Format(),
          () -> new Hdf5Format(),
          () -> new PictureFormat(),
          () -> new NiftiFormat(),
          () -> new NrrdFormat(),
          () -> new GatanFormat(),
          () -> new FluoViewFormat(),
          () -> new MrcFormat(),
          () -> new TileListFormat(InputFormats::open),
          () -> new NdTiffFormat(),
          () -> new WrittenSlices(),
          () -> new PlateFormat(),
          () -> new TileFolderFormat(),
          () -> new DicomFormat(),
          () -> new SliceFolderFormat());

  private InputFormats() {}

  /** Opens a file or a folder with the first format that recognises it. */
  public static Dataset open(StoragePath path, Settings settings) {
    return open(path, settings, UnaryOperator.identity());
  }

  /** Opens an output of Ziggurat's with its images as they were written, to check them. */
  public static Dataset openOutput(StoragePath path, Settings settings) {
    return open(path, settings, InputFormat::forOwnOutputs);
  }

  private static Dataset open(
      StoragePath path, Settings settings, UnaryOperator<InputFormat> variant) {
    try {
      Probe probe = Probe.of(path);
      boolean forced = probe.isLocal() && BioFormatsInput.isForced(probe.path(), settings);
      if (!forced && !probe.isFolder() && probe.head().isEmpty()) {
        throw new ZigguratException(path + " is empty; copy or export it again.");
      }
      for (Supplier<InputFormat> format : inOrder(forced)) {
        Optional<Dataset> dataset = openWith(variant.apply(format.get()), probe, settings);
        if (dataset.isPresent()) {
          return dataset.get();
        }
      }
    } catch (IOException e) {
      throw e.getCause() instanceof ZigguratException refusal
          ? refusal
          : ZigguratException.unreadable(path, e);
    }
    if (path.localPath().isEmpty()) {
      throw new ZigguratException(
          path
              + " is not Zarr, TIFF or another format that Ziggurat"
              + " reads from a server; check the address, or download it first.");
    }
    throw RawFormat.unknown(path);
  }

  private static Optional<Dataset> openWith(InputFormat format, Probe probe, Settings settings)
      throws IOException {
    try {
      return format.open(probe, settings);
    } catch (UnreadVariantException e) {
      return Optional.of(new BioFormatsInput().openVariant(probe, settings, e));
    }
  }

  /** Bio-Formats comes last, or alone where it is forced. */
  private static List<Supplier<InputFormat>> inOrder(boolean forced) {
    List<Supplier<InputFormat>> formats = new ArrayList<>(forced ? List.of() : FORMATS);
    formats.add(BioFormatsInput::new);
    return formats;
  }
}
