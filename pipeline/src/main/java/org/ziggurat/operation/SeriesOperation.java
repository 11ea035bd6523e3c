package org.ziggurat.operation;

import java.util.function.UnaryOperator;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Option;

/** An operation that treats each image, with its masks, by itself. */
public interface SeriesOperation extends Operation {
  Series apply(Series input);

  @Override
  default Dataset apply(Dataset input) {
    return input.withSeries(input.series().stream().map(this::apply).toList());
  }

  /** Does the same to an image and to its masks, which must then share its grid. */
  static Series onImageAndMasks(Series series, Option<?> option, UnaryOperator<Source> edit) {
    Coords shape = series.image().info().shape();
    for (Source label : series.labels()) {
      if (!label.info().shape().with(Axis.C, shape.c()).equals(shape)) {
        throw new SettingsException(
            option
                + " cannot be applied to the labels "
                + label.info().name()
                + ", whose shape differs from their image's; convert without it.");
      }
    }
    return new Series(edit.apply(series.image()), series.labels().stream().map(edit).toList());
  }
}
