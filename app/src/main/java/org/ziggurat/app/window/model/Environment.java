package org.ziggurat.app.window.model;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.ziggurat.app.data.DataFolder;
import org.ziggurat.plugin.Plugin;
import org.ziggurat.plugin.Plugins;
import org.ziggurat.plugin.Release;

/**
 * Everything outside the window that it depends on, besides the user's images.
 *
 * @param dataFolder holds the preferences, the queue and the log
 * @param releases where each plug-in is downloaded from
 */
public record Environment(
    Path dataFolder,
    DesktopServices desktop,
    Plugins plugins,
    Function<Plugin, Optional<Release>> releases) {
  public static Environment ofUser(DesktopServices desktop) {
    return new Environment(DataFolder.ofUser(), desktop, Plugins.onThisMachine(), Plugin::release);
  }
}
