package org.ziggurat.codec.quick;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepeatBitmapTest {
  /** One table serves every plane, since what a longer one leaves behind must not show. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everySearchEqualsItsDefinition(boolean withVectors) {
    SplittableRandom random = new SplittableRandom(5);
    RepeatBitmap bitmap = new RepeatBitmap();
    for (int trial = 0; trial < 200; trial++) {
      int end = random.nextInt(trial % 10 == 0 ? 40_000 : 1500);
      int row = random.nextInt(1, 400);
      byte[] plane = streaks(end + LongAccess.SLACK, row, random);
      bitmap.mark(plane, end, row, withVectors);
      int[][] expected = new int[3][end + 1];
      int[][] found = new int[3][end + 1];
      for (int i = end; i >= 0; i--) {
        int left = repeats(plane, i, end, 1) ? expected[0][i + 1] : i;
        int above = repeats(plane, i, end, row) ? expected[1][i + 1] : i;
        expected[0][i] = left;
        expected[1][i] = above;
        expected[2][i] = i == end || Math.max(left, above) - i >= 8 ? i : expected[2][i + 1];
        found[0][i] = bitmap.nextLeft(i);
        found[1][i] = bitmap.nextAbove(i);
        found[2][i] = Math.min(end, bitmap.nextStart(i));
      }
      assertThat(found).isDeepEqualTo(expected);
    }
  }

  private static boolean repeats(byte[] plane, int at, int end, int distance) {
    return at >= Math.ceilDiv(distance, 64) * 64 && at < end && plane[at] == plane[at - distance];
  }

  /**
   * Stretches of noise, of one value and of the row above, in values that differ in any one bit.
   */
  private static byte[] streaks(int size, int row, SplittableRandom random) {
    byte[] plane = new byte[size];
    int longest = 1 << random.nextInt(2, 9);
    int kind = 0;
    for (int i = row; i < size; i++) {
      kind = random.nextInt(longest) == 0 ? random.nextInt(3) : kind;
      plane[i] = kind == 0 ? (byte) (1 << random.nextInt(9)) : plane[i - (kind == 1 ? 1 : row)];
    }
    return plane;
  }
}
