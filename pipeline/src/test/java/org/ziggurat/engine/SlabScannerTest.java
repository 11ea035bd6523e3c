package org.ziggurat.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Voxels;
import org.ziggurat.util.Crc;

class SlabScannerTest {
  @Property(tries = 100, seed = "1")
  void slabsAreTheBlocksMemoryInOrderAndDivideNoWindow(
      @ForAll @IntRange(min = 1, max = 2) int channels,
      @ForAll @IntRange(min = 1, max = 5) int depth,
      @ForAll @IntRange(min = 1, max = 300) int height,
      @ForAll @IntRange(min = 1, max = 300) int width,
      @ForAll @IntRange(min = 1, max = 2) int stepZ,
      @ForAll @IntRange(min = 1, max = 2) int stepY) {
    Block block =
        Voxels.random(new Coords(1, channels, depth, height, width), VoxelType.UINT64, 1)
            .translate(new Coords(3, 2, 10, 600, 900));
    Coords step = Coords.zyx(stepZ, stepY, 2);
    List<Block> slabs = new ArrayList<>();

    int crc = new SlabScanner(block, step, slabs::add).finish();

    assertThat(crc).isEqualTo(Crc.of(block.voxels()));
    long offset = 0;
    for (Block slab : slabs) {
      Coords first = slab.box().min();
      assertThat(first.floorDiv(step).times(step)).isEqualTo(first);
      assertThat(block.offsetOf(first)).isEqualTo(offset);
      assertThat(slab.voxels().mismatch(Voxels.crop(block, slab.box()).voxels())).isEqualTo(-1);
      offset += slab.voxels().byteSize();
    }
    assertThat(offset).isEqualTo(block.voxels().byteSize());
  }

  @Test
  void advancesNoFurtherThanAskedAndVisitsEachSlabOnce() {
    Block block = Voxels.random(Coords.zyx(1, 4, SlabScanner.SLAB_BYTES), VoxelType.UINT8, 1);
    List<Long> rows = new ArrayList<>();
    SlabScanner scanner =
        new SlabScanner(block, Coords.ONES, slab -> rows.add(slab.box().min().y()));

    scanner.advanceTo(SlabScanner.SLAB_BYTES);
    assertThat(rows).containsExactly(0L);
    scanner.advanceTo(SlabScanner.SLAB_BYTES + 1);
    assertThat(rows).containsExactly(0L, 1L);
    assertThat(scanner.finish()).isEqualTo(scanner.finish());
    assertThat(rows).containsExactly(0L, 1L, 2L, 3L);
  }
}
