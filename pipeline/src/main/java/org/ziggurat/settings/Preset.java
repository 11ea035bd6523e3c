package org.ziggurat.settings;

import java.util.List;
import java.util.Locale;

/** Settings named for the program that must open the result. Each prints as its option's value. */
public enum Preset {
  NAPARI("napari", "OME-Zarr 0.5 with shards", "--format=ome-zarr-0.5"),
  FIJI("Fiji", "OME-Zarr 0.5 with shards", "--format=ome-zarr-0.5"),
  NEUROGLANCER(
      "Neuroglancer", "OME-Zarr 0.5 in small cubes", "--format=ome-zarr-0.5 --chunks=64,64,64"),
  QUPATH(
      "QuPath",
      "OME-Zarr 0.4 in planes",
      "--format=ome-zarr-0.4 --chunks=1,1024,1024 --downsample-axes=xy"),
  VIZARR(
      "vizarr and Viv",
      "OME-Zarr 0.4 in small planes",
      "--format=ome-zarr-0.4 --chunks=1,512,512 --downsample-axes=xy");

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

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
