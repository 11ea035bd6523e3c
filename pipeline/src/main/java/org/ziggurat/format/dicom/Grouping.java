package org.ziggurat.format.dicom;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** Sorts things into groups, which keep the order that the things came in. */
final class Grouping {
  private Grouping() {}

  /** Groups of things with equal keys. */
  static <T> List<List<T>> by(List<T> things, Function<T, Object> key) {
    Map<Object, List<T>> groups = new LinkedHashMap<>();
    things.forEach(
        thing -> groups.computeIfAbsent(key.apply(thing), _ -> new ArrayList<>()).add(thing));
    return new ArrayList<>(groups.values());
  }

  /** Puts each thing in the first group that it fits, for likeness that has a tolerance. */
  static <T> List<List<T>> fitting(List<T> things, BiPredicate<List<T>, T> fits) {
    List<List<T>> groups = new ArrayList<>();
    for (T thing : things) {
      groups.stream()
          .filter(group -> fits.test(group, thing))
          .findFirst()
          .ifPresentOrElse(
              group -> group.add(thing), () -> groups.add(new ArrayList<>(List.of(thing))));
    }
    return groups;
  }
}
