package org.ziggurat.table;

/** The forms in which a table is stored. */
public enum TableContainer {
  H5AD("H5AD", ".h5ad"),
  ZARR_V2("Zarr v2", ".zarr"),
  ZARR_V3("Zarr v3", ".zarr");

  private final String title;
  private final String ending;

  TableContainer(String title, String ending) {
    this.title = title;
    this.ending = ending;
  }

  /** What a table's name ends with, dot included. */
  public String ending() {
    return ending;
  }

  @Override
  public String toString() {
    return title;
  }
}
