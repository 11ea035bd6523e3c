package org.ziggurat.format.tiff;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.SliceFormat;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/**
 * TIFF files as the parts of one image. Each may be a plane or a whole stack.
 *
 * @param inSet whether their OME-XML describes a whole set, and so not any single file
 */
public record TiffSlices(ImageInfo info, boolean inSet) implements SliceFormat<PageStack> {

  /** The format for files like this one; nothing if it is not a TIFF that is read here. */
  public static Optional<SliceFormat<?>> like(Probe first) {
    if (!TiffFile.isTiff(first.head())) {
      return Optional.empty();
    }
    try (TiffFile file = TiffFile.open(first.file())) {
      if (OmeTiff.isMemberOfSet(file)) {
        ImageInfo info = only(PlainTiff.readPages(file), file).info();
        Calibration calibration = OmeTiff.calibration(file).orElse(info.calibration());
        return Optional.of(new TiffSlices(info.withCalibration(calibration), true));
      }
      DatasetBuilder builder = TiffFormat.read(file);
      return builder == null
          ? Optional.empty()
          : Optional.of(new TiffSlices(only(builder, file).info(), false));
    }
  }

  /** The whole OME-TIFF set that a file is a member of, if it has other members. */
  public static Optional<Dataset> setOf(Probe member, Settings settings) {
    if (!TiffFile.isTiff(member.head())) {
      return Optional.empty();
    }
    try (TiffFile file = TiffFile.open(member.file())) {
      DatasetBuilder builder = OmeTiff.isMemberOfSet(file) ? TiffFormat.read(file) : null;
      return builder == null ? Optional.empty() : Optional.of(TiffFormat.finish(builder, settings));
    }
  }

  @Override
  public PageStack open(Path path) {
    try (TiffFile file = TiffFile.open(StoragePath.of(path))) {
      // A single page needs no metadata to be placed, so its XML is not parsed.
      Ifd first = file.first();
      boolean plain =
          inSet
              || (first.next() == 0
                  && (OmeTiff.description(first) != null || MetaMorph.isMetaSeries(first)));
      return only(plain ? PlainTiff.readPages(file) : TiffFormat.read(file), file).stack();
    }
  }

  private static TiffSource only(@Nullable DatasetBuilder builder, TiffFile file) {
    if (builder == null || builder.series().size() != 1) {
      throw new ZigguratException(
          file.path() + " holds more than a slice; move it out of the folder and open it alone.");
    }
    TiffSource image = TiffSource.at(builder, 0);
    if (image.stack().missingPlanes() > 0) {
      throw new ZigguratException(
          file.path()
              + " has no page for some planes; replace it, or open it alone with --fill-gaps.");
    }
    return image;
  }

  @Override
  public String kindOf(PageStack part) {
    PageEncoding encoding = part.first().encoding();
    String kind = SliceFormat.describe(part.shape(), encoding.type());
    return encoding.samples > 1 && part.grid().c() > 1
        ? kind + " on " + part.grid().c() + " pages"
        : kind;
  }

  @Override
  public Source join(ImageInfo joined, Coords grid, List<@Nullable PageStack> parts) {
    PageStack first = parts.stream().filter(Objects::nonNull).findFirst().orElseThrow();
    Coords inner = first.grid();
    Coords size = grid.times(inner);
    Coords whole = PageStack.grid(size.t(), size.c(), size.z(), first.first().file());
    @Nullable Page[] pages = new Page[(int) whole.volume()];
    for (Coords plane : Box.of(whole).positions()) {
      Coords cell = plane.floorDiv(inner);
      PageStack part = parts.get((int) grid.indexOf(cell));
      if (part != null) {
        pages[(int) whole.indexOf(plane)] =
            part.page(inner.indexOf(plane.minus(cell.times(inner))));
      }
    }
    return new TiffSource(joined, new PageStack(whole, pages));
  }
}
