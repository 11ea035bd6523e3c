package org.ziggurat.settings;

import java.util.Locale;

/** What encodes an output's chunks. Each prints as the command line spells it. */
public enum Engine {
  BUILTIN,

  /** Fiji's own library, as a plug-in. It is slower, and writes N5 and OME-Zarr 0.4 only. */
  N5_ZARR;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
