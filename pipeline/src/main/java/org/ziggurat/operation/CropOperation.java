package org.ziggurat.operation;

import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Crop;
import org.ziggurat.settings.Options;

/** Keeps a box of an image and of its masks, which stays where it was in space. */
public record CropOperation(Crop crop) implements SeriesOperation {
  @Override
  public Series apply(Series series) {
    return SeriesOperation.onImageAndMasks(series, Options.CROP, this::cut);
  }

  private Source cut(Source source) {
    Coords shape = source.info().shape();
    for (Axis axis : Axis.ALL) {
      long to = crop.box().max().get(axis);
      if (crop.box().min().get(axis) >= shape.get(axis)
          || (to != Crop.OPEN && to > shape.get(axis))) {
        throw new SettingsException(
            "--crop "
                + crop
                + " reaches outside "
                + source.info().name()
                + ", whose "
                + axis.letter()
                + " runs from 0 to "
                + shape.get(axis)
                + ".");
      }
    }
    return new CroppedSource(source, crop.box().intersect(source.info().bounds()));
  }
}
