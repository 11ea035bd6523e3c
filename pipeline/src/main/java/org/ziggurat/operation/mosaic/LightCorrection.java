package org.ziggurat.operation.mosaic;

import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.format.mosaic.VoxelRow;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;

/**
 * What evens out one channel's planes: each voxel becomes {@code (raw - dark) / flat}.
 *
 * @param dark a plane of what the camera gives without light; empty for zeros
 * @param flat a plane whose mean is 1; empty for ones
 */
@SuppressWarnings("ArrayRecordComponent") // Planes are large, and are never changed or compared.
record LightCorrection(float[] dark, float[] flat) {
  /** A plane is held as floats, so a larger image is no camera's frame. */
  static final long MOST_PIXELS = 1 << 26;

  /** A plane of positive values, scaled in place to a mean of 1. */
  static float[] normalised(float[] plane) {
    double sum = 0;
    for (float value : plane) {
      sum += value;
    }
    for (int i = 0; i < plane.length; i++) {
      plane[i] = (float) (plane[i] / (sum / plane.length));
    }
    return plane;
  }

  /** The plane of an image at t, c and z. */
  static float[] planeOf(Source image, Coords at) {
    Coords shape = image.info().shape();
    VoxelType type = image.info().type();
    Box box = Box.at(at, Coords.zyx(1, shape.y(), shape.x()));
    float[] plane = new float[(int) box.volume()];
    try (GrowingBuffer buffer = new GrowingBuffer();
        Source.Reader reader = image.newReader(new ReadMeter())) {
      Block block = new Block(box, type, buffer.take(box.volume() * type.bytes()));
      reader.read(block);
      VoxelRow scratch = new VoxelRow();
      int width = (int) shape.x();
      for (int start = 0; start < plane.length; start += width) {
        double[] row = scratch.load(block, (long) start * type.bytes(), width);
        for (int x = 0; x < width; x++) {
          plane[start + x] = (float) row[x];
        }
      }
    }
    return plane;
  }

  /** Corrects a run of voxels whose first is at an index of the plane. */
  void apply(double[] values, int start, int count) {
    for (int i = 0; i < count && dark.length > 0; i++) {
      values[i] -= dark[start + i];
    }
    for (int i = 0; i < count && flat.length > 0; i++) {
      values[i] /= flat[start + i];
    }
  }
}
