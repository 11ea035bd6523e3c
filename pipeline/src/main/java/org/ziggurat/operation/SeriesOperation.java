package org.ziggurat.operation;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Metadata;
import org.ziggurat.image.MetadataPart;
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

  /** An operation's output, with a note if it has fewer facts than the input had. */
  static Dataset notingLosses(Dataset input, Dataset output, String operation) {
    Set<MetadataPart> lost = EnumSet.noneOf(MetadataPart.class);
    for (int index = 0; index < input.series().size(); index++) {
      Metadata before = input.series().get(index).image().info().metadata();
      Metadata after = output.series().get(index).image().info().metadata();
      if (after.planes().size() < before.planes().size()) {
        lost.add(MetadataPart.PLANES);
      }
      if (after.modulos().size() < before.modulos().size()) {
        lost.add(MetadataPart.MODULOS);
      }
      if (after.rescale().isEmpty() && before.rescale().isPresent()) {
        lost.add(MetadataPart.RESCALE);
      }
      if (after.orientation().size() < before.orientation().size()) {
        lost.add(MetadataPart.ORIENTATION);
      }
    }
    String parts = lost.stream().map(MetadataPart::description).collect(Collectors.joining("; "));
    return lost.isEmpty()
        ? output
        : output.plusNotes(
            List.of("Left out where they no longer hold after " + operation + ": " + parts + "."));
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
