package org.ziggurat.app.queue;

import org.ziggurat.image.Location;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/**
 * The choices that carry over from one image to the next.
 *
 * @param folder where outputs go; empty for beside each input
 */
public record RememberedSettings(Settings settings, String folder) {
  public static final RememberedSettings DEFAULT = new RememberedSettings(Settings.DEFAULTS, "");

  /** Drops secrets, and what concerns only one image or one output. */
  public RememberedSettings {
    folder = new Location(folder).toString();
    settings =
        withoutOverwriteOrResume(settings).only(option -> option.group() != Option.Group.SOURCE);
  }

  /**
   * Removes {@code --overwrite} and {@code --resume}, so that they never carry over to another job.
   */
  public static Settings withoutOverwriteOrResume(Settings settings) {
    return settings.without(Options.OVERWRITE).without(Options.RESUME);
  }
}
