package org.ziggurat.format.chunked;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelFiles;

/** A chunked array as an image. */
public final class ArraySource implements Source {
  private final ImageInfo info;
  private final ChunkedArray array;
  private final AxisOrder axes;
  private final Supplier<Layout> layout = new Lazy<>(this::measure);
  private final Supplier<List<Source>> reductions;
  private final Map<Integer, ChannelDisplay.Window> automaticRanges;

  private ArraySource(
      ImageInfo info,
      ChunkedArray array,
      AxisOrder axes,
      Supplier<List<Source>> reductions,
      Map<Integer, ChannelDisplay.Window> automaticRanges) {
    this.automaticRanges = automaticRanges;
    this.info = info;
    this.array = array;
    this.axes = axes;
    this.reductions = reductions;
  }

  /**
   * An uncalibrated image with unnamed channels.
   *
   * @param file names the array in messages
   */
  public static ArraySource of(Object file, String name, ChunkedArray array, AxisOrder axes) {
    Coords shape = axes.toCoords(array.shape());
    Limits.checkChannels(file, shape.c());
    return new ArraySource(
        ImageInfo.of(name, shape, array.type()), array, axes, List::of, Map.of());
  }

  /** The same, with a note if the axes are not stated and so are taken as the last of t,c,z,y,x. */
  public static ArraySource of(
      Object file,
      String name,
      ChunkedArray array,
      Optional<AxisOrder> stated,
      Consumer<String> notes) {
    ArraySource image =
        of(file, name, array, stated.orElseGet(() -> AxisOrder.trailing(file, array.shape())));
    if (stated.isEmpty() && array.shape().rank() > 2) {
      notes.accept(image.guessedAxesNote());
    }
    return image;
  }

  /** The same voxels with other metadata. The change must keep the shape and the type. */
  public ArraySource withInfo(UnaryOperator<ImageInfo> change) {
    return new ArraySource(change.apply(info), array, axes, reductions, automaticRanges);
  }

  public ArraySource calibrated(Calibration calibration) {
    return withInfo(image -> image.withCalibration(calibration));
  }

  /** The same image with its coarser levels, which are opened only if they are asked for. */
  public ArraySource withReductions(Supplier<List<Source>> levels) {
    return new ArraySource(info, array, axes, new Lazy<>(levels), automaticRanges);
  }

  /** See {@link Source#automaticRanges}. */
  public ArraySource withAutomaticRanges(Map<Integer, ChannelDisplay.Window> ranges) {
    return new ArraySource(info, array, axes, reductions, Map.copyOf(ranges));
  }

  /**
   * A coarser level of this image, in the same order of axes.
   *
   * @param factors where one is not stated, it follows from the sizes
   */
  public Source reduction(Object file, ChunkedArray level, Function<Axis, OptionalDouble> factors) {
    if (level.shape().rank() != array.shape().rank() || level.type() != info.type()) {
      throw ZigguratException.damaged(file, "its levels differ in rank or in type");
    }
    Coords shape = of(file, info.name(), level, axes).info.shape();
    Calibration calibration =
        Spacings.reduced(
            info.calibration(),
            axis ->
                factors
                    .apply(axis)
                    .orElse(Math.rint((double) info.shape().get(axis) / (double) shape.get(axis))));
    return new ArraySource(
        info.withShape(shape).withCalibration(calibration), level, axes, List::of, Map.of());
  }

  public AxisOrder axes() {
    return axes;
  }

  private String guessedAxesNote() {
    Coords shape = info.shape();
    String order = String.join(",", axes.letters().replace("-", "").split(""));
    String colour =
        shape.x() == 3 || shape.x() == 4
            ? " Its last has size " + shape.x() + " and may be colour."
            : "";
    return "%s does not name its axes, so they are taken as %s.%s Use --axes to correct them."
        .formatted(info.name(), order, colour);
  }

  @Override
  public ImageInfo info() {
    return info;
  }

  @Override
  public Layout layout() {
    return layout.get();
  }

  private Layout measure() {
    Coords block = axes.toCoords(array.block()).min(info.shape());
    return Layout.of(block, array.storedBytes(), array.readerBytes());
  }

  @Override
  public List<Source> reductions() {
    return reductions.get();
  }

  @Override
  public Map<Integer, ChannelDisplay.Window> automaticRanges() {
    return automaticRanges;
  }

  @Override
  public List<VoxelFiles> files(Box region) {
    return array.files(axes.toDims(region.min(), 0), axes.toDims(region.max(), 1));
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    DecodeBuffers buffers = new DecodeBuffers(meter);
    return new Reader() {
      @Override
      public void read(Block into) {
        if (!info.bounds().contains(into.box()) || into.type() != info.type()) {
          throw new IllegalArgumentException(into.box() + " is no block of " + info.name());
        }
        if (!into.box().isEmpty()) {
          array.read(regionOf(into), buffers);
        }
      }

      @Override
      public void close() {
        buffers.close();
      }
    };
  }

  private ArrayRegion regionOf(Block block) {
    Coords size = block.box().shape();
    Dims steps = AxisOrder.TCZYX.toDims(size, 1).strides(1);
    return new ArrayRegion(
        axes.toDims(block.box().min(), 0),
        axes.toDims(size, 1),
        block.voxels(),
        block.type(),
        0,
        axes.toDims(AxisOrder.TCZYX.toCoords(steps), 0));
  }
}
