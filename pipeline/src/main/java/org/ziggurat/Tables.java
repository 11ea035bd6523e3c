package org.ziggurat;

import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.convert.TableJob;
import org.ziggurat.convert.input.TableInput;
import org.ziggurat.convert.verify.TableVerifier;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Attachment;
import org.ziggurat.image.Location;
import org.ziggurat.progress.JobControl;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.TableContainer;

/** Opens, writes and checks AnnData tables. {@link TableConversion} adds live control. */
public final class Tables {
  private Tables() {}

  /**
   * Opens an H5AD file, or the folder or {@code s3://} URL of a table in Zarr. No value is read.
   *
   * @throws ZigguratException if it is missing, damaged or no table
   */
  public static AnnData open(String input) {
    return open(input, Settings.DEFAULTS);
  }

  /** The names of the folders in an image's group of tables, in order. */
  public static List<String> namesIn(Attachment group) {
    StoragePath folder = StoragePath.of(group.folder());
    try (Stream<String> names = folder.list()) {
      return names.filter(folder::isFolder).sorted().toList();
    }
  }

  /**
   * Opens one of those, also in an {@code .ozx}, whose dataset must stay open as long as the table.
   * Nothing if that folder holds no AnnData.
   */
  public static Optional<AnnData> open(Attachment group, String name) {
    return TableInput.find(StoragePath.of(group.folder()).folder(name)).map(TableInput::table);
  }

  /** As {@link #open(String)}, reaching a server as the settings say. */
  public static AnnData open(String input, Settings settings) {
    return TableInput.open(new Location(input), settings).table();
  }

  /**
   * How an input is stored, if it is a table.
   *
   * @throws ZigguratException if it is missing or damaged
   */
  public static Optional<TableContainer> containerOf(String input, Settings settings) {
    Optional<TableInput> found = TableInput.find(new Location(input), settings);
    found.ifPresent(each -> each.table().close());
    return found.map(TableInput::container);
  }

  /**
   * The container that an output's name asks for: H5AD for {@code .h5ad}, and Zarr v3 for {@code
   * .zarr}.
   *
   * @throws SettingsException for any other name
   */
  public static TableContainer containerFor(String output) {
    return TableJob.containerFor(new Location(output));
  }

  /**
   * The usual name for a table in the other container: {@code cells.zarr} for {@code
   * /data/cells.h5ad}, and the reverse. Nothing unless the input is named like H5AD, or is a
   * table's folder on a disk.
   */
  public static Optional<String> outputName(String input, Settings settings) {
    Location location = new Location(input);
    if (location.name().toLowerCase(Locale.ROOT).endsWith(TableContainer.H5AD.ending())) {
      return Optional.of(location.stem() + TableContainer.ZARR_V3.ending());
    }
    try {
      return location.localPath().filter(Files::isDirectory).isEmpty()
          ? Optional.empty()
          : containerOf(input, settings).map(_ -> location.stem() + TableContainer.H5AD.ending());
    } catch (ZigguratException _) {
      return Optional.empty();
    }
  }

  /** Writes a table in the container that the output's name asks for. */
  public static void write(AnnData table, String output) {
    write(table, output, containerFor(output), Settings.DEFAULTS);
  }

  /**
   * Writes a table to a disk or a share, reading its arrays a chunk at a time on several threads.
   *
   * @param settings may have {@link Options#COMPRESSION}, and the options of how work is done
   * @throws ZigguratException if it fails; whatever was at the output is then as it was
   */
  public static void write(
      AnnData table, String output, TableContainer container, Settings settings) {
    new TableJob(
            table, Optional.empty(), new Location(output), container, settings, new JobControl())
        .run();
  }

  /**
   * Compares every value of two stored tables, in any containers.
   *
   * @throws ZigguratException naming the first element that differs
   */
  public static void verify(String source, String output, Settings settings) {
    try (AnnData table = open(source, settings)) {
      TableVerifier.againstSource(
          table, new Location(source), new Location(output), settings, _ -> {});
    }
  }

  /**
   * Checks a table that {@link #write} or a {@link TableConversion} wrote against its receipt.
   *
   * @throws ZigguratException if any byte has changed, or anything has been added
   */
  public static void verify(String output) {
    TableVerifier.againstReceipt(new Location(output), new JobControl());
  }
}
