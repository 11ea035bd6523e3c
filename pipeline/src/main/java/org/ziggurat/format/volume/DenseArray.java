package org.ziggurat.format.volume;

import java.util.ArrayList;
import java.util.List;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.pieces.SampleLayout;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;

/**
 * Where each value of an array lies among its bytes.
 *
 * @param layout counts x in stored units, of which a row of nibbles has half as many as values
 * @param slab the largest box that the array holds whole before going on along its slowest axis of
 *     space: usually one plane. Reading slab after slab is reading the bytes in order.
 */
public record DenseArray(Coords shape, StoredSample sample, SampleLayout layout, Coords slab) {
  /**
   * An array of some dimensions, the fastest first. Several may share an axis, and then the faster
   * runs within the slower.
   *
   * @param file names the array in errors
   */
  public static DenseArray of(Object file, StoredSample sample, List<Extent> extents) {
    Coords shape = shapeOf(file, extents);
    Coords done = Coords.ONES;
    Coords steps = Coords.ZEROS;
    Coords slab = Coords.ONES;
    List<Long> channels = List.of(0L);
    long step = sample.storedType().bytes();
    for (Extent extent : extents) {
      Axis axis = extent.axis();
      if (axis == Axis.C) {
        channels = repeated(channels, extent.size(), step);
      } else if (done.get(axis) == 1) {
        steps = steps.with(axis, step);
      } else if (extent.size() > 1 && steps.get(axis) * done.get(axis) != step) {
        throw new UnreadVariantException(
            file, "an array with two separate axes of " + axis.letter());
      }
      if (Axis.SPATIAL.contains(axis) && extent.size() > 1) {
        slab = done.with(Axis.X, shape.x());
      }
      done = done.with(axis, done.get(axis) * extent.size());
      step *= axis == Axis.X ? sample.storedBox(Box.of(shape)).shape().x() : extent.size();
    }
    return new DenseArray(
        shape, sample, new SampleLayout(channels, steps, sample.storedType().bytes(), step), slab);
  }

  private static Coords shapeOf(Object file, List<Extent> extents) {
    Coords shape = Coords.ONES;
    for (Extent extent : extents) {
      Limits.checkShape(file, Coords.ONES.with(extent.axis(), extent.size()));
      shape = shape.with(extent.axis(), shape.get(extent.axis()) * extent.size());
      Limits.checkShape(file, shape);
    }
    return shape;
  }

  private static List<Long> repeated(List<Long> offsets, long times, long step) {
    List<Long> all = new ArrayList<>();
    for (long i = 0; i < times; i++) {
      for (long offset : offsets) {
        all.add(offset + i * step);
      }
    }
    return all;
  }

  /** The length of the whole array as it is stored, before any compression. */
  public long bytes() {
    return layout.bytes();
  }

  /** Some of the channels, in any order: 2, 1, 0 makes RGB of BGRA. */
  public DenseArray withChannels(List<Integer> chosen) {
    return part(
        shape.with(Axis.C, chosen.size()),
        chosen.stream().map(layout.channels()::get).toList(),
        layout.steps());
  }

  /** Every so many time points, from one on. Their number must divide by the period. */
  public DenseArray withTimePoints(long first, long period) {
    long step = layout.steps().t();
    return part(
        shape.with(Axis.T, shape.t() / period),
        layout.channels().stream().map(offset -> offset + first * step).toList(),
        layout.steps().with(Axis.T, step * period));
  }

  private DenseArray part(Coords size, List<Long> channels, Coords steps) {
    return new DenseArray(
        size,
        sample,
        new SampleLayout(channels, steps, layout.sampleBytes(), bytes()),
        slab.min(size));
  }

  /** An uncalibrated image of this shape and type. */
  public ImageInfo describe(String name) {
    return ImageInfo.of(name, shape, sample.type());
  }
}
