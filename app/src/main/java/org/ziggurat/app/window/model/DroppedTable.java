package org.ziggurat.app.window.model;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.jspecify.annotations.Nullable;
import org.ziggurat.Job;
import org.ziggurat.TableConversion;
import org.ziggurat.Tables;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.Problem;
import org.ziggurat.error.CancelledException;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.TableContainer;
import org.ziggurat.table.TableOutline;

/**
 * A table that was dropped in place of an image: what it holds, and turning it into the other
 * container.
 */
public final class DroppedTable {
  private static final int MOST_LISTED = 200;

  private final Messages messages;
  private final DesktopServices desktop;
  private final Background reader = new Background("table-outline", Platform::runLater);
  private final Background writer = new Background("table-conversion", Platform::runLater);
  private final BooleanProperty busy = new SimpleBooleanProperty();
  private final AtomicReference<@Nullable TableConversion> running = new AtomicReference<>();
  private volatile boolean isCancelled;

  /**
   * What the window says of a table.
   *
   * @param other the container that it can be turned into
   */
  public record Description(
      String headline, List<TableOutline.Entry> elements, TableContainer other) {}

  DroppedTable(Messages messages, DesktopServices desktop) {
    this.messages = messages;
    this.desktop = desktop;
  }

  /** Whether a table is being converted. */
  public ReadOnlyBooleanProperty busyProperty() {
    return busy;
  }

  public void describe(
      QueueItem item, Consumer<Description> onResult, Consumer<Problem> onFailure) {
    String input = item.entry().input().text();
    Settings access = item.settings().only(Options.access()::contains);
    reader.call(
        () -> {
          TableContainer container = Tables.containerOf(input, access).orElseThrow();
          try (AnnData table = Tables.open(input, access)) {
            return new Description(
                "AnnData in "
                    + container
                    + ", with "
                    + NumberText.count(table.rowCount(), "row")
                    + " and "
                    + NumberText.count(table.columnCount(), "column")
                    + ".",
                TableOutline.of(table).stream().limit(MOST_LISTED).toList(),
                container == TableContainer.H5AD ? TableContainer.ZARR_V3 : TableContainer.H5AD);
          }
        },
        onResult,
        failure -> onFailure.accept(Problem.of(item.title(), failure)));
  }

  /** Writes the table into a folder that the user chooses, where it replaces nothing. */
  public void convert(QueueItem item, TableContainer container) {
    Location input = item.entry().input();
    Settings access = item.settings().only(Options.access()::contains);
    desktop
        .chooseFolder("Save the table in")
        .ifPresent(
            folder -> {
              busy.set(true);
              isCancelled = false;
              writer.call(
                  () -> write(input, freeName(folder, input.stem(), container), container, access),
                  this::announce,
                  failure -> {
                    busy.set(false);
                    if (!(failure instanceof CancelledException)) {
                      messages.report(Problem.of(item.title(), failure));
                    }
                  });
            });
  }

  /** Checks a table that Ziggurat wrote against its receipt. */
  public void verify(QueueItem item) {
    String table = item.entry().input().text();
    check(item, "its receipt", () -> Tables.verify(table));
  }

  /** Asks for another copy of a table, and compares every value with that. */
  public void verifyAgainstSource(QueueItem item) {
    Location table = item.entry().input();
    Settings access = item.settings().only(Options.access()::contains);
    SourcePrompt.ask(
        table,
        "",
        messages,
        desktop,
        source ->
            check(item, source.name(), () -> Tables.verify(source.text(), table.text(), access)));
  }

  private void check(QueueItem item, String against, Runnable comparison) {
    messages.tell(Note.Tone.INFO, "Comparing " + item.title() + " with " + against + "…");
    String passed = "Verified: every value of " + item.title() + " matches " + against + ".";
    reader.call(
        () -> {
          comparison.run();
          return passed;
        },
        text -> messages.tell(Note.Tone.SUCCESS, text, Prompt.CLOSE),
        failure -> messages.report(Problem.of(item.title(), failure)));
  }

  /** Stops the conversion, of which nothing is left. */
  public void cancel() {
    isCancelled = true;
    Optional.ofNullable(running.get()).ifPresent(TableConversion::cancel);
  }

  /** Cancels, and completes once all files are closed. */
  CompletableFuture<Void> close() {
    cancel();
    return CompletableFuture.allOf(reader.drained(), writer.drained());
  }

  private static Path freeName(Path folder, String stem, TableContainer container) {
    Path output = folder.resolve(stem + container.ending());
    for (int copy = 2; Files.exists(output, LinkOption.NOFOLLOW_LINKS); copy++) {
      output = folder.resolve(stem + "-" + copy + container.ending());
    }
    return output;
  }

  private record Written(Path output, List<String> notes) {}

  private Written write(Location input, Path output, TableContainer container, Settings access) {
    Job job = new Job(input.text(), output.toString(), access);
    try (TableConversion conversion = TableConversion.prepare(job, container)) {
      running.set(conversion);
      if (isCancelled) {
        conversion.cancel();
      }
      conversion.run();
      return new Written(output, conversion.notes());
    } finally {
      running.set(null);
    }
  }

  private void announce(Written written) {
    busy.set(false);
    messages.tell(
        written.notes.isEmpty() ? Note.Tone.SUCCESS : Note.Tone.WARNING,
        (written.output.getFileName() + " is ready. " + String.join(" ", written.notes)).strip(),
        new Action("Show in folder", () -> desktop.reveal(written.output)));
  }
}
