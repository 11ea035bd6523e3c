package org.ziggurat;

import java.nio.file.Path;
import org.ziggurat.convert.input.Storage;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Settings;

/** Locations as plain text. */
public final class Locations {
  private Locations() {}

  public static boolean isUrl(String location) {
    return new Location(location).isUrl();
  }

  public static String withoutSecrets(String location) {
    return new Location(location).toString();
  }

  public static String name(String location) {
    return new Location(location).name();
  }

  public static Path toPath(String location, Settings settings) {
    return Storage.at(new Location(location), settings);
  }
}
