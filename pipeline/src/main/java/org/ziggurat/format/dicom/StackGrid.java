package org.ziggurat.format.dicom;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.image.Coords;

/**
 * Gives each of some parallel slices its t, c and z. Slices at one depth are channels where they
 * differ in echo, segment, energy or detector, and otherwise time points.
 */
final class StackGrid {
  /** What can number time points, where some are incomplete and so cannot just be counted. */
  private static final List<DicomTag> TIME_KEYS =
      List.of(
          DicomTag.TEMPORAL_POSITION_INDEX,
          DicomTag.TEMPORAL_POSITION,
          DicomTag.ACQUISITION_NUMBER,
          DicomTag.FRAME_REFERENCE_TIME,
          DicomTag.TRIGGER_TIME);

  /** A slice, and where it goes. */
  record Placed(Coords plane, StackSlice slice) {}

  private record Variant(double order, String name) {}

  /** The slices of one channel at one depth, in the order of time. */
  private record Cell(int channel, int level, List<StackSlice> slices) {}

  private final List<StackSlice> slices;
  private final SliceOrder order;
  private final List<List<StackSlice>> levels;
  private final List<Variant> channels;
  private final List<Cell> cells = new ArrayList<>();
  private final int timePoints;

  StackGrid(List<StackSlice> slices, SliceOrder order, List<List<StackSlice>> levels) {
    this.slices = slices;
    this.order = order;
    this.levels = levels;
    boolean varies =
        first().file().format().samples() == 1
            && (first().facts().has(DicomTag.REFERENCED_SEGMENT)
                || levels.stream()
                    .anyMatch(level -> Grouping.by(level, StackGrid::variantOf).size() > 1));
    Function<StackSlice, Variant> variant = slice -> varies ? variantOf(slice) : new Variant(0, "");
    channels =
        slices.stream()
            .map(variant)
            .distinct()
            .sorted(Comparator.comparingDouble(Variant::order))
            .toList();
    Limits.checkChannels(first().file().path(), channels.size());
    for (int level = 0; level < levels.size(); level++) {
      for (List<StackSlice> same : Grouping.by(levels.get(level), variant::apply)) {
        same.sort(SliceTimes.ORDER);
        cells.add(new Cell(channels.indexOf(variant.apply(same.getFirst())), level, same));
      }
    }
    timePoints = cells.stream().mapToInt(cell -> cell.slices.size()).max().orElseThrow();
  }

  private static Variant variantOf(StackSlice slice) {
    DicomItem facts = slice.facts();
    if (facts.has(DicomTag.REFERENCED_SEGMENT)) {
      int number = facts.integer(DicomTag.REFERENCED_SEGMENT, 0);
      return new Variant(number, OpticalPaths.segmentName(facts, number));
    }
    if (facts.has(DicomTag.DETECTOR_VECTOR)) {
      int window = (int) slice.entry(DicomTag.ENERGY_WINDOW_VECTOR);
      int detector = (int) slice.entry(DicomTag.DETECTOR_VECTOR);
      return new Variant(
          window * 65536.0 + detector, "Energy window " + window + ", detector " + detector);
    }
    double echo = facts.number(DicomTag.EFFECTIVE_ECHO_TIME, DicomTag.ECHO_TIME);
    return new Variant(echo, Double.isNaN(echo) ? "" : "Echo " + DicomValues.spell(echo) + " ms");
  }

  StackSlice first() {
    return slices.getFirst();
  }

  SliceOrder order() {
    return order;
  }

  /** The first slice at each depth. */
  List<StackSlice> column() {
    return levels.stream().map(List::getFirst).toList();
  }

  /** Blank for an only channel that has no name. */
  List<String> channelNames() {
    return channels.stream().map(Variant::name).toList();
  }

  int timePoints() {
    return timePoints;
  }

  /** A segmentation leaves out its empty frames, so nothing is missing from one. */
  boolean isSegmentation() {
    return first().facts().has(DicomTag.SEGMENTATION_TYPE);
  }

  private boolean isRagged() {
    return cells.stream().anyMatch(cell -> cell.slices.size() < timePoints);
  }

  private Optional<DicomTag> timeKey() {
    return TIME_KEYS.stream()
        .filter(key -> slices.stream().noneMatch(slice -> Double.isNaN(slice.facts().number(key))))
        .filter(
            key ->
                cells.stream()
                    .allMatch(cell -> values(cell.slices, key).length == cell.slices.size()))
        .findFirst();
  }

  private static double[] values(List<StackSlice> slices, DicomTag key) {
    return slices.stream()
        .mapToDouble(slice -> slice.facts().number(key))
        .distinct()
        .sorted()
        .toArray();
  }

  /**
   * The slices of each acquisition, if those mostly cover different places, as two scans that
   * overlap do. Otherwise none.
   */
  List<List<StackSlice>> acquisitions() {
    DicomTag key = isRagged() ? timeKey().orElse(null) : null;
    if (key == null || slices.size() >= 0.75 * values(slices, key).length * cells.size()) {
      return List.of();
    }
    return Grouping.by(slices, slice -> slice.facts().number(key));
  }

  /**
   * A gap is a missing slice if it is a whole number of steps, and the files' numbers do not run on
   * without one. Scanners do change their spacing within a series.
   */
  DepthSpacing spacing() {
    double[] depths = column().stream().mapToDouble(slice -> order.depth(slice, first())).toArray();
    DepthSpacing whole = DepthSpacing.of(depths);
    double stated = Math.abs(first().facts().number(DicomTag.SPACING_BETWEEN_SLICES));
    boolean usesStated = isSegmentation() && order.isMeasured() && stated > 0;
    DepthSpacing gapped =
        DepthSpacing.withGaps(depths, usesStated ? stated : DepthSpacing.smallestGap(depths));
    DoubleSummaryStatistics numbers =
        slices.stream()
            .mapToDouble(slice -> slice.facts().number(DicomTag.INSTANCE_NUMBER))
            .summaryStatistics();
    boolean mayLackFiles =
        !first().isOneOfMany()
            && numbers.getMax() - numbers.getMin() + 1 != slices.size()
            && gapped.size() < 2L * depths.length;
    return gapped.isEven() && (isSegmentation() || mayLackFiles) ? gapped : whole;
  }

  /** Every slice with its plane, in t,c,z order. {@code input} is named if that cannot be told. */
  List<Placed> place(DepthSpacing spacing, Object input) {
    DicomTag key = isRagged() ? timeKey().orElse(null) : null;
    double[] times = key == null ? new double[0] : values(slices, key);
    if (isRagged() && times.length != timePoints) {
      throw new ZigguratException(
          ("%s has %d slices at some positions and fewer at others, and nothing says which time"
                  + " point each is of; restore the missing files, or remove the extra ones.")
              .formatted(input, timePoints));
    }
    List<Placed> placed = new ArrayList<>();
    for (Cell cell : cells) {
      int rank = 0;
      for (StackSlice slice : cell.slices) {
        int t = key == null ? rank++ : Arrays.binarySearch(times, slice.facts().number(key));
        placed.add(
            new Placed(
                new Coords(t, cell.channel, spacing.indices().get(cell.level), 0, 0), slice));
      }
    }
    Coords planes = new Coords(timePoints, channels.size(), spacing.size(), 1, 1);
    placed.sort(Comparator.comparingLong(each -> planes.indexOf(each.plane)));
    return placed;
  }
}
