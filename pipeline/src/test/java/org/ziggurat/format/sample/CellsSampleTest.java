package org.ziggurat.format.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Voxels;

class CellsSampleTest {
  @Test
  void aVoxelIsTheSameWhicheverBoxItIsReadIn() {
    Box wide = new Box(new Coords(0, 0, 22, 70, 80), new Coords(1, 2, 26, 230, 250));
    Box narrow = new Box(new Coords(0, 1, 23, 95, 97), new Coords(1, 2, 25, 193, 200));
    Voxels.assertSame(read(narrow), Voxels.crop(read(wide), narrow));
  }

  @Test
  void theMiddlePlaneHasBrightNucleiOnADarkBackground() {
    Block plane = read(Box.at(new Coords(0, 0, 24, 0, 0), Coords.zyx(1, 192, 192)));
    double[] values =
        LongStream.range(0, 192 * 192)
            .mapToDouble(i -> plane.type().getDouble(plane.voxels(), i))
            .sorted()
            .toArray();
    assertThat(values[values.length / 2]).isBetween(90.0, 110.0);
    assertThat(values[values.length * 19 / 20]).isGreaterThan(1000);
  }

  private static Block read(Box box) {
    Block block = Voxels.zeros(box, VoxelType.UINT16);
    try (Source.Reader reader = new CellsSample().newReader(new ReadMeter())) {
      reader.read(block);
    }
    return block;
  }
}
