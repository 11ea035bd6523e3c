package org.ziggurat;

import java.nio.file.Path;
import org.ziggurat.convert.JobRequest;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Settings;

/**
 * One conversion to be done. The window and the command line both build this value.
 *
 * @param input the path or URL of a file or folder, or {@link Ziggurat#SAMPLE}
 * @param output the path, or the {@code s3://} URL, to write
 */
public record Job(String input, String output, Settings settings) {
  public static Job of(Path input, Path output) {
    return new Job(input.toString(), output.toString(), Settings.DEFAULTS);
  }

  public <T> Job with(Option<T> option, T value) {
    return new Job(input, output, settings.with(option, value));
  }

  /** This job as it may be shown, logged or saved: a URL loses its user, password and query. */
  public Job withoutSecrets() {
    return new Job(new Location(input).toString(), new Location(output).toString(), settings);
  }

  JobRequest request() {
    return new JobRequest(new Location(input), new Location(output), settings);
  }

  @Override
  public String toString() {
    return (new Location(input) + " -> " + new Location(output) + " " + settings).strip();
  }
}
