package org.ziggurat.app.window.model;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The states that something has been through, for undoing and redoing. */
final class EditHistory<T> {
  private static final int MOST_STEPS = 200;

  private final Deque<T> past = new ArrayDeque<>();
  private final Deque<T> future = new ArrayDeque<>();
  private T present;
  private @Nullable Object lastControl;

  EditHistory(T first) {
    present = first;
  }

  /**
   * Takes the latest state.
   *
   * @param control where it was typed, if it was; a run of edits in one control makes one step
   */
  void add(T next, @Nullable Object control) {
    if (next.equals(present)) {
      return;
    }
    if (control == null || !control.equals(lastControl)) {
      past.push(present);
    }
    if (past.size() > MOST_STEPS) {
      past.removeLast();
    }
    present = next;
    lastControl = control;
    future.clear();
  }

  /** Makes the next edit a step of its own. */
  void endStep() {
    lastControl = null;
  }

  boolean canUndo() {
    return !past.isEmpty();
  }

  boolean canRedo() {
    return !future.isEmpty();
  }

  T undo() {
    return move(past, future);
  }

  T redo() {
    return move(future, past);
  }

  private T move(Deque<T> from, Deque<T> to) {
    endStep();
    to.push(present);
    present = from.pop();
    return present;
  }
}
