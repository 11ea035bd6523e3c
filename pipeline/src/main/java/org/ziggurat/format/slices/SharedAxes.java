package org.ziggurat.format.slices;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.ziggurat.format.slices.FileGrid.Entry;

/**
 * The time points, channels and planes that the fields of a plate have in common. Comparing the
 * fields shows a file that one of them lacks, even its last, and tells that from a plane that was
 * never acquired. An axis is absent here if each field labels it in its own way, as with time
 * stamps.
 */
final class SharedAxes {
  /** For a series that has no others to be compared with. */
  static final SharedAxes NONE = new SharedAxes(List.of());

  private final Optional<IndexSequence> times;
  private final Optional<List<String>> channels;
  private final Optional<IndexSequence> depths;
  private final Set<Entry> acquired = new HashSet<>();
  private final List<String> notes = new ArrayList<>();

  private SharedAxes(List<List<Entry>> fields) {
    times = labels(fields, Entry::t).map(labels -> withoutGaps(labels, "time points"));
    channels = labels(fields, Entry::c);
    depths = labels(fields, Entry::z).map(labels -> withoutGaps(labels, "planes"));
    fields.forEach(field -> field.forEach(entry -> acquired.add(placeOf(entry))));
  }

  static SharedAxes of(List<List<Entry>> fields) {
    return fields.size() > 1 ? new SharedAxes(fields) : NONE;
  }

  /** All the labels along an axis, if one field has most of them. */
  private static Optional<List<String>> labels(
      List<List<Entry>> fields, Function<Entry, String> axis) {
    List<String> all = sorted(fields.stream().flatMap(List::stream).toList(), axis);
    return fields.stream().anyMatch(field -> 2 * sorted(field, axis).size() > all.size())
        ? Optional.of(all)
        : Optional.empty();
  }

  private static List<String> sorted(List<Entry> entries, Function<Entry, String> axis) {
    return entries.stream().map(axis).distinct().sorted(NaturalOrder.INSTANCE).toList();
  }

  private IndexSequence withoutGaps(List<String> labels, String what) {
    IndexSequence numbered = new IndexSequence(labels);
    long skipped = numbered.size() - numbered.labels().size();
    if (skipped > 0) {
      notes.add("Left out, since no field has them: %d of the %s.".formatted(skipped, what));
    }
    return numbered.withoutGaps();
  }

  private Entry placeOf(Entry entry) {
    return new Entry(
        "",
        times.map(all -> Long.toString(all.indexOf(entry.t()))).orElse(""),
        channels.isPresent() ? entry.c() : "",
        depths.map(all -> Long.toString(all.indexOf(entry.z()))).orElse(""));
  }

  IndexSequence times(List<Entry> field) {
    return times.orElseGet(() -> new IndexSequence(field.stream().map(Entry::t).toList()));
  }

  List<String> channels(List<Entry> field) {
    return channels.orElseGet(() -> sorted(field, Entry::c));
  }

  IndexSequence depths(List<Entry> field) {
    return depths.orElseGet(() -> new IndexSequence(field.stream().map(Entry::z).toList()));
  }

  /** Whether a field should have a file with these labels. */
  boolean expects(Entry gap) {
    return acquired.isEmpty() || acquired.contains(placeOf(gap));
  }

  List<String> notes() {
    return notes;
  }
}
