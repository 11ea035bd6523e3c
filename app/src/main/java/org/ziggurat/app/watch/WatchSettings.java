package org.ziggurat.app.watch;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.ziggurat.InputSearch;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.settings.Settings;

/**
 * What to watch, and what to make of it.
 *
 * @param conversion the options of every job
 * @param settle how long an input must stay unchanged before it counts as complete
 */
public record WatchSettings(Path folder, Path output, Settings conversion, Duration settle) {
  public static final Duration USUAL_SETTLE = Duration.ofMinutes(1);

  private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(50);
  private static final Duration LONGEST_INTERVAL = Duration.ofSeconds(10);

  /** About a hundred times what looking at one file costs, so that watching takes 1% of a core. */
  private static final Duration INTERVAL_PER_FILE = Duration.ofNanos(600_000);

  /**
   * A settling time, from a number of seconds.
   *
   * @throws SettingsException if it is none, or more than a month
   */
  public static Duration parseSettle(String text) {
    double seconds = text.strip().matches("\\d*\\.?\\d+") ? Double.parseDouble(text) : 0;
    if (seconds < 0.1 || seconds > 31 * 24 * 3600) {
      throw new SettingsException(
          "'" + text + "' is no time to settle; give the seconds, from 0.1 up to a month's.");
    }
    return Duration.ofMillis(Math.round(seconds * 1000));
  }

  /** What {@link #parseSettle} reads as a time. */
  public static String spellSettle(Duration settle) {
    return BigDecimal.valueOf(settle.toMillis(), 3).stripTrailingZeros().toPlainString();
  }

  /**
   * The same with real paths, once the output folder exists.
   *
   * @throws ZigguratException if the folders cannot be used so
   */
  WatchSettings resolved() {
    Ziggurat.outputName("image", conversion); // Refuses options that contradict each other.
    if (!Files.isDirectory(folder)) {
      throw new ZigguratException(
          folder + " is not a folder that can be watched; check its path, or connect its share.");
    }
    try {
      Path realFolder = folder.toRealPath();
      if (Files.exists(output) && output.toRealPath().equals(realFolder)) {
        throw new SettingsException(
            "The outputs cannot lie among the inputs in "
                + folder
                + "; choose another folder for them, which may be inside it.");
      }
      if (Files.isDirectory(output)
          && !Files.exists(output.resolve(WatchState.FOLDER))
          && InputSearch.isWholeFolder(output, conversion)) {
        throw new SettingsException(output + " is an image; name a folder for the outputs.");
      }
      Path realOutput =
          (Files.isDirectory(output) ? output : Files.createDirectories(output)).toRealPath();
      return new WatchSettings(realFolder, realOutput, conversion, settle);
    } catch (IOException e) {
      throw ZigguratException.unwritable(output, e);
    }
  }

  /** The time between two looks at so many files and folders. */
  Duration interval(long entries) {
    Duration usual = Collections.min(List.of(settle.dividedBy(2), LONGEST_INTERVAL));
    return Collections.max(
        List.of(usual, SHORTEST_INTERVAL, INTERVAL_PER_FILE.multipliedBy(entries)));
  }
}
