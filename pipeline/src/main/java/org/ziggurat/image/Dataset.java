package org.ziggurat.image;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Everything that one input holds. Close its readers first, then the dataset.
 *
 * @param format the format's name as people know it, such as "OME-TIFF"
 * @param series at least one
 * @param groups what users have added to the groups that hold the images: the root under the empty
 *     key, and a plate's rows and wells under keys such as {@code B} and {@code B/03}
 * @param files the files and folders that it is read from, which no output may replace
 * @param notes sentences on what was guessed or left out, for the user to check
 * @param onClose frees whatever the sources share
 */
public record Dataset(
    String format,
    List<Series> series,
    Optional<Plate> plate,
    Map<String, UserData> groups,
    List<SourceFile> files,
    List<String> notes,
    Runnable onClose)
    implements AutoCloseable {

  public Dataset {
    series = List.copyOf(series);
    groups = Collections.unmodifiableMap(new LinkedHashMap<>(groups));
    files = List.copyOf(files);
    notes = List.copyOf(notes);
    if (series.isEmpty()) {
      throw new IllegalArgumentException("A dataset needs an image");
    }
  }

  public Dataset(
      String format,
      List<Series> series,
      Optional<Plate> plate,
      List<SourceFile> files,
      List<String> notes,
      Runnable onClose) {
    this(format, series, plate, Map.of(), files, notes, onClose);
  }

  public static Dataset of(String format, List<Series> series, List<? extends SourceFile> files) {
    return new Dataset(format, series, Optional.empty(), List.copyOf(files), List.of(), () -> {});
  }

  /** Every image, each followed by its masks. */
  public List<Source> sources() {
    List<Source> sources = new ArrayList<>();
    for (Series each : series) {
      sources.add(each.image());
      sources.addAll(each.labels());
    }
    return sources;
  }

  public Dataset withSeries(List<Series> newSeries) {
    return new Dataset(format, newSeries, plate, groups, files, notes, onClose);
  }

  public Dataset withPlate(Optional<Plate> newPlate) {
    return new Dataset(format, series, newPlate, groups, files, notes, onClose);
  }

  /** What users have added to one of the {@link #groups}. */
  public UserData group(String key) {
    return groups.getOrDefault(key, UserData.NONE);
  }

  /** The attachments of the images, of the root, and of the rows and wells that hold an image. */
  public List<Attachment> attachments() {
    Set<String> keys = new LinkedHashSet<>(List.of(""));
    for (Plate.Well well : plate.map(Plate::wells).orElse(List.of())) {
      String row = plate.orElseThrow().rows().get(well.row());
      Collections.addAll(keys, row, row + "/" + plate.orElseThrow().columns().get(well.column()));
    }
    List<Attachment> all = new ArrayList<>();
    keys.forEach(key -> all.addAll(group(key).attachments()));
    sources().forEach(source -> all.addAll(source.info().metadata().user().attachments()));
    return all;
  }

  public Dataset withGroups(Map<String, UserData> newGroups) {
    return new Dataset(format, series, plate, newGroups, files, notes, onClose);
  }

  public Dataset plusFiles(List<? extends SourceFile> more) {
    List<SourceFile> all = Stream.<SourceFile>concat(files.stream(), more.stream()).toList();
    return new Dataset(format, series, plate, groups, all, notes, onClose);
  }

  public Dataset plusNotes(List<String> more) {
    List<String> all = Stream.concat(notes.stream(), more.stream()).toList();
    return new Dataset(format, series, plate, groups, files, all, onClose);
  }

  /** The same images, which stay open when the result is closed. */
  public Dataset keptOpen() {
    return new Dataset(format, series, plate, groups, files, notes, () -> {});
  }

  /** The same dataset, which also runs {@code action} when it is closed. */
  public Dataset closing(Runnable action) {
    Runnable both =
        () -> {
          try {
            onClose.run();
          } finally {
            action.run();
          }
        };
    return new Dataset(format, series, plate, groups, files, notes, both);
  }

  @Override
  public void close() {
    onClose.run();
  }
}
