package org.ziggurat.operation.mosaic;

import java.util.List;
import java.util.function.Supplier;
import org.ziggurat.format.mosaic.VoxelRow;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.operation.ComputedSource;

/**
 * An image with its light evened out, and rounded and clamped to its own type. Planes that were not
 * acquired stay 0.
 *
 * @param corrections one for each channel, which is asked for only when that is read
 */
record CorrectedSource(Source input, List<Supplier<LightCorrection>> corrections)
    implements ComputedSource {

  @Override
  public ImageInfo info() {
    return input.info();
  }

  @Override
  public Layout layout() {
    return input.layout();
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    Reader reader = input.newReader(meter);
    VoxelRow row = new VoxelRow();
    return Reader.of(
        into -> {
          reader.read(into);
          correct(into, row);
        },
        reader::close);
  }

  private void correct(Block block, VoxelRow row) {
    Box box = block.box();
    int count = (int) box.shape().x();
    long width = info().shape().x();
    Coords planes = box.shape().with(Axis.Y, 1).with(Axis.X, 1);
    for (Coords plane : Box.at(box.min(), planes).positions()) {
      if (!input.isAcquired(Box.at(plane, Coords.zyx(1, box.shape().y(), count)))) {
        continue;
      }
      LightCorrection correction = corrections.get((int) plane.c()).get();
      long offset = block.offsetOf(plane);
      for (long y = plane.y(); y < box.max().y(); y++) {
        correction.apply(row.load(block, offset, count), (int) (y * width + plane.x()), count);
        row.store(block, offset, count);
        offset += (long) count * block.type().bytes();
      }
    }
  }

  @Override
  public ComputedSource withInput(Source same) {
    return new CorrectedSource(same, corrections);
  }

  @Override
  public Box inputRegion(Box region) {
    return region;
  }
}
