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
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import org.ziggurat.Locations;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.JobQueue;
import org.ziggurat.app.queue.RememberedSettings;
import org.ziggurat.app.window.model.QueueItem.State;
import org.ziggurat.error.UnknownFormatException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.ByteSize;
import org.ziggurat.settings.Settings;

/**
 * Takes in what the user drops. Everything is listed at once and then looked at in the background:
 * a folder that is not itself an image gives way to the images in it, and the files of one
 * multi-file image become one entry.
 */
public final class InputScanner {
  private static final int DEEPEST_FOLDER = 8;

  private final JobQueue queue;
  private final Supplier<RememberedSettings> recipe;
  private final Background inspector = new Background("intake");
  private final IntegerProperty pending = new SimpleIntegerProperty();

  private sealed interface Finding {}

  private record Opened(String description, Set<String> members) implements Finding {}

  private record Folder(List<String> entries) implements Finding {}

  /** Not an image at all, as opposed to an image that cannot be read. */
  private record Foreign(Problem problem) implements Finding {}

  private record Unreadable(Problem problem) implements Finding {}

  public InputScanner(JobQueue queue, Supplier<RememberedSettings> recipe) {
    this.queue = queue;
    this.recipe = recipe;
  }

  /** How many entries have yet to be looked at. */
  public ReadOnlyIntegerProperty pendingProperty() {
    return pending;
  }

  /**
   * Returns an entry for each input: a new one, or the one that was already there and unfinished.
   */
  public List<QueueItem> add(List<String> inputs) {
    return add(inputs, queue.items().size(), 0);
  }

  /** Replaces a folder's entry with entries for what is in it. */
  public void split(QueueItem folder) {
    pending.set(pending.get() + 1);
    inspector.call(() -> list(folder), finding -> apply(folder, finding, List.of(), 0));
  }

  /** Looks again at the entries that are ready, as after a restart or a new plug-in. */
  public void reinspect() {
    queue.inState(State.READY).forEach(item -> inspect(new ArrayDeque<>(List.of(item)), 0));
  }

  private List<QueueItem> add(List<String> inputs, int index, int depth) {
    Map<String, QueueItem> known = new HashMap<>();
    queue.items().stream()
        .filter(item -> item.state() != State.DONE)
        .forEach(item -> known.put(item.input(), item));
    List<QueueItem> added = new ArrayList<>();
    List<QueueItem> all = new ArrayList<>();
    for (String input : inputs) {
      all.add(
          known.computeIfAbsent(
              absolute(input),
              path -> {
                added.add(new QueueItem(path, recipe.get()));
                return added.getLast();
              }));
    }
    queue.insert(index, added);
    inspect(new ArrayDeque<>(added), depth);
    return all;
  }

  /** One at a time, so that the other files of a set are gone before their turn. */
  private void inspect(Deque<QueueItem> batch, int depth) {
    QueueItem item = batch.poll();
    if (item != null) {
      int count = batch.size() + 1;
      Settings settings = item.settings();
      pending.set(pending.get() + count);
      inspector.call(
          () -> Map.entry(examine(item, settings, depth), isLooseFolder(item.input())),
          found -> {
            item.setLooseFolder(found.getValue());
            pending.set(pending.get() + 1);
            apply(item, found.getKey(), batch, depth);
            inspect(batch, depth);
            pending.set(pending.get() - count);
          });
    }
  }

  private void apply(QueueItem item, Finding finding, Collection<QueueItem> rest, int depth) {
    boolean ready = item.state() == State.READY && queue.items().contains(item);
    switch (finding) {
      case Opened(String description, Set<String> members) -> {
        item.descriptionProperty().set(description);
        List<QueueItem> same =
            rest.stream()
                .filter(o -> o.state() == State.READY && members.contains(o.input()))
                .toList();
        if (!same.isEmpty()) {
          rest.removeAll(Set.copyOf(same));
          queue.remove(same);
        }
        if (ready) {
          item.problemProperty().set(null);
        }
      }
      case Folder(List<String> entries) when ready -> {
        add(entries, queue.items().indexOf(item) + 1, depth + 1);
        queue.remove(List.of(item));
      }
      case Foreign _ when ready && depth > 0 -> queue.remove(List.of(item));
      case Foreign(Problem problem) when ready -> item.problemProperty().set(problem);
      case Unreadable(Problem problem) when ready -> item.problemProperty().set(problem);
      default -> {}
    }
    pending.set(pending.get() - 1);
  }

  private static Finding examine(QueueItem item, Settings settings, int depth) {
    if (hasInvalidName(item.input())) {
      return refusal(item, " has a name that is not valid UTF-8; rename it.");
    }
    try (Dataset dataset = Ziggurat.open(item.input(), settings)) {
      long bytes = dataset.series().stream().mapToLong(each -> each.image().info().bytes()).sum();
      return new Opened(
          dataset.format() + " · " + ByteSize.describe(bytes),
          dataset.files().stream()
              .map(file -> absolute(file.toString()))
              .collect(Collectors.toSet()));
    } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
      Problem problem = Problem.of(item.title(), e);
      if (!(e instanceof UnknownFormatException) && problem.missing().isEmpty()) {
        return new Unreadable(problem);
      }
      if (Files.isDirectory(Path.of(item.input()))) {
        return depth < DEEPEST_FOLDER
            ? list(item)
            : refusal(item, " lies too deep to be searched for images; add it by itself.");
      }
      return problem.missing().isEmpty() ? new Foreign(problem) : new Unreadable(problem);
    }
  }

  /** Bytes that do not decode become U+FFFD in a path's text, which then leads nowhere. */
  private static boolean hasInvalidName(String input) {
    return input.indexOf('\uFFFD') >= 0 && !Locations.isUrl(input) && !new File(input).exists();
  }

  private static Finding refusal(QueueItem item, String predicate) {
    return new Unreadable(
        Problem.of(item.title(), new ZigguratException(item.input() + predicate)));
  }

  /** A store's files are parts of one image, and a store says what it is in one of these. */
  private static boolean isLooseFolder(String input) {
    if (Locations.isUrl(input)) {
      return false;
    }
    Path path = Path.of(input);
    return Files.isDirectory(path)
        && Stream.of("zarr.json", ".zgroup", ".zarray", "attributes.json")
            .noneMatch(name -> Files.exists(path.resolve(name)));
  }

  /** Leaves out hidden files. What cannot be looked at is listed, so that it shows its problem. */
  private static Finding list(QueueItem item) {
    Path folder = Path.of(item.input());
    try (Stream<Path> entries = Files.list(folder)) {
      List<String> found =
          entries
              .filter(entry -> !entry.getFileName().toString().startsWith("."))
              .filter(
                  e ->
                      Files.isDirectory(e)
                          ? !isSecondWay(e)
                          : Files.isRegularFile(e) || !Files.exists(e))
              .map(Path::toString)
              .sorted()
              .toList();
      return found.isEmpty()
          ? new Foreign(
              Problem.of(item.title(), new ZigguratException(folder + " is an empty folder.")))
          : new Folder(found);
    } catch (IOException e) {
      return new Unreadable(Problem.of(item.title(), ZigguratException.unreadable(folder, e)));
    }
  }

  /** Whether this is a link to a folder beside it, or to one that leads back to it. */
  private static boolean isSecondWay(Path entry) {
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

  private static String absolute(String input) {
    return input.equals(Ziggurat.SAMPLE) || Locations.isUrl(input)
        ? input
        : Path.of(input).toAbsolutePath().normalize().toString();
  }
}
