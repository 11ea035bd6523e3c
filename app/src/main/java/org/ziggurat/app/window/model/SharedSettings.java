package org.ziggurat.app.window.model;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.application.Platform;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/**
 * Passes the settings on screen to other items. The output's settings and its folder suit any
 * image. The source's are passed only when the user asks, and only where {@link SourceFit} allows.
 */
final class SharedSettings {
  private static final int MOST_NAMED = 4;

  private final Selection selection;
  private final Messages messages;
  private final Background disk = new Background("settings", Platform::runLater);
  private Subscription following = Subscription.EMPTY;

  /** From now on, a change to the item in view is made to all that are selected with it. */
  SharedSettings(Selection selection, Messages messages) {
    this.selection = selection;
    this.messages = messages;
    selection.currentProperty().subscribe(this::follow);
  }

  private void follow(@Nullable QueueItem item) {
    following.unsubscribe();
    if (item != null) {
      following = item.onChange(() -> edited(item), QueueEntry::remembered);
    }
  }

  private void edited(QueueItem from) {
    if (from.isReady()) {
      selection.ready().forEach(item -> item.isSetUp = true);
      passOutput(from, selection.ready());
    }
  }

  /**
   * Gives items the output's settings on screen, and then goes on. It asks first if that would undo
   * what the user chose for some of them.
   */
  void adopt(List<QueueItem> items, Runnable then) {
    QueueItem from = selection.current().filter(QueueItem::isReady).orElse(null);
    if (from == null) {
      then.run();
      return;
    }
    List<QueueItem> own =
        items.stream().filter(item -> item.isSetUp && differs(from, item)).toList();
    Consumer<List<QueueItem>> proceed =
        takers -> {
          passOutput(from, takers);
          then.run();
        };
    if (own.isEmpty()) {
      proceed.accept(items);
      return;
    }
    List<QueueItem> rest = items.stream().filter(Predicate.not(Set.copyOf(own)::contains)).toList();
    messages.ask(
        Prompt.asking(
            "Use the settings on screen for all?",
            "You set up another output or folder for " + names(own) + ".",
            Prompt.CANCEL,
            new Action("Keep their own", () -> proceed.accept(rest)),
            new Action("Use for all", () -> proceed.accept(items))));
  }

  private static boolean differs(QueueItem from, QueueItem to) {
    return !passed(from, to).equals(to.settings())
        || !from.entry().remembered().folder().equals(to.entry().remembered().folder());
  }

  private static void passOutput(QueueItem from, List<QueueItem> items) {
    for (QueueItem to : items) {
      if (to.isReady() && differs(from, to)) {
        to.entry().setSettings(passed(from, to));
        to.entry().setFolder(from.entry().folder());
      }
    }
  }

  /** An item keeps what names its image, what reaches its input, and its leave to overwrite. */
  private static Settings passed(QueueItem from, QueueItem to) {
    boolean isInBucket = to.entry().input().text().startsWith("s3://");
    Predicate<Option<?>> own =
        option ->
            option.group() == Option.Group.SOURCE
                || Set.of(Options.ELEMENT, Options.OVERWRITE, Options.RESUME).contains(option)
                || (isInBucket && Options.access().contains(option));
    return to.settings().only(own).withAll(from.settings().only(own.negate()));
  }

  /** Gives the settings in view to {@link Selection#others}, asking about those of the source. */
  void applyToOthers(QueueItem from) {
    List<QueueItem> others = selection.others();
    Settings ofSource = SourceFit.passable(from.settings());
    Runnable outputOnly = () -> apply(from, others, Settings.DEFAULTS, List.of());
    if (ofSource.equals(Settings.DEFAULTS)) {
      outputOnly.run();
      return;
    }
    messages.ask(
        Prompt.asking(
            "Apply the source's settings too?",
            ReceiptSummary.settings(ofSource.toArguments()).stream()
                .map(each -> each.name() + ": " + each.value())
                .collect(
                    Collectors.joining(
                        "\n",
                        "These were set for "
                            + from.title()
                            + ", and go only to images that they fit:\n\n",
                        "")),
            Prompt.CANCEL,
            new Action("Apply these too", () -> applyWhereTheyFit(from, others, ofSource)),
            new Action("Output only", outputOnly)));
  }

  private void applyWhereTheyFit(QueueItem from, List<QueueItem> others, Settings ofSource) {
    SourceFit.Input model = SourceFit.Input.of(from);
    Map<QueueItem, SourceFit.Input> inputs = new LinkedHashMap<>();
    others.forEach(item -> inputs.put(item, SourceFit.Input.of(item)));
    disk.call(
        () -> {
          SourceFit fit = new SourceFit(model);
          return others.stream()
              .filter(item -> !fit.suits(requireNonNull(inputs.get(item))))
              .toList();
        },
        misfits -> apply(from, others, ofSource, misfits),
        failure -> messages.report(Problem.of(from.title(), failure)));
  }

  private void apply(
      QueueItem from, List<QueueItem> others, Settings ofSource, List<QueueItem> misfits) {
    passOutput(from, others);
    for (QueueItem item : others) {
      if (item.isReady() && !misfits.contains(item)) {
        item.entry().setSettings(SourceFit.merged(item.settings(), ofSource));
      }
    }
    String applied = "Applied to " + NumberText.count(others.size(), "other image") + ".";
    if (misfits.isEmpty()) {
      messages.tell(Note.Tone.SUCCESS, applied);
    } else {
      messages.tell(
          Note.Tone.WARNING,
          applied
              + " The source's settings do not fit "
              + names(misfits)
              + ", which got only the output's.",
          Prompt.CLOSE);
    }
  }

  private static String names(List<QueueItem> items) {
    return items.stream().limit(MOST_NAMED).map(QueueItem::title).collect(Collectors.joining(", "))
        + (items.size() > MOST_NAMED ? " and " + (items.size() - MOST_NAMED) + " more" : "");
  }
}
