package org.ziggurat.format.tiff;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.Units;
import org.ziggurat.format.ome.OmeImage;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Rescale;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;

/** ImageJ's stacks and hyperstacks, which are described by lines of {@code key=value}. */
record ImageJ(TiffFile file, String description, DatasetBuilder builder) {
  private static final List<Axis> ORDER = List.of(Axis.T, Axis.Z, Axis.C);

  /** ImageJ holds all 16-bit images unsigned, and a signed one with this added. */
  private static final int OFFSET = 32_768;

  /** The calibration function {@code c0 + c1 * value}. */
  private static final String STRAIGHT_LINE = "0";

  /** Null if the description does not fit the pages, as after editing in another program. */
  static @Nullable DatasetBuilder read(TiffFile file) {
    return new ImageJ(file, file.first().text(Tag.DESCRIPTION), file.newDataset("ImageJ TIFF"))
        .read();
  }

  private @Nullable DatasetBuilder read() {
    List<Page> pages = file.pages();
    Page first = pages.getFirst();
    long channels = count("channels", 1);
    long images = count("images", pages.size());
    int samples = first.encoding().samples;
    if (samples > 1 && channels == samples && images == (long) pages.size() * samples) {
      // 48-bit RGB, whose samples ImageJ counts as images.
      images = pages.size();
      channels = 1;
    }
    if (images > pages.size() && holdsPlanesWithoutPages(pages)) {
      pages = first.repeated(images, file.input());
    }
    if (images != pages.size() || PlainTiff.group(pages).size() > 1) {
      return null;
    }
    long frames = count("frames", 1);
    long slices = count("slices", 1);
    boolean fits = (double) frames * channels * slices == (double) images;
    if (!fits && Math.max(frames, channels) > 1) {
      builder.note(
          "The file's channels, slices and frames do not add up, so its pages are read as z.");
    }
    PageStack stack =
        fits
            ? PageStack.ordered(new Coords(frames, channels, slices, 1, 1), order(), pages)
            : PageStack.along(Axis.Z, pages);
    add(stack);
    return builder;
  }

  /** Past 4 GiB, ImageJ writes only the first IFD, and it always writes that before the pixels. */
  private static boolean holdsPlanesWithoutPages(List<Page> pages) {
    Page first = pages.getFirst();
    return pages.size() == 1 && first.isContiguous() && first.ifd() < first.start();
  }

  /** tifffile can state an order other than ImageJ's own. */
  private List<Axis> order() {
    return Objects.requireNonNullElse(OmeImage.parseOrder(value("order")), ORDER);
  }

  /** Adds a stack as an image, with this description's calibration and channels. */
  void add(PageStack stored) {
    boolean isSigned =
        stored.type() == VoxelType.UINT16
            && stored.first().encoding().bits == 16
            && hasOnlyOffset();
    PageStack stack = isSigned ? stored.with(PageStack.Reading.OFFSET_SIGNED) : stored;
    ImageInfo info = DisplayTags.describe(file.name(), stack, file);
    info = withFunction(info.withCalibration(calibration(info)));
    if (stack.first().encoding().samples == 1) {
      ImageJTags tags = ImageJTags.read(file.first(), info);
      info = withRanges(tags.applyTo(info, value("mode")), tags.ranges(), isSigned);
    }
    if (file.first().has(Tag.MICRO_MANAGER)) {
      info = MicroManagerPlanes.apply(info, stack, file);
    }
    builder.add(new TiffSource(info, stack));
  }

  private boolean hasOnlyOffset() {
    return value("cf").equals(STRAIGHT_LINE) && number("c0") == -OFFSET && number("c1") == 1;
  }

  /** Records the function that turns stored values into those that ImageJ measures. */
  private ImageInfo withFunction(ImageInfo info) {
    boolean isSigned = info.type() == VoxelType.INT16;
    if (value("cf").isEmpty() || (isSigned && hasOnlyOffset())) {
      return info;
    }
    double slope = number("c1");
    double intercept = number("c0") + (isSigned ? slope * OFFSET : 0);
    if (!value("cf").equals(STRAIGHT_LINE)
        || !Double.isFinite(slope)
        || !Double.isFinite(intercept)) {
      builder.note(
          "ImageJ shows these values through a calibration curve; they are kept as stored.");
      return info;
    }
    String unit = value("vunit").equals("Gray Value") ? "" : value("vunit").replace("\\u00B5", "µ");
    return info.withMetadata(m -> m.rescale(new Rescale(slope, intercept, unit)));
  }

  /**
   * A composite has a range for each channel. Any other image has one, which for a composite is
   * only that of the channel that was selected.
   */
  private ImageInfo withRanges(ImageInfo info, List<Double> ranges, boolean isOffset) {
    boolean isShared =
        ranges.isEmpty()
            && (info.shape().c() == 1 || !List.of("composite", "color").contains(value("mode")));
    return info.withChannels(
        (c, channel) -> {
          boolean hasOwn = 2 * c + 1 < ranges.size();
          if (!hasOwn && !isShared) {
            return channel;
          }
          double start = hasOwn ? ranges.get(2 * c) : number("min");
          double end = hasOwn ? ranges.get(2 * c + 1) : number("max");
          // For pages that are marked as signed, ImageJ's limits have the offset, and other
          // writers' lack it.
          boolean hasOffset = isOffset || (info.type() == VoxelType.INT16 && end >= OFFSET);
          int offset = hasOffset ? OFFSET : 0;
          return channel.withDisplay(channel.display().withRange(start - offset, end - offset));
        });
  }

  private double number(String key) {
    return MetadataText.number(value(key));
  }

  private Calibration calibration(ImageInfo info) {
    Calibration calibration = info.calibration();
    String unit = value("unit");
    if (!unit.isEmpty()) {
      Spacing y = spacing("y", DisplayTags.pixelSize(file.first(), Axis.Y));
      Spacing x = spacing("x", DisplayTags.pixelSize(file.first(), Axis.X));
      boolean print =
          unit.startsWith("inch") && !Units.unlessForPrint(y.step(), x.step()).x().physical();
      calibration =
          print
              ? Calibration.NONE
              : new Calibration(Spacing.UNKNOWN, spacing("z", depth(info, x)), y, x);
    }
    String timeUnit = value("tunit");
    double interval = MetadataText.number(value("finterval"));
    return calibration.with(
        Axis.T, Spacing.of(Units.seconds(interval, timeUnit.isEmpty() ? "s" : timeUnit)));
  }

  /** ImageJ omits a spacing of exactly 1. tifffile, as "ImageJ=1.11a", omits an unknown one. */
  private double depth(ImageInfo info, Spacing x) {
    if (value("spacing").isEmpty()
        && info.shape().z() > 1
        && x.physical()
        && !description.startsWith("ImageJ=1.11a")) {
      builder.note(
          "The file states no z spacing, which to ImageJ means 1 unit; check that it is so.");
      return 1;
    }
    return Math.abs(MetadataText.number(value("spacing")));
  }

  private Spacing spacing(String axis, double size) {
    String ownUnit = value(axis + "unit");
    Spacing spacing =
        Spacing.of(Units.micrometres(size, ownUnit.isEmpty() ? value("unit") : ownUnit));
    // ImageJ's origin is the pixel at which the coordinate is zero.
    double origin = 0 - MetadataText.number(value(axis + "origin")) * spacing.step();
    return Spacings.withOrigin(spacing, origin);
  }

  private long count(String key, long otherwise) {
    double count = MetadataText.number(value(key));
    return count >= 1 ? (long) count : otherwise;
  }

  private String value(String key) {
    return MetadataText.between(description, "\n" + key + "=", "\n");
  }
}
