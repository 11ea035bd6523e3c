package org.ziggurat.app.data;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import org.ziggurat.plugin.Plugins;

/** Where the window keeps its settings, its queue and its log. */
public final class DataFolder {
  private DataFolder() {}

  /**
   * The folder that {@code ZIGGURAT_DATA} names, or else the one that holds the user's plug-ins.
   */
  public static Path ofUser() {
    String chosen = System.getenv("ZIGGURAT_DATA");
    if (chosen != null && !chosen.isBlank()) {
      return Path.of(chosen);
    }
    return requireNonNull(Plugins.onThisMachine().folder().getParent());
  }
}
