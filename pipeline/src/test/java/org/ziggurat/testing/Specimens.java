package org.ziggurat.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.Rows;
import org.ziggurat.table.SparseMatrix;

/** Images with masks, and a check of their tables that goes voxel by voxel, in exact arithmetic. */
public final class Specimens {
  private Specimens() {}

  /** Boxes of a few voxels, of which many touch and some share a label, with gaps of background. */
  public static Block mask(Coords imageShape, VoxelType type, long step, long seed) {
    Block mask = Voxels.zeros(Box.of(imageShape.with(Axis.C, 1)), type);
    Random random = new Random(seed);
    for (long left = mask.box().volume() / 12; left >= 0; left--) {
      Coords corner = mask.box().shape().positionOf(random.nextLong(mask.box().volume()));
      Coords size = Coords.zyx(random.nextInt(1, 4), random.nextInt(1, 5), random.nextInt(1, 8));
      long label = random.nextInt(60) * step;
      for (Coords voxel : Box.at(corner, size).intersect(mask.box()).positions()) {
        type.setBits(mask.voxels(), mask.box().shape().indexOf(voxel), label);
      }
    }
    return mask;
  }

  public static Series series(Block image, Block mask) {
    ImageInfo info =
        ImageInfo.of("image", image.box().shape(), image.type())
            .withCalibration(Calibration.micrometres(2, 0.5, 0.25));
    return new Series(Outputs.source(info, image), List.of(labels("cells", mask, info)));
  }

  public static Source labels(String name, Block mask, ImageInfo image) {
    return Outputs.source(
        ImageInfo.of(name, mask.box().shape(), mask.type())
            .withKind(ImageInfo.Kind.LABELS)
            .withCalibration(image.calibration()),
        mask);
  }

  public static Dataset dataset(Series... series) {
    return Dataset.of("Memory", List.of(series), List.of());
  }

  /** Asserts every value of the table of a {@link #series}. */
  public static void assertTable(AnnData table, Block image, Block mask) {
    SortedMap<List<Long>, List<Coords>> objects =
        new TreeMap<>(
            Comparator.<List<Long>, Long>comparing(List::getFirst)
                .thenComparing(List::getLast, Long::compareUnsigned));
    for (Coords voxel : mask.box().positions()) {
      if (bits(mask, voxel) != 0) {
        objects.computeIfAbsent(keyOf(mask, voxel), _ -> new ArrayList<>()).add(voxel);
      }
    }
    boolean hasTimes = image.box().shape().t() > 1;
    List<List<Long>> keys = List.copyOf(objects.keySet());
    assertThat(table.obs().index().toTexts())
        .isEqualTo(
            keys.stream()
                .map(
                    key ->
                        (hasTimes ? "t" + key.getFirst() + "_" : "")
                            + Long.toUnsignedString(key.getLast()))
                .toList());
    assertColumn(table, "label", keys.stream().mapToLong(List::getLast));
    if (hasTimes) {
      assertColumn(table, "time", keys.stream().mapToLong(List::getFirst));
    }
    List<List<Coords>> voxels = List.copyOf(objects.values());
    assertShapes(table, voxels, image.box().shape().z() > 1);
    assertIntensities(table, voxels, image);
    long[] contacts = new long[keys.size() * keys.size()];
    for (int row = 0; row < keys.size(); row++) {
      for (Coords voxel : voxels.get(row)) {
        for (Axis axis : Axis.SPATIAL) {
          Coords next = voxel.with(axis, voxel.get(axis) + 1);
          int other =
              next.get(axis) < mask.box().max().get(axis) ? keys.indexOf(keyOf(mask, next)) : -1;
          if (other >= 0 && other != row) {
            contacts[row * keys.size() + other]++;
            contacts[other * keys.size() + row]++;
          }
        }
      }
    }
    assertThat(table.obsp().get("contacts", SparseMatrix.class).toDense().toLongs())
        .isEqualTo(contacts);
  }

  private static List<Long> keyOf(Block mask, Coords voxel) {
    return List.of(voxel.t(), bits(mask, voxel));
  }

  private static long bits(Block block, Coords voxel) {
    return block.type().getBits(block.voxels(), block.box().shape().indexOf(voxel));
  }

  private static void assertColumn(AnnData table, String name, LongStream expected) {
    assertThat(((NumberArray) table.obs().column(name)).toLongs())
        .as(name)
        .isEqualTo(expected.toArray());
  }

  private static void assertShapes(AnnData table, List<List<Coords>> voxels, boolean isVolume) {
    assertColumn(table, "voxel_count", voxels.stream().mapToLong(List::size));
    assertThat(((NumberArray) table.obs().column(isVolume ? "volume" : "area")).toDoubles())
        .isEqualTo(
            voxels.stream().mapToDouble(each -> each.size() * (isVolume ? 0.25 : 0.125)).toArray());
    assertThat(table.obs().names().contains("bbox_min_z")).isEqualTo(isVolume);
    NumberArray centres = table.obsm().get("spatial", NumberArray.class);
    assertThat(centres.columnCount()).isEqualTo(isVolume ? 3 : 2);
    for (int column = 0; column < centres.columnCount(); column++) {
      Axis axis = Axis.SPATIAL.get(2 - column);
      List<LongSummaryStatistics> along =
          voxels.stream()
              .map(each -> each.stream().mapToLong(voxel -> voxel.get(axis)).summaryStatistics())
              .toList();
      assertColumn(
          table, "bbox_min_" + axis.letter(), along.stream().mapToLong(each -> each.getMin()));
      assertColumn(
          table, "bbox_max_" + axis.letter(), along.stream().mapToLong(each -> each.getMax() + 1));
      double step = List.of(0.25, 0.5, 2.0).get(column);
      assertThat(centres.columns(Rows.list(column)).toDoubles())
          .isEqualTo(along.stream().mapToDouble(each -> each.getAverage() * step).toArray());
    }
  }

  private static void assertIntensities(AnnData table, List<List<Coords>> voxels, Block image) {
    int channels = (int) image.box().shape().c();
    double[] means = ((NumberArray) table.x().orElseThrow()).toDoubles();
    NumberArray sums = table.layers().get("sum", NumberArray.class).reshaped(means.length);
    double[] least = table.layers().get("min", NumberArray.class).toDoubles();
    double[] most = table.layers().get("max", NumberArray.class).toDoubles();
    double[] spreads = table.layers().get("std", NumberArray.class).toDoubles();
    assertThat(means).hasSize(voxels.size() * channels);
    assertThat(sums.type().isInteger() || image.type().isFloat() || image.type().bytes() == 8)
        .isTrue();
    for (int index = 0; index < means.length; index++) {
      int channel = index % channels;
      List<BigDecimal> values =
          voxels.get(index / channels).stream()
              .map(voxel -> exact(image.type(), bits(image, voxel.with(Axis.C, channel))))
              .toList();
      BigDecimal sum = values.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
      BigDecimal squares =
          values.stream().map(value -> value.pow(2)).reduce(BigDecimal.ZERO, BigDecimal::add);
      BigDecimal spread = squares.multiply(BigDecimal.valueOf(values.size())).subtract(sum.pow(2));
      if (sums.type().isInteger()) {
        assertThat(sums.type().getLong(sums.values(), index)).isEqualTo(sum.longValueExact());
      }
      assertClose(sums.type().getDouble(sums.values(), index), sum.doubleValue());
      assertClose(means[index], sum.doubleValue() / values.size());
      assertClose(spreads[index], Math.sqrt(spread.doubleValue()) / values.size());
      assertThat(least[index]).isEqualTo(Collections.min(values).doubleValue());
      assertThat(most[index]).isEqualTo(Collections.max(values).doubleValue());
    }
  }

  private static BigDecimal exact(VoxelType type, long bits) {
    if (type.isFloat()) {
      return new BigDecimal(type.toDouble(bits));
    }
    return new BigDecimal(
        type == VoxelType.UINT64 ? Long.toUnsignedString(bits) : Long.toString(bits));
  }

  private static void assertClose(double actual, double expected) {
    assertThat(actual).isCloseTo(expected, withinPercentage(1e-12));
  }
}
