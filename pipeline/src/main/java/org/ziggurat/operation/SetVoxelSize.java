package org.ziggurat.operation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Transform;
import org.ziggurat.settings.VoxelSize;

/** Corrects the voxel size of an image and of its masks. */
public record SetVoxelSize(VoxelSize size) implements SeriesOperation {
  @Override
  public Series apply(Series series) {
    Calibration old = series.image().info().calibration();
    UnaryOperator<Source> rescale =
        source -> {
          Calibration calibration = source.info().calibration();
          for (Axis axis : Axis.SPATIAL) {
            if (size.get(axis).isPresent()) {
              // A mask on a grid of its own keeps its ratio to the image, and its offset from it.
              Spacing image = old.get(axis);
              Spacing own = calibration.get(axis);
              double step = size.get(axis).getAsDouble();
              double offset = (own.origin() - image.origin()) / image.step() * step;
              double origin =
                  image.physical() ? image.origin() : image.origin() / image.step() * step;
              calibration =
                  calibration.with(
                      axis, new Spacing(own.step() / image.step() * step, origin + offset, true));
            }
          }
          return new SourceWithInfo(source, recalibrated(source.info(), calibration));
        };
    return new Series(
        rescale.apply(series.image()), series.labels().stream().map(rescale).toList());
  }

  /** The size is that in the first coordinate system. In the others, each voxel stays put. */
  private static ImageInfo recalibrated(ImageInfo info, Calibration calibration) {
    List<Transform> transforms = new ArrayList<>(info.metadata().transforms());
    for (int index = 1; index < transforms.size(); index++) {
      Affine toOld = calibration.toAffine().inverse().then(info.calibration().toAffine());
      Transform other = transforms.get(index);
      transforms.set(index, new Transform(other.system(), toOld.then(other.map())));
    }
    return info.withCalibration(calibration)
        .withMetadata(metadata -> metadata.transforms(transforms));
  }
}
