package org.ziggurat.settings;

/** The formats that Ziggurat writes. Each prints as the command line spells it. */
public enum OutputFormat {
  OME_ZARR_05("ome-zarr-0.5", ".ome.zarr"),
  OME_ZARR_04("ome-zarr-0.4", ".ome.zarr");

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
