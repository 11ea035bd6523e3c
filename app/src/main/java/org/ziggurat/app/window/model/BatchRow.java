package org.ziggurat.app.window.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Location;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Preset;
import org.ziggurat.settings.Settings;

/** One item as the table of the batch shows it, a cell for each column. */
public record BatchRow(Cell input, Cell size, Cell settings, Cell status, Cell time, Cell output) {
  /** Parts an entry's description into the input's format and its size. */
  static final String BEFORE_SIZE = " · ";

  private static final Cell BLANK = new Cell("", "", "");

  /**
   * The words of one cell.
   *
   * @param detail follows the text, fainter, as far as there is room
   * @param tooltip all of it, however long
   */
  public record Cell(String text, String detail, String tooltip) {}

  public static BatchRow of(QueueItem item) {
    QueueEntry entry = item.entry();
    String description = entry.description();
    int size = description.lastIndexOf(BEFORE_SIZE);
    boolean converts = !item.isTable();
    return new BatchRow(
        entry.input().isSample() ? new Cell(item.title(), "", "") : place(entry.input()),
        size < 0
            ? BLANK
            : new Cell(description.substring(size + BEFORE_SIZE.length()), "", description),
        converts ? settings(item.settings()) : BLANK,
        status(item),
        new Cell(time(item), "", ""),
        converts ? output(entry) : BLANK);
  }

  private static Cell place(Location location) {
    return new Cell(location.name(), location.parent().name(), location.toString());
  }

  private static Cell output(QueueEntry entry) {
    try {
      return place(entry.output());
    } catch (ZigguratException e) {
      return new Cell("–", "", String.valueOf(e.getMessage()));
    }
  }

  /** The preset or the format, and how many other settings there are. */
  private static Cell settings(Settings settings) {
    Option<?> named = settings.has(Options.FORMAT) ? Options.FORMAT : Options.PRESET;
    String title =
        settings
            .get(Options.FORMAT)
            .map(Object::toString)
            .or(() -> settings.get(Options.PRESET).map(Preset::title))
            .orElse(Presets.GENERAL.title());
    List<Fact> others = ReceiptSummary.settings(settings.without(named).toArguments());
    return new Cell(
        title,
        others.isEmpty() ? "" : "+" + others.size(),
        others.stream()
            .map(each -> "\n" + each.name() + ": " + each.value())
            .collect(Collectors.joining("", title, "")));
  }

  private static Cell status(QueueItem item) {
    Optional<VerificationTask> verification = item.verification();
    return switch (item.verdict().getValue()) {
      case PENDING -> {
        double fraction = verification.orElseThrow().fractionProperty().get();
        yield new Cell(
            fraction > 0 ? "Verifying · " + NumberText.percent(fraction) : "Verifying…", "", "");
      }
      case PASSED -> new Cell("Verified", "", verification.orElseThrow().summary());
      case FAILED -> explained("Failed to verify", verification.flatMap(VerificationTask::problem));
      case CANCELLED ->
          item.state() == State.DONE
              ? new Cell(item.settings().has(Options.VERIFY) ? "Verified" : "Done", "", "")
              : explained(JobSummary.status(item), item.entry().problem());
    };
  }

  private static Cell explained(String text, Optional<Problem> problem) {
    return new Cell(text, "", problem.map(Problem::sentence).orElse(""));
  }

  private static String time(QueueItem item) {
    Progress progress = item.progressProperty().get();
    if (item.state() == State.RUNNING && progress != null) {
      return JobSummary.timeLeft(progress);
    }
    return item.entry().seconds().stream().mapToObj(NumberText::duration).findFirst().orElse("");
  }
}
