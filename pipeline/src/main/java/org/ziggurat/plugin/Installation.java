package org.ziggurat.plugin;

import java.nio.file.Path;
import java.util.List;

/**
 * A copy of a plug-in on this machine.
 *
 * @param version as its jar states it, or "unknown"
 * @param location the jar or the folder that was found
 * @param jars its class path
 */
public record Installation(
    Plugin plugin, String version, Origin origin, Path location, List<Path> jars) {

  public Installation {
    jars = List.copyOf(jars);
  }

  /** The kinds of place that are searched, in order. Each prints as a phrase: "in Fiji". */
  public enum Origin {
    ENVIRONMENT("from ZIGGURAT_PLUGINS"),
    CHOSEN("chosen by you"),
    BUNDLED("beside Ziggurat"),
    DATA_FOLDER("in your data folder"),
    FIJI("in Fiji"),
    QUPATH("in QuPath");

    private final String phrase;

    Origin(String phrase) {
      this.phrase = phrase;
    }

    @Override
    public String toString() {
      return phrase;
    }
  }
}
