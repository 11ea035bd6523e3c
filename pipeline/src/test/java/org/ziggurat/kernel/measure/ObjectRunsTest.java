package org.ziggurat.kernel.measure;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Specimens;
import org.ziggurat.testing.Voxels;

class ObjectRunsTest {
  @Test
  void runsThatAreMovedToAnotherChunkCoverTheVoxelsThatBothHold() {
    Coords shape = Coords.zyx(6, 12, 14);
    Block mask = Specimens.mask(shape, VoxelType.UINT8, 1, 1);
    Block image = Voxels.random(shape, VoxelType.UINT16, 2);
    Box own = new Box(Coords.ZEROS, Coords.zyx(4, 9, 10));
    Box other = new Box(new Coords(0, 0, 2, 3, 5), shape);
    ImageInfo info = ImageInfo.of("mask", shape, mask.type());
    ObjectRuns runs = new MaskScanner(info, Voxels.crop(mask, own)).runs().movedTo(own, other);

    long[] found =
        Moments.of(image.type()).newScanner().scan(runs, Voxels.crop(image, other).voxels());

    long[] expected = new long[256];
    for (Coords voxel : own.intersect(other).positions()) {
      expected[(int) mask.valueAt(voxel)] += (long) image.valueAt(voxel);
    }
    long[] sums = new long[256];
    sums[0] = expected[0];
    for (int object = 0; object < runs.count(); object++) {
      sums[(int) found[1 + object]] = found[1 + runs.count() + 3 * object];
    }
    assertThat(sums).isEqualTo(expected);
  }
}
