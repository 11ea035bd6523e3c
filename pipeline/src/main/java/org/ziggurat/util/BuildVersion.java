package org.ziggurat.util;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Ziggurat's version, which the build writes into {@code version.txt}. */
public final class BuildVersion {
  public static final String CURRENT = load();

  private BuildVersion() {}

  private static String load() {
    try (InputStream stamp =
        requireNonNull(BuildVersion.class.getResourceAsStream("version.txt"))) {
      return new String(stamp.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
