package org.ziggurat.kernel.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Voxels;

class SummaryTest {
  @Property(tries = 200, seed = "3")
  void theFastRangesEqualTheScalarOneOnAnyBits(@ForAll VoxelType type, @ForAll long seed) {
    int count = new SplittableRandom(seed).nextInt(2, seed % 2 == 0 ? 100 : 20_000);
    MemorySegment voxels = Voxels.random(Coords.zyx(1, 1, count), VoxelType.INT64, seed).voxels();
    Range expected = new Range();
    expected.includeScalar(type, voxels, 1, count - 1);
    for (boolean vectors : List.of(true, false)) {
      Range range = new Range();
      long done =
          vectors
              ? VectorRange.include(range, type, voxels, 1, count - 1)
              : WordRange.include(range, type, voxels, 1, count - 1);
      range.includeScalar(type, voxels, 1 + done, count - 1 - done);
      assertThat(List.of(range.min(), range.max())).containsExactly(expected.min(), expected.max());
    }
  }

  @Test
  void aHotPixelSetsTheRangeButNotTheWindow() {
    Block image = Voxels.zeros(Box.of(Coords.zyx(1, 100, 100)), VoxelType.INT16);
    for (int i = 0; i < 10_000; i++) {
      VoxelType.INT16.setBits(image.voxels(), i, i == 77 ? 30_000 : i % 200 - 50);
    }
    assertThat(window(image)).isEqualTo(new DisplayWindow(-50, 30_000, -50, 149));
  }

  @Test
  void anImageOfNaNStillGetsAFiniteWindow() {
    Block image = Voxels.zeros(Box.of(Coords.zyx(1, 4, 4)), VoxelType.FLOAT32);
    image.voxels().fill((byte) -1);
    assertThat(window(image)).isEqualTo(new DisplayWindow(0, 1, 0, 1));
  }

  @Test
  void checksumsNameTheOneChunkThatDiffers() {
    int one = 0xE3069283;
    int other = 0x22620404;
    long far = 1L << 40;
    Checksum written = Checksum.ofChunk(3, one).plus(Checksum.ofChunk(far, one));

    assertThat(
            Checksum.ofChunk(far, other)
                .plus(Checksum.ofChunk(3, one))
                .onlyDifference(written, 2 * far))
        .hasValue(far);
    assertThat(Checksum.ofChunk(far, one).onlyDifference(written, 2 * far)).hasValue(3);
    assertThat(Checksum.ofChunk(4, one).plus(Checksum.ofChunk(far, one))).isNotEqualTo(written);
    assertThat(Checksum.ofChunk(3, one)).isEqualTo(new Checksum(0xE3069284L, 4 * 0xE3069284L));
    assertThat(Checksum.parse(written.toString())).hasValue(written);
  }

  private static DisplayWindow window(Block image) {
    ImageInfo info = ImageInfo.of("test", image.box().shape(), image.type());
    Summary summary = new Summary();
    summary.addVoxels(info, image, image.box());
    return summary.window(info, 0);
  }
}
