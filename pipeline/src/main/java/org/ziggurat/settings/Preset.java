package org.ziggurat.settings;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Settings named for the program that must open the result. Each prints as its option's value. */
public enum Preset {
  NAPARI("napari", "OME-Zarr 0.5 with shards", "--format=ome-zarr-0.5"),
  FIJI("Fiji", "OME-Zarr 0.5 with shards, for Fiji 2.18 or later", "--format=ome-zarr-0.5"),
  NEUROGLANCER(
      "Neuroglancer", "OME-Zarr 0.5 in small cubes", "--format=ome-zarr-0.5 --chunks=64,64,64"),
  QUPATH(
      "QuPath",
      "OME-Zarr 0.4 in planes",
      "--format=ome-zarr-0.4 --chunks=1,1024,1024 --downsample-axes=xy"),
  VIZARR(
      "vizarr and Viv",
      "OME-Zarr 0.4 in small planes",
      "--format=ome-zarr-0.4 --chunks=1,512,512 --downsample-axes=xy"),
  BIGDATAVIEWER("BigDataViewer and BigStitcher", "N5 with XML", "--format=bdv-n5"),
  BIGDATAVIEWER_HDF5("BigDataViewer, in one file", "HDF5 with XML", "--format=hdf5"),
  N5_VIEWER("Fiji's N5 Viewer", "N5", "--format=n5"),
  OMERO("OMERO and Bio-Formats", "Pyramidal OME-TIFF", "--format=ome-tiff"),
  IMAGEJ("ImageJ, or any TIFF reader", "A TIFF file for each plane", "--format=tiff-slices"),
  SPATIALDATA("SpatialData", "A store, or an element in one", "--format=spatialdata");

  private final String title;
  private final String description;
  private final String arguments;

  Preset(String title, String description, String arguments) {
    this.title = title;
    this.description = description;
    this.arguments = arguments;
  }

  /** The program's name, as its makers write it. */
  public String title() {
    return title;
  }

  /** What is written, in a few words. */
  public String description() {
    return description;
  }

  public Settings settings() {
    return Settings.parse(List.of(arguments.split(" ", -1)));
  }

  /** Whether the program reads BigDataViewer's XML, which plain N5 lacks. */
  public boolean isForBigDataViewer() {
    return this == BIGDATAVIEWER || this == BIGDATAVIEWER_HDF5;
  }

  /** Whether the program opens a format, be it the preset's own or another. */
  public boolean opens(OutputFormat format) {
    return support(format).isPresent();
  }

  /** What the program opens of a format; nothing if it does not open that format. */
  public Optional<ProgramSupport> support(OutputFormat format) {
    return Optional.ofNullable(Programs.formatsOf(this).get(format));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
