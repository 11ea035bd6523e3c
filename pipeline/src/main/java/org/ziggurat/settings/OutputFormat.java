package org.ziggurat.settings;

/** The formats that Ziggurat writes. Each prints as the command line spells it. */
public enum OutputFormat {
  OME_ZARR_05("ome-zarr-0.5", ".ome.zarr"),
  OME_ZARR_04("ome-zarr-0.4", ".ome.zarr"),
  /** N5 in the layout of Fiji's n5-viewer. */
  N5("n5", ".n5"),
  /** N5 in BigDataViewer's layout, with its XML beside it. */
  BDV_N5("bdv-n5", ".n5"),
  OME_TIFF("ome-tiff", ".ome.tif"),
  /** HDF5 in BigDataViewer's layout, with its XML beside it. */
  HDF5("hdf5", ".h5"),
  /** A folder with one TIFF file for each plane. */
  TIFF_SLICES("tiff-slices", ".slices"),
  SPATIALDATA("spatialdata", ".sdata.zarr"),
  /** OME-Zarr 0.5 in one ZIP archive, as RFC-9 of OME-NGFF defines it. */
  OZX("ozx", ".ozx");

  private final String spelling;
  private final String ending;

  OutputFormat(String spelling, String ending) {
    this.spelling = spelling;
    this.ending = ending;
  }

  /** What an output's name usually ends with, dot included. */
  public String ending() {
    return ending;
  }

  @Override
  public String toString() {
    return spelling;
  }
}
