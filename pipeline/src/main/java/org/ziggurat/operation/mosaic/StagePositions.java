package org.ziggurat.operation.mosaic;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.settings.VoxelSize;

/**
 * Where separate images lie to each other, in voxels, by their origins or their first planes'
 * positions.
 *
 * @param voxelSize the user's, which counts before the images' own
 * @param usesZ whether stacks are also set off in z
 */
record StagePositions(Optional<VoxelSize> voxelSize, boolean usesZ, Consumer<String> notes) {

  /** Whether an image states a stage position, as against lying at 0 for want of one. */
  static boolean isStated(ImageInfo info) {
    PlaneTable planes = info.metadata().planes();
    return !Double.isNaN(planes.first(Column.POSITION_X) + planes.first(Column.POSITION_Y));
  }

  static boolean hasOrigin(ImageInfo info) {
    return info.calibration().x().origin() != 0 || info.calibration().y().origin() != 0;
  }

  /**
   * Each image's first voxel, from the least on each axis.
   *
   * @param cameraToStage see {@link Source#cameraToStage}
   */
  List<Coords> of(List<ImageInfo> images, Affine cameraToStage) {
    boolean areStacks = usesZ && images.stream().allMatch(info -> info.shape().z() > 1);
    Affine toCamera = cameraToStage.inverse();
    long[] z =
        rounded(images.stream().mapToDouble(info -> inVoxels(Axis.Z, info)))
            .filter(_ -> areStacks)
            .orElse(new long[images.size()]);
    long[] y = inPlane(Axis.Y, images, toCamera);
    long[] x = inPlane(Axis.X, images, toCamera);
    return IntStream.range(0, z.length).mapToObj(i -> new Coords(0, 0, z[i], y[i], x[i])).toList();
  }

  private long[] inPlane(Axis axis, List<ImageInfo> images, Affine toCamera) {
    int row = Axis.SPATIAL.indexOf(axis);
    ToDoubleFunction<ImageInfo> position =
        info -> toCamera.apply(row, 0, inVoxels(Axis.Y, info), inVoxels(Axis.X, info));
    return rounded(images.stream().mapToDouble(position))
        .orElseThrow(() -> needsSize(images.getFirst()));
  }

  private static Optional<long[]> rounded(DoubleStream positions) {
    double[] voxels = positions.toArray();
    double least = Arrays.stream(voxels).min().orElseThrow();
    if (Double.isNaN(least)) {
      return Optional.empty();
    }
    // Capped so that the mosaic's size is refused as too large, and does not overflow.
    return Optional.of(
        Arrays.stream(voxels).mapToLong(at -> Math.round(Math.min(at - least, 0x1p40))).toArray());
  }

  /** NaN if the position is a length and the size of a voxel is not known. */
  private double inVoxels(Axis axis, ImageInfo info) {
    Spacing spacing = info.calibration().get(axis);
    double stated = spacing.physical() ? spacing.step() : Double.NaN;
    double step = voxelSize.map(size -> size.get(axis).orElse(stated)).orElse(stated);
    PlaneTable planes = info.metadata().planes();
    double stage = planes.first(Column.position(axis));
    // A stack that runs downwards has no origin in z, and its first plane is not its lowest.
    if (spacing.origin() != 0 || Double.isNaN(stage) || axis == Axis.Z) {
      return spacing.origin() / (spacing.physical() ? step : spacing.step());
    }
    if (planes.hasStageUnits() && stage != 0) {
      notes.accept("The stage positions have no unit, and are taken for micrometres.");
    }
    return stage == 0 ? 0 : stage / step;
  }

  private static SettingsException needsSize(ImageInfo info) {
    return new SettingsException(
        info.name() + " has a stage position but no pixel size to place it by; pass --voxel-size.");
  }
}
