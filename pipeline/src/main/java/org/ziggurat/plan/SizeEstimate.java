package org.ziggurat.plan;

import java.util.Optional;
import org.ziggurat.settings.Settings;

/**
 * How large an output is likely to be, beside its source.
 *
 * @param sourceBytes the size of the source's files; of a folder, that of its full resolution
 * @param growth present if the output would be several times larger than the source
 */
public record SizeEstimate(long outputBytes, long sourceBytes, Optional<Growth> growth) {

  /**
   * A warning that an output grows.
   *
   * @param warning a sentence with both sizes
   * @param choice what would keep it smaller; nothing if no format or codec is likely to
   */
  public record Growth(String warning, Optional<Choice> choice) {}

  /**
   * A compact way to convert a source.
   *
   * @param name as a user would look for it, such as "OME-TIFF"
   * @param effect what it does, as the rest of a sentence that starts with its name
   * @param settings those of the conversion, changed to it
   * @param arguments the change, as the command line spells it
   */
  public record Choice(String name, String effect, Settings settings, String arguments) {}
}
