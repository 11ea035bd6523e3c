package org.ziggurat.measure;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.kernel.measure.IntegerMoments;
import org.ziggurat.kernel.measure.Moments;
import org.ziggurat.kernel.measure.ObjectExtent;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.DataFrame;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.TextArray;
import org.ziggurat.table.ValueType;

/** Shows totals as the table that docs/measuring.md describes. Values are computed when read. */
public final class ObjectTable {
  /** The column of each object's number in its mask. */
  public static final String LABEL = "label";

  /** The matrix in {@code obsm} of each object's centre. */
  public static final String CENTROID = "spatial";

  /** One value of the table, as its type's bits. */
  private interface Statistic {
    long of(long[] moments, long voxels);
  }

  private final ObjectTotals totals;
  private final MaskedImage first;
  private final int channels;

  private ObjectTable(ObjectTotals totals) {
    this.totals = totals;
    first = totals.groups.getFirst().of();
    channels = first.image().channels().size();
  }

  /** The table of totals that are complete. Closing it closes them. */
  public static AnnData of(ObjectTotals totals) {
    AnnData table = new ObjectTable(totals).build();
    return new AnnData(table.members(), Map.of(), totals::close);
  }

  /** A table with the same members as an image's will have. Its values mean nothing. */
  public static AnnData example(MaskedImage of) {
    return of(new ObjectTotals(List.of(new ObjectGroup(of, 0, new long[] {1}))));
  }

  private AnnData build() {
    Moments moments = totals.moments;
    ValueType voxel = ValueType.of(first.image().type());
    return AnnData.of(obs(), DataFrame.of(TextArray.of(first.channelNames())))
        .withX(matrix(ValueType.FLOAT64, (words, voxels) -> bits(moments.mean(words, voxels))))
        .withLayer("sum", sums())
        .withLayer("min", matrix(voxel, (words, _) -> moments.minBits(words)))
        .withLayer("max", matrix(voxel, (words, _) -> moments.maxBits(words)))
        .withLayer(
            "std",
            matrix(ValueType.FLOAT64, (words, voxels) -> bits(moments.deviation(words, voxels))))
        .withObsm(CENTROID, centroids())
        .withObsp("contacts", totals.contacts.toMatrix())
        .withUns("length_unit", TextArray.scalar(first.isCalibrated() ? "micrometer" : "unknown"));
  }

  private DataFrame obs() {
    int rows = totals.rows;
    GroupColumns groups = new GroupColumns(totals);
    boolean isUnsigned =
        totals.groups.stream().anyMatch(group -> group.of().mask().type() == VoxelType.UINT64);
    DataFrame obs =
        groups
            .addTo(DataFrame.of(TextArray.of(rows, groups::nameOf)))
            .with(
                LABEL,
                ComputedArrays.ofBits(
                    isUnsigned ? ValueType.UINT64 : ValueType.INT64, totals::labelOf, rows))
            .with("voxel_count", column(row -> totals.extent(row, ObjectExtent.COUNT)))
            .with(
                first.axes().contains(Axis.Z) ? "volume" : "area",
                ComputedArrays.ofDoubles(this::sizeOf, rows));
    for (boolean isEnd : List.of(false, true)) {
      for (Axis axis : first.axes()) {
        int word = ObjectExtent.RANGES + Axis.SPATIAL.indexOf(axis);
        LongUnaryOperator side = isEnd ? ObjectExtent::endOf : ObjectExtent::startOf;
        obs =
            obs.with(
                (isEnd ? "bbox_max_" : "bbox_min_") + axis.letter(),
                column(row -> side.applyAsLong(totals.extent(row, word))));
      }
    }
    return obs;
  }

  private NumberArray column(LongUnaryOperator value) {
    return ComputedArrays.ofBits(ValueType.INT64, value, totals.rows);
  }

  private Calibration calibrationOf(long row) {
    return totals.groups.get(totals.groupOf(row)).of().image().calibration();
  }

  private double sizeOf(long row) {
    Calibration voxel = calibrationOf(row);
    double depth = first.image().shape().z() > 1 ? voxel.z().step() : 1;
    return (double) totals.extent(row, ObjectExtent.COUNT)
        * (depth * voxel.y().step() * voxel.x().step());
  }

  private NumberArray centroids() {
    List<Axis> axes = List.copyOf(first.axes().reversed());
    int rank = axes.size();
    return ComputedArrays.ofDoubles(
        index -> {
          long row = index / rank;
          int column = (int) (index % rank);
          Spacing spacing = calibrationOf(row).get(axes.get(column));
          double sum = (double) totals.extent(row, ObjectExtent.SUMS + 2 - column);
          return spacing.origin()
              + sum / (double) totals.extent(row, ObjectExtent.COUNT) * spacing.step();
        },
        totals.rows,
        rank);
  }

  private NumberArray sums() {
    return totals.moments instanceof IntegerMoments exact && allFitLongs(exact)
        ? matrix(ValueType.INT64, exact::longSum)
        : matrix(ValueType.FLOAT64, (words, voxels) -> bits(totals.moments.sum(words, voxels)));
  }

  private boolean allFitLongs(IntegerMoments exact) {
    long[] words = new long[exact.words()];
    for (int channel = 0; exact.mayExceedLong() && channel < channels; channel++) {
      for (int row = 0; row < totals.rows; row++) {
        totals.readMoments(row, channel, words);
        if (!exact.sumFitsLong(words, totals.extent(row, ObjectExtent.COUNT))) {
          return false;
        }
      }
    }
    return true;
  }

  private NumberArray matrix(ValueType type, Statistic statistic) {
    return ComputedArrays.ofBlocks(
        type, (start, count, into) -> fill(statistic, start, count, into), totals.rows, channels);
  }

  /** Goes channel by channel, as the totals lie. The block may start and end inside a row. */
  private void fill(Statistic statistic, long start, int count, long[] into) {
    int firstRow = (int) (start / channels);
    long[] voxels = new long[(int) ((start + count - 1) / channels) + 1 - firstRow];
    Arrays.setAll(voxels, row -> totals.extent(firstRow + row, ObjectExtent.COUNT));
    long[] block = new long[voxels.length * totals.moments.words()];
    for (int channel = 0; channel < channels; channel++) {
      totals.readMoments(firstRow, channel, block);
      fillColumn(statistic, block, voxels, into, channel - (int) (start % channels), count);
    }
  }

  /** The JIT compiles this again for each statistic, so it is kept small. */
  private void fillColumn(
      Statistic statistic, long[] block, long[] voxels, long[] into, int firstIndex, int count) {
    long[] words = new long[block.length / voxels.length];
    int row = firstIndex < 0 ? 1 : 0;
    for (int index = firstIndex + row * channels; index < count; index += channels, row++) {
      System.arraycopy(block, row * words.length, words, 0, words.length);
      into[index] = statistic.of(words, voxels[row]);
    }
  }

  private static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }
}
