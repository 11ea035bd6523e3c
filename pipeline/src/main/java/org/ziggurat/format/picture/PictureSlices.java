package org.ziggurat.format.picture;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.SliceFormat;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;

/** PNG or JPEG files as the planes of one image. */
public record PictureSlices(ImageInfo info) implements SliceFormat<Picture> {

  /** The format for files like this one; nothing if it is neither PNG nor JPEG. */
  public static Optional<SliceFormat<?>> like(Probe first) throws IOException {
    return Picture.isPicture(first.head())
        ? Optional.of(new PictureSlices(Picture.open(first).info()))
        : Optional.empty();
  }

  @Override
  public Picture open(Path file) {
    try {
      Picture picture = Picture.open(Probe.of(file));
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
    String kind = SliceFormat.describe(part.shape(), part.type());
    return part instanceof Png png && !png.palette().isEmpty()
        ? kind + " with palette " + Integer.toHexString(png.palette().hashCode())
        : kind;
  }

  @Override
  public Source join(ImageInfo joined, Coords grid, List<@Nullable Picture> parts) {
    return PictureSource.of(joined, grid, parts);
  }
}
