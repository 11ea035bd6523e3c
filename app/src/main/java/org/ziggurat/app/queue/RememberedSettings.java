package org.ziggurat.app.queue;

import org.ziggurat.Locations;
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
    folder = Locations.withoutSecrets(folder);
    settings = withoutConsent(settings).only(option -> option.group() != Option.Group.SOURCE);
  }

  /** Leave to touch an existing output is given for one run of one job, and is never passed on. */
  public static Settings withoutConsent(Settings settings) {
    return settings.without(Options.OVERWRITE).without(Options.RESUME);
  }
}
