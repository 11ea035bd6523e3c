package org.ziggurat;

import java.util.List;
import java.util.Optional;
import org.ziggurat.convert.TableJob;
import org.ziggurat.convert.input.TableInput;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Location;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Compression;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.TableContainer;

/**
 * A job that turns a stored table into another container, in bounded memory. One thread runs it,
 * and any other may watch or cancel it.
 */
public final class TableConversion implements AutoCloseable {
  private final AnnData table;
  private final TableJob job;
  private final JobControl control = new JobControl();

  private TableConversion(TableInput input, Job asked, TableContainer container) {
    table = input.table();
    job =
        new TableJob(
            table,
            Optional.of(input),
            new Location(asked.output()),
            container,
            asked.settings(),
            control);
  }

  /**
   * Opens the input and all its elements. It reads no values and writes nothing.
   *
   * @throws SettingsException if a setting does not apply to tables, or to the container
   * @throws ZigguratException if the input is no table, or holds what cannot be read
   */
  public static TableConversion prepare(Job job, TableContainer container) {
    TableInput input = TableInput.open(new Location(job.input()), job.settings());
    try {
      return new TableConversion(input, job, container);
    } catch (RuntimeException e) {
      input.table().close();
      throw e;
    }
  }

  /** The input, which is open until this conversion is closed. */
  public AnnData table() {
    return table;
  }

  public Compression compression() {
    return job.compression();
  }

  /** Sentences on what the output will not keep as it is. */
  public List<String> notes() {
    return job.notes();
  }

  /**
   * Converts, once, and returns the final counters. If the writing fails, nothing is left of it,
   * and any earlier output is untouched.
   *
   * @throws CancelledException after {@link #cancel}
   * @throws ZigguratException if the input is damaged, or the output cannot or may not be written
   */
  public Progress run() {
    return job.run();
  }

  /** The counters now. A table has no levels, and its memory is not counted. */
  public Progress progress() {
    return job.progress();
  }

  /** Makes {@link #run} stop as soon as each thread has finished the chunk in hand. */
  public void cancel() {
    control.cancel();
  }

  @Override
  public void close() {
    table.close();
  }
}
