package org.ziggurat.settings;

import static org.ziggurat.image.VoxelType.FLOAT64;
import static org.ziggurat.image.VoxelType.INT64;
import static org.ziggurat.image.VoxelType.INT8;
import static org.ziggurat.image.VoxelType.UINT64;
import static org.ziggurat.settings.Compression.Codec.BZIP2;
import static org.ziggurat.settings.Compression.Codec.GZIP;
import static org.ziggurat.settings.Compression.Codec.ZSTD;
import static org.ziggurat.settings.OutputFormat.BDV_N5;
import static org.ziggurat.settings.OutputFormat.HDF5;
import static org.ziggurat.settings.OutputFormat.N5;
import static org.ziggurat.settings.OutputFormat.OME_TIFF;
import static org.ziggurat.settings.OutputFormat.OME_ZARR_04;
import static org.ziggurat.settings.OutputFormat.OME_ZARR_05;
import static org.ziggurat.settings.OutputFormat.SPATIALDATA;
import static org.ziggurat.settings.OutputFormat.TIFF_SLICES;
import static org.ziggurat.settings.ProgramSupport.FULL;

import java.util.Map;
import org.ziggurat.settings.ProgramSupport.Grouping;

/** What each preset's program opens, according to that program's source. */
final class Programs {
  /** ImageJ's own TIFF reader knows no 64 bits and no zstd, and takes int8 for uint8. */
  private static final ProgramSupport IMAGEJ_TIFF =
      FULL.without(ZSTD).without(INT8, INT64, UINT64, FLOAT64);

  /** Zarr v3 came with n5-ij 5. */
  private static final ProgramSupport FIJI_ZARR_3 =
      FULL.withCaveat(
          "Fiji opens OME-Zarr 0.5 from version 2.18 on; for an earlier one, use --format"
              + " ome-zarr-0.4.");

  private Programs() {}

  static Map<OutputFormat, ProgramSupport> formatsOf(Preset preset) {
    return switch (preset) {
      case NAPARI -> Map.of(OME_ZARR_05, FULL, OME_ZARR_04, FULL, SPATIALDATA, FULL);
      case FIJI ->
          Map.of(
              OME_ZARR_05, FIJI_ZARR_3,
              OME_ZARR_04, FULL,
              N5, FULL,
              BDV_N5, FULL,
              HDF5, FULL,
              OME_TIFF, FULL,
              TIFF_SLICES, IMAGEJ_TIFF);
      case NEUROGLANCER -> neuroglancer();
      case QUPATH -> quPath();
      case VIZARR -> viv();
      case BIGDATAVIEWER, BIGDATAVIEWER_HDF5 -> Map.of(BDV_N5, FULL, HDF5, FULL);
      case N5_VIEWER -> Map.of(N5, FULL, OME_ZARR_05, FIJI_ZARR_3, OME_ZARR_04, FULL);
      case OMERO -> Map.of(OME_TIFF, FULL);
      case IMAGEJ -> Map.of(TIFF_SLICES, IMAGEJ_TIFF);
      case SPATIALDATA -> Map.of(SPATIALDATA, FULL);
    };
  }

  private static Map<OutputFormat, ProgramSupport> neuroglancer() {
    ProgramSupport each = FULL.without(BZIP2).without(INT64, FLOAT64).only(Grouping.IMAGE);
    return Map.of(OME_ZARR_05, each, OME_ZARR_04, each, N5, each);
  }

  /**
   * QuPath reads Zarr with jzarr, whose codecs are Blosc and zlib, but not Zarr's {@code gzip}. The
   * reader around it finds a store's root by the ending, and gives all levels the same planes.
   */
  private static Map<OutputFormat, ProgramSupport> quPath() {
    ProgramSupport zarr =
        FULL.without(ZSTD, GZIP, BZIP2).without(INT64, UINT64).withFullDepth().withEnding(".zarr");
    return Map.of(OME_ZARR_04, zarr, OME_TIFF, FULL);
  }

  /** Viv has no 64-bit integers, and vizarr shows only their lower 32 bits. */
  private static Map<OutputFormat, ProgramSupport> viv() {
    ProgramSupport zarr =
        FULL.without(BZIP2)
            .without(INT64, UINT64)
            .withFullDepth()
            .only(Grouping.IMAGE, Grouping.PLATE);
    return Map.of(OME_ZARR_04, zarr, OME_ZARR_05, zarr, OME_TIFF, FULL.without(ZSTD));
  }
}
