package org.ziggurat.codec.encode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Voxels;

class RgbInterleaverTest {
  private static final int MARGIN = 64;

  @Property(tries = 100, seed = "6")
  void eachSampleGoesToItsPixelAndNowhereElse(@ForAll boolean withVectors, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int pixels = random.nextInt(1, random.nextInt(4) > 0 ? 70 : 70_000);
    int from = random.nextInt(5);
    int step = from + pixels + random.nextInt(2);
    MemorySegment planes = Voxels.random(Coords.zyx(1, 3, step), VoxelType.UINT8, seed).voxels();
    byte[] expected = new byte[MARGIN + 3 * pixels + MARGIN];
    for (int i = 0; i < 3 * pixels; i++) {
      expected[MARGIN + i] = planes.get(JAVA_BYTE, from + (long) (i % 3) * step + i / 3);
    }
    MemorySegment out = Arena.ofAuto().allocate(expected.length);

    new RgbInterleaver(() -> withVectors)
        .interleave(planes, from, step, out.asSlice(MARGIN, 3L * pixels));

    assertThat(Arrays.mismatch(out.toArray(JAVA_BYTE), expected)).isEqualTo(-1);
  }
}
