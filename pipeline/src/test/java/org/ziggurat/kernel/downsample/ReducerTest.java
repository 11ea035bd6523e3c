package org.ziggurat.kernel.downsample;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Downsample;
import org.ziggurat.testing.Voxels;

class ReducerTest {
  @Property(tries = 300, seed = "2")
  void theFastKernelsEqualTheScalarOneOnAnyBits(@ForAll VoxelType type, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Coords shape =
        Coords.zyx(
            random.nextInt(1, 4),
            random.nextInt(1, 4),
            random.nextInt(1, random.nextBoolean() ? 200 : 9000));
    Block fine = Voxels.zeros(Box.of(shape), type);
    boolean extremes = random.nextBoolean();
    for (long i = 0; i < shape.volume(); i++) {
      type.setBits(fine.voxels(), i, extremes ? -1L - random.nextInt(2) : random.nextLong());
    }
    Coords step = Coords.zyx(random.nextInt(1, 3), random.nextInt(1, 3), 2);
    Block expected = reduce(fine, step, Downsample.MEAN, Optional.empty());

    Voxels.assertSame(
        reduce(fine, step, Downsample.MEAN, VectorReduction.find(type, Downsample.MEAN)), expected);
    Voxels.assertSame(
        reduce(fine, step, Downsample.MEAN, WordMean.find(type, Downsample.MEAN)), expected);
  }

  @ParameterizedTest
  @CsvSource({
    "MEAN, INT16, 1, 2, 2",
    "MEAN, INT16, 2, 3, 2",
    "MEAN, INT16, -1, -2, -2",
    "MEAN, INT16, -1, 0, 0",
    "MEAN, UINT64, -1, -1, -1",
    "MEAN, INT64, 9223372036854775807, 9223372036854775806, 9223372036854775806",
    "MODE, INT8, 5, -3, -3",
    "MODE, UINT64, -1, 7, 7",
    "MAX, UINT64, 7, -1, -1",
    "NEAREST, UINT8, 9, 1, 9"
  })
  void integersMergeExactly(
      Downsample method, VoxelType type, long left, long right, long expected) {
    assertThat(merge(method, type, left, right)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "MEAN, NaN, 1, NaN", "MEAN, Infinity, 1, Infinity", "MEAN, 1.7e308, 1.7e308, 1.7e308",
        "MEAN, 4.9e-324, 4.9e-324, 4.9e-324",
    "MAX, NaN, -5, -5", "MAX, NaN, NaN, -Infinity", "MODE, NaN, 3, 3", "MODE, NaN, NaN, NaN"
  })
  void floatsNeitherOverflowNorLoseNaN(
      Downsample method, double left, double right, double expected) {
    long bits =
        merge(
            method,
            VoxelType.FLOAT64,
            Double.doubleToLongBits(left),
            Double.doubleToLongBits(right));
    assertThat(bits).isEqualTo(Double.doubleToLongBits(expected));
  }

  private static long merge(Downsample method, VoxelType type, long left, long right) {
    Block pair = Voxels.zeros(Box.of(Coords.zyx(1, 1, 2)), type);
    type.setBits(pair.voxels(), 0, left);
    type.setBits(pair.voxels(), 1, right);
    return type.getBits(reduce(pair, Coords.zyx(1, 1, 2), method, Optional.empty()).voxels(), 0);
  }

  private static Block reduce(
      Block fine, Coords step, Downsample method, Optional<RowKernel> kernel) {
    Block coarse = Voxels.zeros(fine.box().cells(step), fine.type());
    new Reducer(fine.type(), method, kernel).reduce(fine, fine.box(), step, coarse);
    return coarse;
  }
}
