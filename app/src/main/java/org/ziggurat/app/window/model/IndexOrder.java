package org.ziggurat.app.window.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.ziggurat.settings.Indices;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Settings;

/**
 * Which of an input's channels or images are kept, and in what order.
 *
 * @param kept at least one of the numbers below {@code count}
 */
public record IndexOrder(int count, List<Integer> kept) {
  /** The count grows to take in a choice that was made on an image with more. */
  static IndexOrder of(int count, Optional<Indices> chosen) {
    return chosen
        .map(
            each ->
                new IndexOrder(Math.max(count, Collections.max(each.values()) + 1), each.values()))
        .orElseGet(() -> new IndexOrder(count, IntStream.range(0, count).boxed().toList()));
  }

  /** All of them as a list shows them. Those left out stay in place, so that no row jumps away. */
  public List<Integer> rows() {
    Set<Integer> isKept = Set.copyOf(kept);
    Iterator<Integer> next = kept.iterator();
    return IntStream.range(0, count)
        .mapToObj(row -> isKept.contains(row) ? next.next() : row)
        .toList();
  }

  /** Keeps one, or leaves it out unless it is the last. */
  public IndexOrder toggled(int index) {
    List<Integer> next = new ArrayList<>(kept);
    if (!next.removeIf(each -> each == index)) {
      next.add((int) kept.stream().filter(each -> each < index).count(), index);
    }
    return next.isEmpty() ? this : new IndexOrder(count, next);
  }

  public boolean canMove(int index, int by) {
    int at = kept.indexOf(index);
    return at >= 0 && at + by >= 0 && at + by < kept.size();
  }

  /** Swaps one with the kept one that is so many places later. */
  public IndexOrder moved(int index, int by) {
    List<Integer> next = new ArrayList<>(kept);
    Collections.swap(next, kept.indexOf(index), kept.indexOf(index) + by);
    return new IndexOrder(count, next);
  }

  Settings writtenTo(Settings settings, Option<Indices> option) {
    return equals(of(count, Optional.empty()))
        ? settings.without(option)
        : settings.with(option, new Indices(kept));
  }
}
