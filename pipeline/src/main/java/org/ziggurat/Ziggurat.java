package org.ziggurat;

import java.util.List;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Version;
import org.ziggurat.format.sample.CellsSample;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Series;
import org.ziggurat.settings.Settings;

/** The library's front door. */
public final class Ziggurat {
  /** An input that is always there: a generated 3D image of cells in two channels. */
  public static final String SAMPLE = "sample:cells";

  private Ziggurat() {}

  /**
   * Opens a file, a folder or {@link #SAMPLE}, without reading any pixels.
   *
   * @throws ZigguratException if it is missing, damaged or of an unknown format
   */
  public static Dataset open(String input) {
    return open(input, Settings.DEFAULTS);
  }

  /** Opens an input as a conversion with these settings would see it. */
  public static Dataset open(String input, Settings settings) {
    if (input.equals(SAMPLE)) {
      return Dataset.of("Generated sample", List.of(Series.of(new CellsSample())), List.of());
    }
    return InputFormats.open(input, settings);
  }

  /** This library's version, such as {@code 1.2.0}. */
  public static String version() {
    return Version.CURRENT;
  }
}
