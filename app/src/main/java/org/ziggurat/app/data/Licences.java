package org.ziggurat.app.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The licences of this program and of the libraries that it bundles. */
public final class Licences {
  private Licences() {}

  /** One paragraph. The installers that bundle Bio-Formats set the property. */
  public static String own() {
    return Boolean.getBoolean("ziggurat.gpl")
        ? "This edition carries Bio-Formats and n5-zarr, and so is free software under the GNU"
            + " General Public License, version 3, with no warranty. Ziggurat's own code is under"
            + " the BSD 2-Clause licence."
        : "Free software under the BSD 2-Clause licence.";
  }

  /** Each library, its makers and its licence. */
  public static String thirdParty() {
    try (InputStream text = requireNonNull(Licences.class.getResourceAsStream("third-party.txt"))) {
      return new String(text.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
