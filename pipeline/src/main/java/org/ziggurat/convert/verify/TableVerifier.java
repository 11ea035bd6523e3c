package org.ziggurat.convert.verify;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.ziggurat.convert.input.Storage;
import org.ziggurat.convert.input.TableInput;
import org.ziggurat.convert.output.TableReceipt;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Location;
import org.ziggurat.progress.JobControl;
import org.ziggurat.settings.Settings;
import org.ziggurat.table.AnnData;

/** Proves a table whole: by its values if there is a source, and otherwise by its receipt. */
public final class TableVerifier {
  private TableVerifier() {}

  public static void againstSource(
      AnnData source,
      Object sourceName,
      Location output,
      Settings settings,
      LongConsumer progress) {
    try (AnnData stored = TableInput.open(output, settings).table()) {
      Optional<String> difference = new TableComparison(progress).difference(source, stored);
      if (difference.isPresent()) {
        throw ZigguratException.damagedOutput(
            output, "its " + difference.get() + " differs from that of " + sourceName);
      }
    }
  }

  public static void againstReceipt(Location output, JobControl control) {
    Path path = Storage.at(output, Settings.DEFAULTS).onDisk();
    try {
      TableReceipt receipt =
          TableReceipt.at(path)
              .orElseThrow(
                  () ->
                      new ZigguratException(
                          output + " has no receipt of Ziggurat's; give its source too."));
      if (!receipt.matches(path, control)) {
        throw ZigguratException.damagedOutput(output, "it has changed since it was written");
      }
    } catch (IOException e) {
      throw ZigguratException.unreadable(output, e);
    }
  }
}
