package org.ziggurat.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.util.SplittableRandom;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;

/** Whole images in memory, for tests to make and compare. */
public final class Voxels {
  private Voxels() {}

  public static Block zeros(Box box, VoxelType type) {
    return Block.allocate(box, type, Arena.ofAuto());
  }

  /** Values over an integer type's whole range, or floats of either sign. */
  public static Block random(Coords shape, VoxelType type, long seed) {
    Block block = zeros(Box.of(shape), type);
    SplittableRandom random = new SplittableRandom(seed);
    for (long i = 0; i < shape.volume(); i++) {
      long bits =
          switch (type) {
            case FLOAT32 -> Float.floatToRawIntBits((float) random.nextGaussian(0, 1000));
            case FLOAT64 -> Double.doubleToRawLongBits(random.nextGaussian(0, 1000));
            default -> random.nextLong();
          };
      type.setBits(block.voxels(), i, bits);
    }
    return block;
  }

  public static Block readAll(Source source) {
    Block block = zeros(source.info().bounds(), source.info().type());
    try (Source.Reader reader = source.newReader(new ReadMeter())) {
      reader.read(block);
    }
    return block;
  }

  public static Block crop(Block block, Box box) {
    Block part = zeros(box, block.type());
    part.copyFrom(block);
    return part;
  }

  /** Fails, naming the first voxel that differs, unless both are the same bit for bit. */
  public static void assertSame(Block actual, Block expected) {
    assertThat(actual.type()).isEqualTo(expected.type());
    assertThat(actual.box()).isEqualTo(expected.box());
    long offset = actual.voxels().mismatch(expected.voxels());
    if (offset >= 0) {
      VoxelType type = actual.type();
      long index = offset / type.bytes();
      assertThat(type.getBits(actual.voxels(), index))
          .as("%s voxel %d of %s", type, index, actual.box())
          .isEqualTo(type.getBits(expected.voxels(), index));
    }
  }
}
