package org.ziggurat.format.kit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Series;

/** The images that have been found in an input so far, and what the user should know of them. */
public final class DatasetBuilder {
  private static final int MOST_NOTES = 20;

  private final Object input;
  private final boolean fillGaps;
  private final List<Series> series = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private int visited;

  public DatasetBuilder(Object input) {
    this(input, false);
  }

  /** With {@code fillGaps}, the user has asked for what is left of an incomplete input. */
  public DatasetBuilder(Object input, boolean fillGaps) {
    this.input = input;
    this.fillGaps = fillGaps;
  }

  /** Adds an image, and gives its index. */
  public int add(Series image) {
    series.add(image);
    Limits.checkCount(input, series.size());
    return series.size() - 1;
  }

  public boolean isEmpty() {
    return series.isEmpty();
  }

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
  public void lack(String part) {
    if (!fillGaps) {
      throw new ZigguratException(
          input + " lacks " + part + "; restore it, or pass --fill-gaps to go on without it.");
    }
    note("Missing, and left out: " + part + ".");
  }

  /** Counts a step of the search, so that links in a circle end in an error. */
  public void visit(int depth) {
    Limits.checkCount(input, ++visited);
    if (depth > Limits.DEPTH) {
      throw ZigguratException.unsupported(
          input, "groups that form a loop or nest more than " + Limits.DEPTH + " deep");
    }
  }

  /**
   * Everything that was found.
   *
   * @throws ZigguratException if that is nothing
   */
  public Dataset toDataset(String format, List<Path> files) {
    if (series.isEmpty()) {
      throw new ZigguratException(
          input + " is " + format + ", but holds no image; choose another input.");
    }
    return Dataset.of(format, series, files).plusNotes(List.copyOf(notes));
  }
}
