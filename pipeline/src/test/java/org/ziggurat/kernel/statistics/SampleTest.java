package org.ziggurat.kernel.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;

class SampleTest {
  private static final int PADDING = 3;

  @ParameterizedTest
  @CsvSource({"1, 500", "7, 500", "7, 3", "61, 10", "1001, 5000"})
  void itTakesEverySoManyVoxelsAcrossRowsAndNoneOfThePadding(int stride, int width) {
    int rows = 40;
    int[] padded =
        IntStream.range(0, rows * (width + PADDING))
            .map(at -> at % (width + PADDING) < width ? at - at / (width + PADDING) * PADDING : -1)
            .toArray();
    Sample sample = new Sample(Box.at(Coords.zyx(5, 9, 2), Coords.zyx(1, rows, width)), stride);

    for (long row = 0; row < rows; row++) {
      sample.include(
          VoxelType.INT32, MemorySegment.ofArray(padded), row * (width + PADDING), width);
    }

    int first = (int) sample.values[0];
    assertThat(first).isBetween(0, stride - 1);
    assertThat(sample.values)
        .containsExactly(
            IntStream.iterate(first, at -> at < rows * width, at -> at + stride)
                .asDoubleStream()
                .toArray());
  }
}
