package org.ziggurat;

import java.nio.file.Path;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Settings;

/**
 * One conversion to be done. The window and the command line both build this value.
 *
 * @param input the path of a file or folder, or {@link Ziggurat#SAMPLE}
 * @param output the path to write
 */
public record Job(String input, String output, Settings settings) {
  public static Job of(Path input, Path output) {
    return new Job(input.toString(), output.toString(), Settings.DEFAULTS);
  }

  public <T> Job with(Option<T> option, T value) {
    return new Job(input, output, settings.with(option, value));
  }
}
