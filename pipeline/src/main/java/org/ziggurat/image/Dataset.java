package org.ziggurat.image;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Everything that one input holds. Close its readers first, then the dataset.
 *
 * @param format the format's name as people know it, such as "OME-TIFF"
 * @param series at least one
 * @param files the files and folders that it is read from, which no output may replace
 * @param notes sentences on what was guessed or left out, for the user to check
 * @param onClose frees whatever the sources share
 */
public record Dataset(
    String format,
    List<Series> series,
    Optional<Plate> plate,
    List<SourceFile> files,
    List<String> notes,
    Runnable onClose)
    implements AutoCloseable {

  public Dataset {
    series = List.copyOf(series);
    files = List.copyOf(files);
    notes = List.copyOf(notes);
    if (series.isEmpty()) {
      throw new IllegalArgumentException("A dataset needs an image");
    }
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
    return new Dataset(format, newSeries, plate, files, notes, onClose);
  }

  public Dataset withPlate(Optional<Plate> newPlate) {
    return new Dataset(format, series, newPlate, files, notes, onClose);
  }

  public Dataset plusFiles(List<? extends SourceFile> more) {
    List<SourceFile> all = Stream.<SourceFile>concat(files.stream(), more.stream()).toList();
    return new Dataset(format, series, plate, all, notes, onClose);
  }

  public Dataset plusNotes(List<String> more) {
    List<String> all = Stream.concat(notes.stream(), more.stream()).toList();
    return new Dataset(format, series, plate, files, all, onClose);
  }

  /** The same images, which stay open when the result is closed. */
  public Dataset keptOpen() {
    return new Dataset(format, series, plate, files, notes, () -> {});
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
    return new Dataset(format, series, plate, files, notes, both);
  }

  @Override
  public void close() {
    onClose.run();
  }
}
