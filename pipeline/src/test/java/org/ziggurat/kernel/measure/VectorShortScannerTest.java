package org.ziggurat.kernel.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VectorShortScannerTest {
  /** The longest runs of the greatest values would overflow sums that were kept for too long. */
  @ParameterizedTest
  @CsvSource({"0,0,40", "32768,0,40", "0,65500,4096", "32768,32700,4096", "0,65500,3"})
  void givesTheWordsOfThePlainLoop(int flip, int least, int longestRun) {
    Random random = new Random(1);
    short[] voxels = new short[ObjectRuns.BAND_VOXELS + 5000];
    for (int i = 0; i < voxels.length; i++) {
      voxels[i] = (short) random.nextInt(least, least == 0 ? 1 << 16 : least + 36);
    }
    RunList runs = new RunList();
    for (int start = 0; start < voxels.length; ) {
      int length = Math.min(random.nextInt(1, longestRun + 1), voxels.length - start);
      runs.add(start, length, random.nextInt(2));
      start += length + random.nextInt(longestRun < 10 ? 50 : 3);
    }
    ObjectRuns objects = ObjectRuns.of(new long[] {7, 9}, runs);
    MemorySegment chunk = MemorySegment.ofArray(voxels);

    assertThat(new VectorShortScanner(flip).scan(objects, chunk))
        .isEqualTo(new ShortMoments.Shorts(flip).scan(objects, chunk));
  }
}
