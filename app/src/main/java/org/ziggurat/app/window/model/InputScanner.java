package org.ziggurat.app.window.model;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import org.ziggurat.OutputReceipt;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.queue.RememberedSettings;
import org.ziggurat.error.UnknownFormatException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Location;
import org.ziggurat.settings.ByteSize;
import org.ziggurat.settings.Settings;

/**
 * Adds what the user drops to the queue. Everything is listed at once, and then opened in the
 * background: a folder that is not itself an image is replaced by the images in it, and the files
 * of one multi-file image become one entry.
 */
public final class InputScanner {
  private static final int DEEPEST_FOLDER = 8;

  private final QueueModel queue;
  private final Supplier<RememberedSettings> remembered;
  private final Background background = new Background("scanner", Platform::runLater);
  private final IntegerProperty pending = new SimpleIntegerProperty();

  private sealed interface ScanResult {}

  private record Opened(String description, Set<Location> members, List<OutputReceipt> receipts)
      implements ScanResult {}

  private record Folder(List<String> entries) implements ScanResult {}

  /** Not an image at all, as opposed to an image that cannot be read. */
  private record NotAnImage(Problem problem) implements ScanResult {}

  private record Unreadable(Problem problem) implements ScanResult {}

  InputScanner(QueueModel queue, Supplier<RememberedSettings> remembered) {
    this.queue = queue;
    this.remembered = remembered;
  }

  /** How many entries have yet to be looked at. */
  public ReadOnlyIntegerProperty pendingProperty() {
    return pending;
  }

  /**
   * Returns an entry for each input: a new one, or the one that was already there and unfinished.
   */
  List<QueueItem> add(List<String> inputs) {
    return add(inputs, queue.items().size(), 0);
  }

  /** Replaces a folder's entry with entries for what is in it. */
  void split(QueueItem folder) {
    pending.set(pending.get() + 1);
    background.call(() -> list(folder), result -> apply(folder, result, List.of(), 0));
  }

  /** Scans again the entries that are ready, as after a restart or a new plug-in. */
  void reinspect() {
    queue.inState(State.READY).forEach(item -> inspect(new ArrayDeque<>(List.of(item)), 0));
  }

  private List<QueueItem> add(List<String> inputs, int index, int depth) {
    Map<Location, QueueEntry> known = new HashMap<>();
    queue.jobs().entries().stream()
        .filter(entry -> entry.state() != State.DONE)
        .forEach(entry -> known.put(entry.input(), entry));
    List<QueueEntry> added = new ArrayList<>();
    List<QueueEntry> all = new ArrayList<>();
    for (String input : inputs) {
      all.add(
          known.computeIfAbsent(
              new Location(input).absolute(),
              location -> {
                added.add(new QueueEntry(location, remembered.get()));
                return added.getLast();
              }));
    }
    queue.jobs().insert(index, added);
    inspect(new ArrayDeque<>(added.stream().map(queue::itemOf).toList()), depth);
    return all.stream().map(queue::itemOf).toList();
  }

  /**
   * One at a time, so that the other files of a multi-file image are removed before being opened.
   */
  private void inspect(Deque<QueueItem> batch, int depth) {
    QueueItem item = batch.poll();
    if (item != null) {
      int count = batch.size() + 1;
      Settings settings = item.settings();
      pending.set(pending.get() + count);
      background.call(
          () -> Map.entry(examine(item, settings, depth), isLooseFolder(item.entry().input())),
          found -> {
            item.looseFolderProperty().set(found.getValue());
            pending.set(pending.get() + 1);
            apply(item, found.getKey(), batch, depth);
            inspect(batch, depth);
            pending.set(pending.get() - count);
          });
    }
  }

  private void apply(QueueItem item, ScanResult result, Collection<QueueItem> rest, int depth) {
    boolean ready = item.isReady() && queue.items().contains(item);
    switch (result) {
      case Opened(String description, Set<Location> members, List<OutputReceipt> receipts) -> {
        item.receiptsProperty().set(receipts);
        item.entry().setDescription(description);
        List<QueueItem> same =
            rest.stream().filter(o -> o.isReady() && members.contains(o.entry().input())).toList();
        if (!same.isEmpty()) {
          rest.removeAll(Set.copyOf(same));
          queue.remove(same);
        }
        if (ready) {
          item.entry().setProblem(null);
        }
      }
      case Folder(List<String> entries) when ready -> {
        add(entries, queue.items().indexOf(item) + 1, depth + 1);
        queue.remove(List.of(item));
      }
      case NotAnImage _ when ready && depth > 0 -> queue.remove(List.of(item));
      case NotAnImage(Problem problem) when ready -> item.entry().setProblem(problem);
      case Unreadable(Problem problem) when ready -> item.entry().setProblem(problem);
      default -> {}
    }
    pending.set(pending.get() - 1);
  }

  private static ScanResult examine(QueueItem item, Settings settings, int depth) {
    Location input = item.entry().input();
    if (hasInvalidName(input)) {
      return refusal(item, " has a name that is not valid UTF-8; rename it.");
    }
    try (Dataset dataset = Ziggurat.open(input.text(), settings)) {
      long bytes = dataset.series().stream().mapToLong(each -> each.image().info().bytes()).sum();
      return new Opened(
          dataset.format() + BatchRow.BEFORE_SIZE + ByteSize.describe(bytes),
          dataset.files().stream()
              .map(file -> new Location(file.toString()).absolute())
              .collect(Collectors.toSet()),
          receipts(input, settings));
    } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
      Problem problem = Problem.of(item.title(), e);
      if (!(e instanceof UnknownFormatException) && problem.missing().isEmpty()) {
        return new Unreadable(problem);
      }
      if (input.localPath().filter(Files::isDirectory).isPresent()) {
        return depth < DEEPEST_FOLDER
            ? list(item)
            : refusal(item, " lies too deep to be searched for images; add it by itself.");
      }
      return problem.missing().isEmpty() ? new NotAnImage(problem) : new Unreadable(problem);
    }
  }

  /** A damaged receipt does not keep an image from being viewed or converted. */
  private static List<OutputReceipt> receipts(Location input, Settings settings) {
    try {
      return OutputReceipt.allIn(input.text(), settings);
    } catch (ZigguratException e) {
      AppLog.failure("The receipt of " + input + " cannot be read.", e);
      return List.of();
    }
  }

  /** Bytes that do not decode become U+FFFD in a path's text, which then names no file. */
  private static boolean hasInvalidName(Location input) {
    return input.text().indexOf('\uFFFD') >= 0
        && !input.isUrl()
        && !new File(input.text()).exists();
  }

  private static ScanResult refusal(QueueItem item, String predicate) {
    return new Unreadable(
        Problem.of(item.title(), new ZigguratException(item.entry().input() + predicate)));
  }

  /** Whether this is a folder and not a Zarr or N5 store, whose files are parts of one image. */
  private static boolean isLooseFolder(Location input) {
    File folder = new File(input.text());
    return folder.isDirectory()
        && Stream.of("zarr.json", ".zgroup", ".zarray", "attributes.json")
            .noneMatch(name -> new File(folder, name).exists());
  }

  /** Leaves out hidden files. What cannot be read is listed, so that it shows its problem. */
  private static ScanResult list(QueueItem item) {
    Path folder = item.entry().input().localPath().orElseThrow();
    try (Stream<Path> entries = Files.list(folder)) {
      List<String> found =
          entries
              .filter(entry -> !entry.getFileName().toString().startsWith("."))
              .filter(
                  e ->
                      Files.isDirectory(e)
                          ? !isRedundantLink(e)
                          : Files.isRegularFile(e) || !Files.exists(e))
              .map(Path::toString)
              .sorted()
              .toList();
      return found.isEmpty()
          ? new NotAnImage(
              Problem.of(item.title(), new ZigguratException(folder + " is an empty folder.")))
          : new Folder(found);
    } catch (IOException e) {
      return new Unreadable(Problem.of(item.title(), ZigguratException.unreadable(folder, e)));
    }
  }

  /** Whether this is a link to a folder that is listed anyway: one beside it, or one above it. */
  private static boolean isRedundantLink(Path entry) {
    if (!Files.isSymbolicLink(entry)) {
      return false;
    }
    try {
      Path target = entry.toRealPath();
      for (Path above = entry.getParent(); above != null; above = above.getParent()) {
        if (above.toRealPath().startsWith(target)) {
          return true;
        }
      }
      return entry.resolveSibling(".").toRealPath().equals(target.getParent())
          && !String.valueOf(target.getFileName()).startsWith(".");
    } catch (IOException _) {
      return false;
    }
  }
}
