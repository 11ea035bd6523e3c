package org.ziggurat.operation;

import java.util.List;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Series;
import org.ziggurat.settings.Options;

/** Says what an image's axes really are, slowest first. */
public record RenameAxes(List<Axis> axes) implements SeriesOperation {
  @Override
  public Dataset apply(Dataset input) {
    return SeriesOperation.notingLosses(input, SeriesOperation.super.apply(input), "--axes");
  }

  @Override
  public Series apply(Series series) {
    return SeriesOperation.onImageAndMasks(
        series, Options.AXES, source -> AxisPermutation.of(source, axes));
  }
}
