package org.ziggurat.format.kit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.UserData;
import org.ziggurat.storage.StoragePath;

/** Collects an input's images, files and notes while a reader finds them. */
public final class DatasetBuilder {
  private static final int MOST_NOTES = 20;

  private final Object input;
  private final List<Series> series = new ArrayList<>();
  private final Set<StoragePath> files = new LinkedHashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<String, UserData> groups = new LinkedHashMap<>();
  private String format;
  private Optional<Plate> plate = Optional.empty();
  private boolean fillGaps;
  private int visited;

  /** {@code input} names the input in errors; {@code format} is a name such as "OME-TIFF". */
  public DatasetBuilder(Object input, String format) {
    this.input = input;
    this.format = format;
  }

  public DatasetBuilder add(Source image) {
    return add(Series.of(image));
  }

  public DatasetBuilder add(Series image) {
    series.add(image);
    Limits.checkCount(input, series.size());
    return this;
  }

  /** Adds a file or folder that the dataset is read from, so that no output can replace it. */
  public DatasetBuilder addFile(StoragePath file) {
    files.add(file);
    return this;
  }

  public List<Series> series() {
    return Collections.unmodifiableList(series);
  }

  public void setFormat(String format) {
    this.format = format;
  }

  public void setPlate(Plate plate) {
    this.plate = Optional.of(plate);
  }

  /** Adds what users have added to one of the {@link Dataset#groups}. */
  public void addGroup(String key, UserData user) {
    if (!user.isEmpty() || !user.attachments().isEmpty()) {
      groups.merge(key, user, UserData::plus);
    }
  }

  /** Whether {@link #missing} adds a note instead of failing. */
  public void setFillGaps(boolean fillGaps) {
    this.fillGaps = fillGaps;
  }

  /** Tells the user what was guessed or left out. Keeps the first 20 distinct notes. */
  public void note(String sentence) {
    if (notes.size() < MOST_NOTES) {
      notes.add(sentence);
    }
  }

  /**
   * Records a part that the metadata lists and that is not there.
   *
   * @param part such as "the label image a.zarr/labels/cells"
   * @throws ZigguratException unless the user has asked to go on without it
   */
  public void missing(String part) {
    if (!fillGaps) {
      throw new ZigguratException(
          input + " lacks " + part + "; restore it, or pass --fill-gaps to go on without it.");
    }
    note("Missing, and left out: " + part + ".");
  }

  /**
   * Records planes that an image has room for, but that were never acquired.
   *
   * @throws ZigguratException unless the user has asked to read them as zeros
   */
  public void missingPlanes(long count) {
    if (count == 0) {
      return;
    }
    String planes = count + (count == 1 ? " plane" : " planes");
    if (!fillGaps) {
      throw new ZigguratException(
          "%s is missing %s; if the acquisition skipped them or was stopped, pass --fill-gaps"
                  .formatted(input, planes)
              + " to read them as zeros.");
    }
    // Not through note(), which may have had its fill.
    notes.add("Missing, and read as zeros: " + planes + ".");
  }

  /**
   * Records that a file stops short, as a crash or an unfinished copy leaves it.
   *
   * @param what a clause, such as "it ends without its index"
   * @throws ZigguratException unless the user has asked to read what is there
   */
  public void cutShort(Object file, String what) {
    if (!fillGaps) {
      throw new ZigguratException(
          "%s is damaged or incomplete: %s; copy it again, or pass --fill-gaps to read what it holds."
              .formatted(file, what));
    }
    note(file + " is incomplete: " + what + ".");
  }

  /** Counts one group or array of a search, so that a loop of links ends in an error. */
  public void visit(int depth) {
    Limits.checkCount(input, ++visited);
    if (depth > Limits.DEPTH) {
      throw ZigguratException.unsupported(
          input, "groups that form a loop or nest more than " + Limits.DEPTH + " deep");
    }
  }

  /**
   * The dataset.
   *
   * @throws ZigguratException if no image was added
   */
  public Dataset build() {
    if (series.isEmpty()) {
      throw new ZigguratException(
          input + " is " + format + ", but holds no image; choose another input.");
    }
    return Dataset.of(format, series, List.copyOf(files))
        .withPlate(plate)
        .withGroups(groups)
        .plusNotes(List.copyOf(notes));
  }
}
