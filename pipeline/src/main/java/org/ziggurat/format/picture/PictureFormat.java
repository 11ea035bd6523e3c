package org.ziggurat.format.picture;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Settings;

/** Single PNG and JPEG files. */
public final class PictureFormat implements InputFormat {
  @Override
  public Optional<Dataset> open(Probe input, Settings settings) throws IOException {
    // A 3DHistech slide's .mrxs file is only a JPEG overview of the slide.
    if (!input.isLocal()
        || !Picture.isPicture(input.head())
        || input.path().toString().endsWith(".mrxs")) {
      return Optional.empty();
    }
    PictureTags tags = PictureTags.all(settings);
    Picture picture = Picture.open(input, tags);
    Source source =
        PictureSource.of(
            tags.applyTo(picture.info()), Coords.ONES, List.<@Nullable Picture>of(picture));
    String format = picture instanceof Png ? "PNG" : "JPEG";
    return Optional.of(
        Dataset.of(format, List.of(Series.of(source)), List.of(input.file()))
            .plusNotes(tags.notes()));
  }
}
