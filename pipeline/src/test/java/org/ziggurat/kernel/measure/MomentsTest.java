package org.ziggurat.kernel.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.image.VoxelType;

class MomentsTest {
  /** The moments of some values, which are taken in groups of a size and then merged. */
  private static long[] momentsOf(VoxelType type, List<Long> values, int group) {
    Moments moments = Moments.of(type);
    IntensityScanner scanner = moments.newScanner();
    long[] total = new long[moments.words()];
    for (int from = 0; from < values.size(); from += group) {
      int count = Math.min(group, values.size() - from);
      MemorySegment voxels = MemorySegment.ofArray(new long[count]);
      for (int i = 0; i < count; i++) {
        type.setBits(voxels, i, values.get(from + i));
      }
      RunList run = new RunList();
      run.add(0, count, 0);
      moments.merge(scanner.scan(ObjectRuns.of(new long[] {1}, run), voxels), 2, total);
    }
    return total;
  }

  private static long[] ofDoubles(double... values) {
    return momentsOf(
        VoxelType.FLOAT64, DoubleStream.of(values).mapToObj(Double::doubleToLongBits).toList(), 2);
  }

  @ParameterizedTest
  @EnumSource(VoxelType.class)
  void everyOrderAndGroupingGivesTheSameBits(VoxelType type) {
    Random random = new Random(1);
    for (int spread : List.of(0, 10, 40, 100)) {
      List<Long> values = new ArrayList<>();
      for (int i = 0; i < 200; i++) {
        double value = Math.scalb(random.nextGaussian(), random.nextInt(-spread, spread + 1));
        values.add(
            switch (type) {
              case FLOAT32 -> (long) Float.floatToIntBits((float) value);
              case FLOAT64 -> Double.doubleToLongBits(value);
              default -> random.nextLong();
            });
      }
      long[] whole = momentsOf(type, values, values.size());
      for (int group : List.of(1, 7, 64)) {
        Collections.shuffle(values, random);
        assertThat(momentsOf(type, values, group)).isEqualTo(whole);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.1, -1e300, 1e-300, Double.MIN_VALUE, Double.MAX_VALUE, 8388608})
  void equalFloatsHaveTheirOwnValueAsTheirMeanAndNoSpread(double value) {
    Moments moments = Moments.of(VoxelType.FLOAT64);
    long[] words = ofDoubles(value, value, value, value);
    assertThat(moments.mean(words, 4)).isEqualTo(value);
    assertThat(moments.deviation(words, 4)).isZero();
  }

  @Test
  void aSmallSpreadSurvivesALargeMean() {
    long[] words = ofDoubles(1e15 + 1, 1e15 + 3, 1e15 + 1, 1e15 + 3);
    assertThat(Moments.of(VoxelType.FLOAT64).deviation(words, 4)).isEqualTo(1);
  }

  @Test
  void nanAndInfinitySpreadAsInNumpy() {
    Moments moments = Moments.of(VoxelType.FLOAT64);
    long[] withNan = ofDoubles(1, 2, Double.NaN);
    assertThat(moments.mean(withNan, 3)).isNaN();
    assertThat(Double.longBitsToDouble(moments.minBits(withNan))).isNaN();
    assertThat(Double.longBitsToDouble(moments.maxBits(withNan))).isNaN();
    long[] infinite = ofDoubles(1, 2, Double.NEGATIVE_INFINITY);
    assertThat(moments.sum(infinite, 3)).isEqualTo(Double.NEGATIVE_INFINITY);
    assertThat(moments.deviation(infinite, 3)).isNaN();
    assertThat(Double.longBitsToDouble(moments.maxBits(infinite))).isEqualTo(2);
    assertThat(moments.sum(ofDoubles(Double.POSITIVE_INFINITY, 0, Double.NEGATIVE_INFINITY), 3))
        .isNaN();
  }

  @ParameterizedTest
  @EnumSource(names = {"UINT16", "UINT32", "UINT64"})
  void theLargestObjectOverflowsNothing(VoxelType type) {
    Moments moments = Moments.of(type);
    long[] words = momentsOf(type, List.of(-1L, 0L), 2);
    for (long count = 2; count < Moments.MOST_VOXELS; count *= 2) {
      moments.merge(words.clone(), 0, words);
    }
    double half = (Math.pow(256, type.bytes()) - 1) / 2;
    assertThat(moments.mean(words, Moments.MOST_VOXELS)).isEqualTo(half);
    assertThat(moments.deviation(words, Moments.MOST_VOXELS))
        .isCloseTo(half, withinPercentage(1e-13));
    assertThat(((IntegerMoments) moments).sumFitsLong(words, Moments.MOST_VOXELS))
        .isEqualTo(type == VoxelType.UINT16);
  }
}
