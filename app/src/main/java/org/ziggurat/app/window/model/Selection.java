package org.ziggurat.app.window.model;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ListChangeListener;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.queue.QueueEntry.State;

/** Which items of the queue are selected. One is in view whenever the queue has any. */
public final class Selection {
  private final QueueModel queue;
  private final ObjectProperty<@Nullable QueueItem> current = new SimpleObjectProperty<>();
  private final ObjectProperty<List<QueueItem>> all = new SimpleObjectProperty<>(List.of());
  private final ObservableValue<State> state;

  Selection(QueueModel queue) {
    this.queue = queue;
    state =
        current
            .flatMap(item -> item == null ? null : item.observe(QueueEntry::state))
            .orElse(State.READY);
    queue.items().addListener((ListChangeListener<QueueItem>) this::itemsChanged);
    Stream.concat(queue.inState(State.WAITING).stream(), queue.items().stream())
        .findFirst()
        .ifPresent(this::select);
  }

  /** The item in view, or null. */
  public ReadOnlyObjectProperty<@Nullable QueueItem> currentProperty() {
    return current;
  }

  public Optional<QueueItem> current() {
    return Optional.ofNullable(current.get());
  }

  /** The state of the item in view. */
  public ObservableValue<State> state() {
    return state;
  }

  public ReadOnlyObjectProperty<List<QueueItem>> allProperty() {
    return all;
  }

  public List<QueueItem> all() {
    return all.get();
  }

  /** The selected images whose settings can be changed. */
  public List<QueueItem> ready() {
    return all().stream().filter(item -> item.isReady() && !item.isTable()).toList();
  }

  public void selectAll() {
    select(queue.items());
  }

  public void select(QueueItem item) {
    select(List.of(item));
  }

  /** The item in view stays there if it is among them, so that its settings can be passed on. */
  public void select(List<QueueItem> items) {
    all.set(List.copyOf(items));
    if (current().filter(items::contains).isEmpty()) {
      current.set(items.isEmpty() ? null : items.getFirst());
    }
  }

  /** Moves the item in view down the queue, or with a negative distance up. */
  public void move(int distance) {
    current().ifPresent(item -> queue.jobs().move(item.entry(), distance));
  }

  /** The other items that are ready: those selected, or if no other is selected, all of them. */
  public List<QueueItem> others() {
    return (all().size() > 1 ? all() : queue.items())
        .stream()
            .filter(item -> item.isReady() && !item.isTable() && !item.equals(current.get()))
            .toList();
  }

  private void itemsChanged(ListChangeListener.Change<? extends QueueItem> change) {
    int place = change.next() ? change.getFrom() : 0;
    List<QueueItem> items = queue.items();
    List<QueueItem> left = all().stream().filter(new HashSet<>(items)::contains).toList();
    select(
        left.isEmpty() && !items.isEmpty()
            ? List.of(items.get(Math.min(place, items.size() - 1)))
            : left);
  }
}
