package org.ziggurat.operation.projection;

import java.util.ArrayList;
import java.util.List;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Rescale;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.operation.ComputedSource;
import org.ziggurat.operation.ReadPattern;
import org.ziggurat.settings.Projection;

/** Another source with z flattened to one plane, which is as thick as the stack was. */
final class ProjectedSource implements ComputedSource {
  private final Source stack;
  private final Projection method;
  private final ImageInfo info;

  ProjectedSource(Source stack, Projection method) {
    if (stack.info().metadata().rescale().filter(Rescale::differsAlongZ).isPresent()) {
      throw new ZigguratException(
          stack.info().name()
              + " has a slope and an intercept for each slice, so a projection of its stored values"
              + " would be wrong; convert it without --project.");
    }
    this.stack = stack;
    this.method = method;
    info = describe(stack.info(), method);
  }

  private static ImageInfo describe(ImageInfo stack, Projection method) {
    long depth = stack.shape().z();
    Calibration calibration = stack.calibration();
    if (!calibration.z().equals(Spacing.UNKNOWN)) {
      calibration = Spacings.reduced(calibration, axis -> axis == Axis.Z ? (double) depth : 1);
    }
    Affine toStack = Affine.scaling((double) depth, 1, 1).aboutCorner();
    ImageInfo flat =
        stack
            .withShape(stack.shape().with(Axis.Z, 1))
            .withCalibration(calibration)
            .withMetadata(stack.metadata().resampled(toStack, depth, 1));
    return method == Projection.SUM ? summed(flat, depth) : flat;
  }

  /** Sums lie on another scale than the planes, so what refers to that scale must follow. */
  private static ImageInfo summed(ImageInfo flat, long depth) {
    ImageInfo summed =
        flat.withType(sumType(flat.type(), depth))
            .withKind(ImageInfo.Kind.INTENSITY)
            .withChannels(
                (_, channel) ->
                    channel.withDisplay(
                        ChannelDisplay.USUAL
                            .withInverted(channel.display().isInverted())
                            .withHidden(channel.display().isHidden())));
    return flat.metadata()
        .rescale()
        .map(one -> new Rescale(one.slope(), one.intercept() * (double) depth, one.unit()))
        .map(all -> summed.withMetadata(metadata -> metadata.rescale(all)))
        .orElse(summed);
  }

  private static VoxelType sumType(VoxelType type, long depth) {
    if (type.isFloat() || type.bytes() == Long.BYTES) {
      return VoxelType.FLOAT64;
    }
    if (depth <= 1L << (Integer.SIZE - Byte.SIZE * type.bytes())) {
      return type.isUnsigned() ? VoxelType.UINT32 : VoxelType.INT32;
    }
    return type.isUnsigned() ? VoxelType.UINT64 : VoxelType.INT64;
  }

  @Override
  public ImageInfo info() {
    return info;
  }

  @Override
  public Layout layout() {
    Layout stored = stack.layout();
    return new Layout(
        stored.block().with(Axis.Z, 1),
        stored.origin().with(Axis.Z, 0),
        stored.storedBytes(),
        stored.readerBytes() + ProjectionReader.memoryBytes(stack, method),
        stored.isSequential());
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    return new ProjectionReader(stack, method, meter);
  }

  /** A level with fewer planes has a smaller sum, so it cannot stand in for this one. */
  @Override
  public List<Source> reductions() {
    long depth = stack.info().shape().z();
    return stack.reductions().stream()
        .filter(level -> method != Projection.SUM || level.info().shape().z() == depth)
        .<Source>map(level -> new ProjectedSource(level, method))
        .toList();
  }

  @Override
  public Source input() {
    return stack;
  }

  @Override
  public ComputedSource withInput(Source same) {
    return new ProjectedSource(same, method);
  }

  @Override
  public Box inputRegion(Box region) {
    return region.with(Axis.Z, 0, stack.info().shape().z());
  }

  /** One slab after another of a column, and then the next column. */
  @Override
  public ReadPattern inputPattern(ReadPattern own) {
    long depth = stack.info().shape().z();
    Coords slab = ProjectionReader.slabOf(stack).min(own.shapes().getFirst().with(Axis.Z, depth));
    List<Coords> shapes = new ArrayList<>(List.of(slab, slab.with(Axis.Z, depth)));
    own.shapes().forEach(shape -> shapes.add(shape.with(Axis.Z, depth)));
    return new ReadPattern(shapes, own.isXFastest(), own.threads());
  }
}
