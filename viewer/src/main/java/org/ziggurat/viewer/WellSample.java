package org.ziggurat.viewer;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.viewer.render.ChannelStyle;

/**
 * A few values of the middle plane of an image, from which its thumbnail is drawn. They are read
 * from a sparse set of rows, so that a map of 384 wells does not read 384 whole images.
 *
 * @param channels for each channel that is shown, {@code height} rows of {@code width} means
 */
record WellSample(int width, int height, List<float[]> channels) {
  private static final int ROWS_FOR_EACH_VALUE = 3;
  private static final long LEAST_READ_WIDTH = 4096;

  /** Reads the smallest stored level that is fine enough, and stops early once not wanted. */
  static WellSample read(Source image, int side, ReadMeter meter, BooleanSupplier isWanted) {
    Source level = image;
    for (Source smaller : image.reductions()) {
      Coords size = smaller.info().shape();
      level = Math.max(size.y(), size.x()) >= side ? smaller : level;
    }
    Coords shape = level.info().shape();
    double step = Math.max(1, (double) Math.max(shape.y(), shape.x()) / side);
    WellSample sample =
        new WellSample(
            (int) Math.max(1, Math.round((double) shape.x() / step)),
            (int) Math.max(1, Math.round((double) shape.y() / step)),
            new ArrayList<>());
    try (Source.Reader reader = level.newReader(meter);
        Arena arena = Arena.ofShared()) {
      Coords block = level.layout().block();
      MemorySegment buffer =
          arena.allocate(
              Math.min(block.y(), shape.y())
                  * Math.min(readWidth(block), shape.x())
                  * level.info().type().bytes(),
              64);
      for (int c = 0; c < ChannelStyle.initialCount(image.info()); c++) {
        Box middle = level.info().bounds().with(Axis.T, 0, 1).with(Axis.C, c, c + 1L);
        Box plane = middle.with(Axis.Z, shape.z() / 2, shape.z() / 2 + 1);
        plane = level.isAcquired(plane) ? plane : middle.with(Axis.Z, 0, 1);
        sample.channels.add(sample.means(level, reader, plane, buffer, isWanted));
      }
    }
    return sample;
  }

  private static long readWidth(Coords block) {
    return block.x() * Math.ceilDiv(LEAST_READ_WIDTH, block.x());
  }

  /** The rows that share a stored block are read together, so that it is decoded once. */
  private float[] means(
      Source level,
      Source.Reader reader,
      Box plane,
      MemorySegment buffer,
      BooleanSupplier isWanted) {
    Coords shape = plane.shape();
    Coords block = level.layout().block();
    long count = Math.min(shape.y(), (long) height * ROWS_FOR_EACH_VALUE);
    Map<Long, List<Long>> bands =
        LongStream.range(0, count)
            .mapToObj(row -> (2 * row + 1) * shape.y() / (2 * count))
            .collect(Collectors.groupingBy(y -> y / block.y(), TreeMap::new, Collectors.toList()));
    long readWidth = readWidth(block);
    float[] sums = new float[width * height];
    int[] counts = new int[sums.length];
    for (List<Long> rows : bands.values()) {
      for (long left = 0; left < shape.x() && isWanted.getAsBoolean(); left += readWidth) {
        Box box =
            plane
                .with(Axis.Y, rows.getFirst(), rows.getLast() + 1)
                .with(Axis.X, left, Math.min(shape.x(), left + readWidth));
        Block part = new Block(box, level.info().type(), buffer);
        reader.read(part);
        for (long y : rows) {
          long first = (y - rows.getFirst()) * box.shape().x() - left;
          for (long x = left; x < box.max().x(); x++) {
            int at = (int) (y * height / shape.y() * width + x * width / shape.x());
            sums[at] += (float) part.type().getDouble(part.voxels(), first + x);
            counts[at]++;
          }
        }
      }
    }
    for (int at = 0; at < sums.length; at++) {
      sums[at] /= (float) Math.max(1, counts[at]);
    }
    return sums;
  }
}
