package org.ziggurat.format.tiff;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.SliceFormat;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Metadata;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Rescale;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/**
 * TIFF files as the parts of one image. Each may be a plane or a whole stack.
 *
 * @param inSet whether their OME-XML describes a whole set, and so not any single file
 * @param holdsStacks whether the first file has several pages
 * @param notes those of the first file
 */
public record TiffSlices(ImageInfo info, boolean inSet, boolean holdsStacks, List<String> notes)
    implements SliceFormat<TiffSlices.Part> {
  /** Pixel sizes that differ by less than this factor count as one. */
  private static final double SAME_SIZE = 1.01;

  /** What is kept of one file. */
  public static final class Part {
    private final PageStack stack;
    private final List<Axis> meanings;
    private final PlaneTable planes;
    private final Optional<Rescale> rescale;
    private final double startTime;
    private final double pixelSize;

    private Part(Source image, TiffFile file) {
      stack = TiffSource.behind(image).orElseThrow().stack();
      meanings = image instanceof ReorderedSource reordered ? reordered.meanings() : Axis.ALL;
      planes = image.info().metadata().planes();
      rescale = image.info().metadata().rescale();
      startTime = file.startTime();
      Spacing x = image.info().calibration().x();
      pixelSize = x.physical() ? x.step() : Double.NaN;
    }
  }

  public static Optional<SliceFormat<?>> like(Probe first) {
    return like(first, Settings.DEFAULTS);
  }

  /** The format for files like this one; nothing if it is not a TIFF that is read here. */
  public static Optional<SliceFormat<?>> like(Probe first, Settings settings) {
    if (!TiffFile.isTiff(first.head())) {
      return Optional.empty();
    }
    try (TiffFile file = TiffFile.open(first.file(), settings.has(Options.KEEP_PRIVATE))) {
      boolean inSet = OmeTiff.isMemberOfSet(file);
      DatasetBuilder builder = inSet ? PlainTiff.readPages(file) : read(file);
      if (builder == null) {
        return Optional.empty();
      }
      Source image = only(builder, file);
      ImageInfo info = image.info();
      if (inSet) {
        info = info.withCalibration(OmeTiff.calibration(file).orElse(info.calibration()));
      }
      return Optional.of(
          new TiffSlices(
              info, inSet, new Part(image, file).stack.size() > 1, builder.build().notes()));
    }
  }

  private static @Nullable DatasetBuilder read(TiffFile file) {
    if (!VendorTiffs.isHarmonyPlane(file)) {
      return TiffFormat.read(file);
    }
    // The resolution tags give the camera's own pixel, before the objective and any binning.
    PageStack stack = PageStack.along(Axis.Z, file.pages());
    ImageInfo info =
        DisplayTags.describe(file.name(), stack, file).withCalibration(Calibration.NONE);
    DatasetBuilder builder = file.newDataset("TIFF").add(new TiffSource(info, stack));
    builder.note(
        "Only Harmony's index has the voxel size and channel names; open that, or pass"
            + " --voxel-size.");
    return builder;
  }

  /** The whole OME-TIFF set that a file is a member of, if it has other members. */
  public static Optional<Dataset> setOf(Probe member, Settings settings) {
    if (!TiffFile.isTiff(member.head())) {
      return Optional.empty();
    }
    try (TiffFile file = TiffFile.open(member.file(), settings.has(Options.KEEP_PRIVATE))) {
      DatasetBuilder builder = OmeTiff.isMemberOfSet(file) ? TiffFormat.read(file) : null;
      return builder == null ? Optional.empty() : Optional.of(TiffFormat.finish(builder, settings));
    }
  }

  /** Whether a file names the other files of its OME-TIFF set. */
  public static boolean isInSet(Probe member) {
    if (!TiffFile.isTiff(member.head())) {
      return false;
    }
    try (TiffFile file = TiffFile.open(member.file())) {
      return OmeTiff.isMemberOfSet(file);
    }
  }

  @Override
  public Part open(Path path) {
    try (TiffFile file = TiffFile.open(StoragePath.of(path))) {
      // A single page needs no metadata to be placed, so its XML is parsed only for its plane's
      // time and position.
      Ifd first = file.first();
      boolean plain =
          inSet
              || (first.next() == 0
                  && info.metadata().planes().isEmpty()
                  && (OmeTiff.description(first) != null || MetaSeries.isIn(first)));
      return new Part(only(plain ? PlainTiff.readPages(file) : read(file), file), file);
    }
  }

  /** A file's one image, which only the photographs that {@code --keep-private} adds may follow. */
  private static Source only(@Nullable DatasetBuilder builder, TiffFile file) {
    if (builder == null
        || builder.series().isEmpty()
        || (builder.series().size() > 1 && !file.keepsPrivate())) {
      throw new ZigguratException(
          file.path() + " holds more than a slice; move it out of the folder and open it alone.");
    }
    Source image = builder.series().getFirst().image();
    if (TiffSource.behind(image).orElseThrow().stack().missingPlanes() > 0) {
      throw new ZigguratException(
          file.path()
              + " has no page for some planes; replace it, or open it alone with --fill-gaps.");
    }
    return image;
  }

  @Override
  public String kindOf(Part part) {
    PageStack stack = part.stack;
    String kind =
        SliceFormat.describe(ReorderedSource.toImage(stack.shape(), part.meanings), stack.type());
    if (!part.meanings.equals(Axis.ALL)) {
      kind += " in the order " + part.meanings;
    }
    if (stack.reading() == PageStack.Reading.OFFSET_SIGNED) {
      kind += " from ImageJ";
    }
    return stack.first().encoding().samples > 1 && stack.grid().c() > 1
        ? kind + " on " + stack.grid().c() + " pages"
        : kind;
  }

  @Override
  public ImageInfo describe(
      ImageInfo joined, Coords grid, List<@Nullable Part> parts, Consumer<String> note) {
    notes.forEach(note);
    if (parts.size() == 1) {
      return joined;
    }
    ImageInfo described = inSet ? joined : joined.withChannels(channels(joined, grid, parts));
    Metadata metadata = joined.metadata();
    if (parts.stream().anyMatch(part -> part != null && !part.rescale.equals(metadata.rescale()))) {
      note.accept(
          "The files calibrate their values differently; they are kept as stored, without any slope"
              + " or intercept.");
      described =
          described.withMetadata(
              new Metadata(
                  metadata.optics(),
                  metadata.planes(),
                  metadata.modulos(),
                  metadata.transforms(),
                  metadata.orientation(),
                  metadata.colourProfile(),
                  Optional.empty(),
                  metadata.user(),
                  metadata.vendor()));
    }
    DoubleSummaryStatistics sizes =
        parts.stream()
            .filter(Objects::nonNull)
            .mapToDouble(part -> part.pixelSize)
            .filter(Double::isFinite)
            .summaryStatistics();
    if (sizes.getCount() > 1 && sizes.getMax() > SAME_SIZE * sizes.getMin()) {
      note.accept(
          "The files state different pixel sizes, so the image has none; keep them apart with {s}"
              + " in --pattern, or pass --voxel-size.");
      described =
          described.withCalibration(
              described.calibration().with(Axis.Y, Spacing.UNKNOWN).with(Axis.X, Spacing.UNKNOWN));
    }
    return PlaneSteps.withPlanes(described, planes(grid, parts));
  }

  /** Each channel as its first file describes it. A range counts only if its last file agrees. */
  private List<Channel> channels(ImageInfo joined, Coords grid, List<@Nullable Part> parts) {
    List<Channel> channels = new ArrayList<>();
    for (long c = 0; c < grid.c(); c++) {
      List<Part> own = new ArrayList<>();
      for (Coords at : Box.of(grid).with(Axis.C, c, c + 1).positions()) {
        Optional.ofNullable(parts.get((int) grid.indexOf(at))).ifPresent(own::add);
      }
      List<Channel> first = c == 0 || own.isEmpty() ? info.channels() : channelsOf(own.getFirst());
      boolean hasRange = first.stream().anyMatch(channel -> channel.display().range().isPresent());
      List<Channel> last = hasRange && own.size() > 1 ? channelsOf(own.getLast()) : first;
      for (int i = 0; i < first.size(); i++) {
        Channel channel = first.get(i);
        ChannelDisplay display = channel.display();
        if (!display.equals(last.get(i).display())) {
          channel =
              channel.withDisplay(
                  new ChannelDisplay(Optional.empty(), display.isInverted(), display.isHidden()));
        }
        channels.add(channel);
      }
    }
    return grid.c() == 1 ? channels : distinct(channels, joined.channels());
  }

  /** Names and colours that repeat from file to file are defaults, and tell no channels apart. */
  private static List<Channel> distinct(List<Channel> stated, List<Channel> usual) {
    boolean hasNames = stated.stream().map(Channel::name).distinct().count() == stated.size();
    boolean hasColours = stated.stream().map(Channel::rgb).distinct().count() == stated.size();
    return IntStream.range(0, stated.size())
        .mapToObj(
            c ->
                stated
                    .get(c)
                    .withName((hasNames ? stated : usual).get(c).name())
                    .withRgb((hasColours ? stated : usual).get(c).rgb()))
        .toList();
  }

  private List<Channel> channelsOf(Part part) {
    try (TiffFile file = TiffFile.open(part.stack.first().file())) {
      List<Channel> channels = only(read(file), file).info().channels();
      return channels.size() == info.channels().size() ? channels : info.channels();
    }
  }

  /** The rows of all files. Times that follow a clock count from the earliest file's. */
  private PlaneTable planes(Coords grid, List<@Nullable Part> parts) {
    double earliest =
        parts.stream()
            .filter(Objects::nonNull)
            .mapToDouble(part -> part.startTime)
            .filter(Double::isFinite)
            .min()
            .orElse(Double.NaN);
    PlaneTable.Builder all =
        new PlaneTable.Builder().stageUnits(info.metadata().planes().hasStageUnits());
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      for (int row = 0; part != null && row < part.planes.size(); row++) {
        Coords at = grid.positionOf(i).times(info.shape()).plus(part.planes.plane(row));
        double delay =
            Double.isNaN(earliest) ? 0 : Math.rint((part.startTime - earliest) * 1000) / 1000;
        all.add(at.t(), at.c(), at.z());
        for (PlaneTable.Column column : PlaneTable.Column.ALL) {
          all.set(
              column,
              part.planes.get(row, column) + (column == PlaneTable.Column.TIME ? delay : 0));
        }
      }
    }
    return all.build();
  }

  @Override
  public Source join(ImageInfo joined, Coords grid, List<@Nullable Part> parts) {
    Part first = parts.stream().filter(Objects::nonNull).findFirst().orElseThrow();
    StoragePath file = first.stack.first().file();
    Coords inner = first.stack.grid();
    Coords size = ReorderedSource.toStored(grid, first.meanings).times(inner);
    boolean isReordered = !first.meanings.equals(Axis.ALL);
    if (size.y() * size.x() > 1
        || (isReordered && size.c() > 1 && first.stack.first().encoding().samples > 1)) {
      throw new ZigguratException(
          file
              + " has within its pages the axis along which the files would be joined; keep them"
              + " apart with {s} in --pattern.");
    }
    Coords whole = PageStack.grid(size.t(), size.c(), size.z(), file);
    @Nullable Page[] pages = new Page[(int) whole.volume()];
    for (Coords plane : Box.of(whole).positions()) {
      Coords cell = plane.floorDiv(inner);
      Part part =
          parts.get(
              (int)
                  grid.indexOf(isReordered ? ReorderedSource.toImage(cell, first.meanings) : cell));
      if (part != null) {
        pages[(int) whole.indexOf(plane)] =
            part.stack.page(inner.indexOf(plane.minus(cell.times(inner))));
      }
    }
    PageStack stack = new PageStack(whole, pages).with(first.stack.reading());
    return isReordered
        ? new ReorderedSource(
            joined,
            new TiffSource(DisplayTags.coloured(joined.name(), stack), stack),
            first.meanings)
        : new TiffSource(joined, stack);
  }
}
