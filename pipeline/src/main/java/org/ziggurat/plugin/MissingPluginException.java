package org.ziggurat.plugin;

import org.ziggurat.error.ZigguratException;

/** The work needs a plug-in that is not on this machine. Once it is, the same call succeeds. */
public final class MissingPluginException extends ZigguratException {
  private static final long serialVersionUID = 1L;

  private final Plugin plugin;

  /** {@code need} is a clause that the plug-in's name can follow: "a.oir needs". */
  public MissingPluginException(Plugin plugin, String need) {
    super(
        need
            + " the "
            + plugin.title()
            + " plug-in, which is not installed; "
            + (plugin.release().isPresent()
                ? "run 'ziggurat plugins' to add it."
                : "install Fiji, or set ZIGGURAT_PLUGINS to a folder of its jars."));
    this.plugin = plugin;
  }

  public Plugin plugin() {
    return plugin;
  }
}
