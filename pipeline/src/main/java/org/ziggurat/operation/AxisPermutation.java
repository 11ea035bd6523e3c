package org.ziggurat.operation;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;

/** Another source with its axes renamed, and transposed if that changes their order. */
final class AxisPermutation implements ComputedSource {
  private final Source source;

  /** The new name of each of the source's five axes. */
  private final List<Axis> names;

  private final ImageInfo info;

  /** Whether the voxels lie in memory in the same order under both namings. */
  private final boolean sameOrder;

  private AxisPermutation(Source source, List<Axis> names) {
    this.source = source;
    this.names = names;
    ImageInfo old = source.info();
    Calibration calibration = Calibration.NONE;
    List<Axis> order = new ArrayList<>();
    for (Axis was : Axis.ALL) {
      Axis now = names.get(was.ordinal());
      if (now == was || (Axis.SPATIAL.contains(now) && Axis.SPATIAL.contains(was))) {
        calibration = calibration.with(now, old.calibration().get(was));
      }
      if (old.shape().get(was) > 1) {
        order.add(now);
      }
    }
    sameOrder = order.equals(order.stream().sorted().toList());
    info =
        old.withShape(fromSource(old.shape()))
            .withCalibration(calibration)
            .withMetadata(old.metadata().withAxes(names));
  }

  /**
   * The given letters name the source's last axes. If those leave out an axis longer than 1, the
   * letters name y, x and the axes longer than 1 instead.
   */
  static Source of(Source source, List<Axis> given) {
    Coords shape = source.info().shape();
    List<Axis> present =
        Axis.ALL.stream()
            .filter(axis -> shape.get(axis) > 1 || axis == Axis.Y || axis == Axis.X)
            .toList();
    List<Axis> last = Axis.ALL.subList(5 - given.size(), 5);
    List<Axis> named = last.containsAll(present) ? last : present;
    if (named.size() != given.size()) {
      String sizes =
          present.stream()
              .map(axis -> axis.letter() + "=" + shape.get(axis))
              .collect(Collectors.joining(", "));
      throw new SettingsException(
          "--axes needs a letter for each axis of "
              + source.info().name()
              + ", which has "
              + sizes
              + ".");
    }
    Iterator<Axis> unused = Axis.ALL.stream().filter(axis -> !given.contains(axis)).iterator();
    List<Axis> names =
        Axis.ALL.stream()
            .map(axis -> named.contains(axis) ? given.get(named.indexOf(axis)) : unused.next())
            .toList();
    if (shape.get(Axis.ALL.get(names.indexOf(Axis.C))) > 100_000) {
      throw new SettingsException(
          "--axes would give "
              + source.info().name()
              + " over 100,000 channels; check the order of its letters.");
    }
    return names.equals(Axis.ALL) ? source : new AxisPermutation(source, names);
  }

  private Coords fromSource(Coords inSource) {
    return Coords.of(axis -> inSource.get(Axis.ALL.get(names.indexOf(axis))));
  }

  private Coords toSource(Coords renamed) {
    return Coords.of(axis -> renamed.get(names.get(axis.ordinal())));
  }

  @Override
  public ImageInfo info() {
    return info;
  }

  @Override
  public Layout layout() {
    Layout old = source.layout();
    long readerBytes = sameOrder ? old.readerBytes() : PieceReader.memoryBytes(source);
    return new Layout(
        fromSource(old.block()),
        fromSource(old.origin()),
        old.storedBytes(),
        readerBytes,
        old.isSequential());
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    PieceReader reader = new PieceReader(source, meter);
    return Reader.of(
        into -> {
          Box inSource = inputRegion(into.box());
          if (sameOrder) {
            reader.read(new Block(inSource, into.type(), into.voxels()));
          } else {
            reader.read(inSource, piece -> transpose(piece, into));
          }
        },
        reader::close);
  }

  @Override
  public Source input() {
    return source;
  }

  @Override
  public ComputedSource withInput(Source same) {
    return new AxisPermutation(same, names);
  }

  @Override
  public Box inputRegion(Box region) {
    return new Box(toSource(region.min()), toSource(region.max()));
  }

  @Override
  public ReadPattern inputPattern(ReadPattern own) {
    List<Coords> shapes = own.shapes().stream().map(this::toSource).toList();
    return new ReadPattern(shapes, own.isXFastest() && sameOrder, own.threads());
  }

  private void transpose(Block piece, Block into) {
    VoxelType type = into.type();
    Box part = new Box(fromSource(piece.box().min()), fromSource(piece.box().max()));
    long stride = piece.box().shape().indexOf(toSource(Coords.ZEROS.with(Axis.X, 1)));
    long width = part.shape().x();
    for (Coords row : part.with(Axis.X, part.min().x(), part.min().x() + 1).positions()) {
      long from = piece.offsetOf(toSource(row)) / type.bytes();
      long to = into.offsetOf(row) / type.bytes();
      for (long x = 0; x < width; x++) {
        type.setBits(into.voxels(), to + x, type.getBits(piece.voxels(), from + x * stride));
      }
    }
  }
}
