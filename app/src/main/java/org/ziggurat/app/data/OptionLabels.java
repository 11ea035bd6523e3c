package org.ziggurat.app.data;

import static java.util.Map.entry;

import java.util.Locale;
import java.util.Map;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;

/** What the window calls each option and each of its choices. No two options share a label. */
public final class OptionLabels {
  /** Those whose label is not simply their name. */
  private static final Map<Option<?>, String> OPTIONS =
      Map.ofEntries(
          entry(Options.PRESET, "To be opened in"),
          entry(Options.CHUNKS, "Chunk size"),
          entry(Options.SHARDS, "Shard size"),
          entry(Options.DOWNSAMPLE, "Downsampling"),
          entry(Options.DOWNSAMPLE_AXES, "Axes to halve"),
          entry(Options.ELEMENT, "Element name"),
          entry(Options.MEASURE, "Measure the objects"),
          entry(Options.ENGINE, "Encoder"),
          entry(Options.SERIES, "Images"),
          entry(Options.PATTERN, "File names"),
          entry(Options.MOSAIC, "Tiles"),
          entry(Options.GRID_ORDER, "Order of the tiles"),
          entry(Options.STITCH_CHANNEL, "Channel to match"),
          entry(Options.BLEND, "Where tiles overlap"),
          entry(Options.FILL_GAPS, "Go on without missing parts"),
          entry(Options.KEEP_PRIVATE, "Keep private data"),
          entry(Options.RAW_SHAPE, "Raw size"),
          entry(Options.RAW_TYPE, "Raw voxel type"),
          entry(Options.RAW_BIG_ENDIAN, "Big-endian"),
          entry(Options.RAW_OFFSET, "Header bytes"),
          entry(Options.LABELS, "Masks"),
          entry(Options.BIO_FORMATS, "Read with Bio-Formats"),
          entry(Options.READER_OPTION, "Bio-Formats options"),
          entry(Options.DESKEW, "Deskew angle"),
          entry(Options.DESKEW_STEP, "Step between planes"),
          entry(Options.STEP_IS, "The step is"),
          entry(Options.COVERSLIP, "Level with the coverslip"),
          entry(Options.ISOTROPIC, "Make voxels cubic"),
          entry(Options.AFFINE, "Matrix"),
          entry(Options.OUTPUT_SHAPE, "Output size"),
          entry(Options.PROJECT, "Projection"),
          entry(Options.DEVICE, "Transform on"),
          entry(Options.OVERWRITE, "Replace an earlier output"),
          entry(Options.RESUME, "Resume an unfinished output"),
          entry(Options.VERIFY, "Verify afterwards"),
          entry(Options.IGNORE_FREE_SPACE, "Start even if space is short"),
          entry(Options.NO_SYNC, "Skip forcing data to disk"),
          entry(Options.S3_ENDPOINT, "Server address"),
          entry(Options.S3_REGION, "Bucket region"),
          entry(Options.S3_PROFILE, "AWS profile"),
          entry(Options.S3_ANONYMOUS, "Public bucket"));

  private static final Map<String, String> CHOICES =
      Map.ofEntries(
          entry("ome-zarr-0.5", "OME-Zarr 0.5"),
          entry("ome-zarr-0.4", "OME-Zarr 0.4"),
          entry("bdv-n5", "N5 for BigDataViewer"),
          entry("ome-tiff", "OME-TIFF"),
          entry("hdf5", "HDF5 for BigDataViewer"),
          entry("tiff-slices", "TIFF slices"),
          entry("spatialdata", "SpatialData"),
          entry("blosc-lz4", "Blosc LZ4"),
          entry("blosc-zstd", "Blosc Zstandard"),
          entry("zstd", "Zstandard"),
          entry("lzw", "LZW"),
          entry("jpeg", "JPEG (lossy)"),
          entry("max", "Maximum"),
          entry("mode", "Commonest value"),
          entry("auto", "Automatic"),
          entry("xy", "X and Y"),
          entry("xyz", "X, Y and Z"),
          entry("builtin", "Built in"),
          entry("n5-zarr", "Fiji's N5 library"),
          entry("tiles", "Keep apart"),
          entry("place", "Place by the stage"),
          entry("rows", "Row by row"),
          entry("columns", "Column by column"),
          entry("snake-rows", "Snake by rows"),
          entry("snake-columns", "Snake by columns"),
          entry("same", "As the camera's"),
          entry("flip-x", "X reversed"),
          entry("flip-y", "Y reversed"),
          entry("flip-xy", "X and Y reversed"),
          entry("swap", "Swapped"),
          entry("swap-flip-x", "Swapped, X reversed"),
          entry("swap-flip-y", "Swapped, Y reversed"),
          entry("swap-flip-xy", "Swapped, X and Y reversed"),
          entry("stage", "The stage's travel"),
          entry("perpendicular", "The gap between planes"),
          entry("cpu", "CPU"),
          entry("opencl", "GPU (OpenCL)"));

  private OptionLabels() {}

  public static String of(Option<?> option) {
    return OPTIONS.getOrDefault(option, capitalised(option.name()));
  }

  /** The label of one of {@link Option#choices}. */
  public static String ofChoice(Option<?> option, String choice) {
    if (option == Options.PRESET) {
      return Options.PRESET.parse(choice).title();
    }
    if (option == Options.RAW_TYPE) {
      VoxelType type = Options.RAW_TYPE.parse(choice);
      return 8 * type.bytes()
          + "-bit "
          + (type.isFloat() ? "float" : type.isUnsigned() ? "unsigned" : "signed");
    }
    return CHOICES.getOrDefault(choice, capitalised(choice));
  }

  private static String capitalised(String name) {
    return name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1).replace('-', ' ');
  }
}
