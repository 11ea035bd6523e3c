package org.ziggurat.codec.decode;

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

class PackedPixelsTest {
  @Property(tries = 100, seed = "6")
  void eachSampleGoesToItsPlaneAndNowhereElse(@ForAll boolean withVectors, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int width = random.nextInt(1, random.nextBoolean() ? 40 : 12_000);
    int rows = random.nextInt(1, 6);
    int first = random.nextInt(3);
    int height = first + rows + random.nextInt(2);
    int rowBytes = 4 * (width + random.nextInt(2));
    MemorySegment packed =
        Voxels.random(Coords.zyx(1, rows, rowBytes), VoxelType.UINT8, seed).voxels();
    byte[] expected = new byte[3 * width * height];
    for (int sample = 0; sample < 3; sample++) {
      for (int i = 0; i < rows * width; i++) {
        expected[(sample * height + first) * width + i] =
            packed.get(JAVA_BYTE, (long) (i / width) * rowBytes + 4L * (i % width) + 3 - sample);
      }
    }
    MemorySegment planes = Arena.ofAuto().allocate(expected.length);

    new PackedPixels(() -> withVectors)
        .unpack(
            packed, rowBytes, first, rows, new Canvas(planes, width, height, 3, 1, width, height));

    assertThat(Arrays.mismatch(planes.toArray(JAVA_BYTE), expected)).isEqualTo(-1);
  }
}
