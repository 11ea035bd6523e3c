package org.ziggurat.measure;

/**
 * Finds the row of a label among those of one time point. The labels' range is cut into about as
 * many equal parts as there are labels, so a search usually has one or two to choose from.
 */
public final class RowFinder {
  private final long[] labels;
  private final int firstRow;
  private final int shift;

  /** For each part of the range, the index of the first label in it or after it. */
  private final int[] starts;

  /** The labels rise, as unsigned numbers. */
  RowFinder(long[] labels, int firstRow) {
    this.labels = labels;
    this.firstRow = firstRow;
    long range = labels.length == 0 ? 0 : labels[labels.length - 1] - labels[0];
    shift =
        Math.max(0, Long.numberOfLeadingZeros(labels.length) - Long.numberOfLeadingZeros(range));
    starts = new int[(int) (range >>> shift) + 2];
    for (long label : labels) {
      starts[partOf(label) + 1]++;
    }
    for (int part = 1; part < starts.length; part++) {
      starts[part] += starts[part - 1];
    }
  }

  private int partOf(long label) {
    return (int) ((label - labels[0]) >>> shift);
  }

  /** The label must be one of those that this was made from. */
  public int rowOf(long label) {
    int part = partOf(label);
    int low = starts[part];
    int high = starts[part + 1] - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (Long.compareUnsigned(labels[middle], label) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    if (labels[low] != label) {
      throw new IllegalStateException("No row has the label " + Long.toUnsignedString(label));
    }
    return firstRow + low;
  }
}
