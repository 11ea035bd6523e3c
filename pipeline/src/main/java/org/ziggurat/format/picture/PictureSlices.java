package org.ziggurat.format.picture;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.SliceFormat;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Settings;

/** PNG or JPEG files as the planes of one image. */
public record PictureSlices(ImageInfo info, List<String> notes) implements SliceFormat<Picture> {

  /** The format for files like this one; nothing if it is neither PNG nor JPEG. */
  public static Optional<SliceFormat<?>> like(Probe first, Settings settings) throws IOException {
    if (!Picture.isPicture(first.head())) {
      return Optional.empty();
    }
    PictureTags tags = PictureTags.all(settings);
    Picture picture = Picture.open(first, tags);
    return Optional.of(new PictureSlices(tags.applyTo(picture.info()), tags.notes()));
  }

  @Override
  public ImageInfo describe(
      ImageInfo joined, Coords grid, List<@Nullable Picture> parts, Consumer<String> note) {
    notes.forEach(note);
    return joined;
  }

  @Override
  public Picture open(Path file) {
    try {
      Picture picture = Picture.open(Probe.of(file), PictureTags.orientationOnly());
      return picture instanceof Png png && png.palette().equals(info.palette())
          ? png.withPalette(info.palette())
          : picture;
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
  }

  /** An index means nothing without its palette, so slices must agree on that too. */
  @Override
  public String kindOf(Picture part) {
    String kind = SliceFormat.describe(part.uprightShape(), part.type());
    return part instanceof Png png && !png.palette().isEmpty()
        ? kind + " with palette " + Integer.toHexString(png.palette().hashCode())
        : kind;
  }

  @Override
  public Source join(ImageInfo joined, Coords grid, List<@Nullable Picture> parts) {
    return PictureSource.of(joined, grid, parts);
  }
}
