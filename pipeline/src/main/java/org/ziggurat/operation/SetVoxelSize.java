package org.ziggurat.operation;

import java.util.function.UnaryOperator;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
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
          return new SourceWithInfo(source, source.info().withCalibration(calibration));
        };
    return new Series(
        rescale.apply(series.image()), series.labels().stream().map(rescale).toList());
  }
}
