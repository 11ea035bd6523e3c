package org.ziggurat.benchmarks;

import java.lang.foreign.Arena;
import java.util.Locale;
import java.util.SplittableRandom;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;

/** The kernels' input. */
final class KernelInputs {
  /** The usual chunk of a volume. */
  static final Coords CHUNK = Coords.zyx(32, 256, 256);

  private KernelInputs() {}

  /** Bright blobs on a camera's offset, with shot noise. It compresses about as real stacks do. */
  static Block lightSheet(Coords shape, VoxelType type) {
    Block block = Block.allocate(Box.of(shape), type, Arena.global());
    SplittableRandom random = new SplittableRandom(2);
    long index = 0;
    for (long z = 0; z < shape.z(); z++) {
      for (long y = 0; y < shape.y(); y++) {
        double row = Math.sin((double) z / 5 + 1) * Math.sin((double) y / 17);
        for (long x = 0; x < shape.x(); x++) {
          double signal = 1500 * Math.max(0, row * Math.sin((double) x / 23));
          double value = 100 + signal + Math.sqrt(signal + 4) * random.nextGaussian();
          type.setBits(block.voxels(), index++, bitsOf(value, type));
        }
      }
    }
    return block;
  }

  private static long bitsOf(double value, VoxelType type) {
    return switch (type) {
      case UINT8 -> (long) (value / 8);
      case FLOAT32 -> Float.floatToIntBits((float) value);
      case FLOAT64 -> Double.doubleToLongBits(value);
      default -> (long) value;
    };
  }

  static VoxelType type(String name) {
    return VoxelType.valueOf(name.toUpperCase(Locale.ROOT));
  }
}
