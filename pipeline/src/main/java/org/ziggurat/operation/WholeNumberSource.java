package org.ziggurat.operation;

import java.nio.file.Path;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;

/**
 * A mask that is stored as floats, as 32-bit integers. Reading a voxel that is no such number
 * fails, since rounding it would invent an object.
 *
 * @param file names the mask in messages
 */
record WholeNumberSource(Source input, Path file) implements ComputedSource {
  @Override
  public ImageInfo info() {
    return input.info().withType(VoxelType.INT32);
  }

  @Override
  public Layout layout() {
    Layout stored = input.layout();
    return new Layout(
        stored.block(),
        stored.origin(),
        stored.storedBytes(),
        PieceReader.memoryBytes(input),
        stored.isSequential());
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    PieceReader reader = new PieceReader(input, meter);
    return Reader.of(into -> reader.read(into.box(), piece -> copy(piece, into)), reader::close);
  }

  private void copy(Block piece, Block into) {
    Box box = piece.box();
    long width = box.shape().x();
    long from = 0;
    for (Coords row : box.with(Axis.X, box.min().x(), box.min().x() + 1).positions()) {
      long to = into.offsetOf(row) / Integer.BYTES;
      for (long x = 0; x < width; x++) {
        double value = piece.type().getDouble(piece.voxels(), from++);
        int label = (int) value;
        if (label != value) {
          throw refusal(value, row.with(Axis.X, row.x() + x));
        }
        VoxelType.INT32.setBits(into.voxels(), to + x, label);
      }
    }
  }

  private ZigguratException refusal(double value, Coords at) {
    boolean isWhole = Double.isFinite(value) && value == Math.rint(value);
    return new ZigguratException(
        "%s holds %s at %s (t,c,z,y,x), but %s."
            .formatted(
                file,
                input.info().type() == VoxelType.FLOAT32
                    ? Float.toString((float) value)
                    : Double.toString(value),
                at,
                isWhole
                    ? "labels that are stored as floats must fit 32-bit integers; save it with an"
                        + " integer type"
                    : "labels are whole numbers; give a mask that numbers its objects"));
  }

  @Override
  public ComputedSource withInput(Source same) {
    return new WholeNumberSource(same, file);
  }

  @Override
  public Box inputRegion(Box region) {
    return region;
  }
}
