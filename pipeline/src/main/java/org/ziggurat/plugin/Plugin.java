package org.ziggurat.plugin;

import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A library that Ziggurat uses when it is on the machine. */
public enum Plugin {
  /** Reads OIR, SCN, BIF and some 150 other vendor formats. */
  BIO_FORMATS(
      "Bio-Formats",
      "Bio-Formats is made by the Open Microscopy Environment and is not part of Ziggurat. It is"
          + " free software under the GNU General Public License, version 2 or later, and comes"
          + " with no warranty. You may use it for any purpose, and the licence puts no terms on"
          + " your images. If you pass Bio-Formats on, you must do so under the same licence:"
          + " https://www.gnu.org/licenses/old-licenses/gpl-2.0.html",
      List.of("loci/formats/ImageReader.class", "loci/formats/in/ZeissCZIReader.class"),
      new Release(
          "8.5.0",
          URI.create(
              "https://downloads.openmicroscopy.org/bio-formats/8.5.0/artifacts/"
                  + "bioformats_package.jar"),
          53_843_906,
          "c6e60665d53a334b66e4d635340151f403dfe57a64704c573dd4c03b873befb9")),

  /** The library with which Fiji reads and writes N5 and Zarr. It comes as several jars. */
  N5_ZARR(
      "n5-zarr",
      "n5 and n5-zarr are made at HHMI Janelia and are not part of Ziggurat. They are free software"
          + " under the 2-clause BSD licence: https://opensource.org/license/bsd-2-clause",
      List.of(
          "org/janelia/saalfeldlab/n5/N5FSWriter.class",
          "org/janelia/saalfeldlab/n5/zarr/N5ZarrWriter.class"),
      null);

  private final String title;
  private final String licence;

  @SuppressWarnings("ImmutableEnumChecker") // Both are deeply immutable.
  private final List<String> classFiles;

  @SuppressWarnings("ImmutableEnumChecker")
  private final @Nullable Release release;

  Plugin(String title, String licence, List<String> classFiles, @Nullable Release release) {
    this.title = title;
    this.licence = licence;
    this.classFiles = classFiles;
    this.release = release;
  }

  /** The name that people know it by, such as "Bio-Formats". */
  public String title() {
    return title;
  }

  /** A paragraph on its terms, with their address. Show it before a download. */
  public String licence() {
    return licence;
  }

  /** The official download, if the plug-in is published as one jar. */
  public Optional<Release> release() {
    return Optional.ofNullable(release);
  }

  /** Entries that a complete copy's jars hold. The jar with the first one states the version. */
  List<String> classFiles() {
    return classFiles;
  }

  /** The name on the command line and in file names, such as {@code bio-formats}. */
  @Override
  public String toString() {
    return title.toLowerCase(Locale.ROOT);
  }
}
