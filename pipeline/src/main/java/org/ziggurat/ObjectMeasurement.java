package org.ziggurat;

import java.util.List;
import org.ziggurat.convert.MeasureRunner;
import org.ziggurat.convert.input.Inputs;
import org.ziggurat.convert.input.SourceWatch;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Location;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.table.AnnData;

/**
 * Measures the objects of an input's masks into one table, without converting the input. One thread
 * does the work, and any other may watch or cancel it.
 */
public final class ObjectMeasurement implements AutoCloseable {
  private final JobControl control = new JobControl();
  private final MeasureRunner runner;

  private ObjectMeasurement(String name, SourceWatch source, Settings settings) {
    runner = new MeasureRunner(name, source, settings, control);
  }

  /**
   * Opens the input and plans. The masks are those of {@link Options#LABELS}, or else all that the
   * input has.
   *
   * @throws SettingsException if there is no mask that fits its image
   * @throws ZigguratException if the input cannot be opened, or the memory budget is too small
   */
  public static ObjectMeasurement prepare(String input, Settings settings) {
    Location location = new Location(input);
    SourceWatch source = Inputs.watch(location, settings);
    try {
      return new ObjectMeasurement(location.name(), source, settings);
    } catch (RuntimeException e) {
      source.dataset().close();
      throw e;
    }
  }

  /** For images that are already open and edited. Closing the measurement closes them. */
  public static ObjectMeasurement prepare(Dataset dataset, Settings settings) {
    String name = dataset.series().getFirst().image().info().name();
    return new ObjectMeasurement(name, SourceWatch.of(dataset), settings);
  }

  /** Sentences on what was guessed of the input, and on what the user may not expect. */
  public List<String> notes() {
    return runner.notes();
  }

  /**
   * Measures, unless that has been done. The table is valid until this measurement is closed.
   *
   * @throws CancelledException after {@link #cancel}
   * @throws ZigguratException if the input is damaged or changes, or a label is negative
   */
  public AnnData table() {
    return runner.table();
  }

  /**
   * Writes the {@link #table} as the output's ending says: {@code .h5ad}, {@code .zarr} or {@code
   * .csv}. An output that may not be written is refused before any voxel is read.
   *
   * @param settings for the output, such as {@link Options#OVERWRITE}
   * @return the number of objects
   */
  public long write(String output, Settings settings) {
    return runner.write(new Location(output), settings);
  }

  public Progress progress() {
    return runner.progress();
  }

  /** Makes the work stop as soon as each thread has finished the chunk in hand. */
  public void cancel() {
    control.cancel();
  }

  /** Frees the table, and closes the input. */
  @Override
  public void close() {
    runner.close();
  }
}
