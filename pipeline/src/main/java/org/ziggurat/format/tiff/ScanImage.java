package org.ziggurat.format.tiff;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Spacing;

/** ScanImage's TIFF. Its pages run through the saved channels, and then through the frames. */
final class ScanImage {
  private static final Map<String, Integer> COLOURS =
      Map.of("red", 0xFF0000, "green", 0x00FF00, "blue", 0x0000FF, "gray", 0xFFFFFF);

  private static final Pattern TIMESTAMP =
      Pattern.compile("(?:frameTimestamps_sec\"?|Frame Timestamp\\(s\\))\\s*[=:]\\s*([-+0-9.eE]+)");

  private ScanImage() {}

  /** Null if the header does not fit the pages. */
  static @Nullable DatasetBuilder read(TiffFile file) {
    DatasetBuilder builder = file.newDataset("ScanImage TIFF");
    return add(file.name(), file, file.pages(), builder) ? builder : null;
  }

  /**
   * Adds an acquisition, unless its header does not fit its pages.
   *
   * @param pages those of the file, and of any files that continue it
   */
  static boolean add(String name, TiffFile file, List<Page> pages, DatasetBuilder builder) {
    ScanImageHeader header = ScanImageHeader.read(file);
    List<Integer> channels = header.channels();
    int count = channels.size();
    ScanImageFrames frames = count == 0 ? null : ScanImageFrames.of(header, pages.size() / count);
    if (frames == null
        || pages.size() < count
        || pages.getFirst().encoding().samples > 1
        || PlainTiff.group(pages).size() > 1) {
      return false;
    }
    // A file that continues another may start anywhere in a volume.
    long skipped = (header.count(1, "frameNumberAcquisition") - 1) / frames.averaged();
    IntFunction<@Nullable Coords> place = i -> frames.plane(skipped + i / count, i % count);
    long flyback = IntStream.range(0, pages.size()).filter(i -> place.apply(i) == null).count();
    if (flyback == pages.size()) {
      return false;
    }
    if (flyback > 0) {
      builder.note("Left out as scanned while the focus flew back: " + Page.count(flyback) + ".");
    }
    if (skipped > 0) {
      builder.note("The file continues an earlier one; open their folder to read them as one.");
    }
    if (header.isOn("hRoiManager.mroiEnable")) {
      builder.note("Several regions may have been scanned; they stay one below another, as saved.");
    }
    PageStack stack = PageStack.placed(pages, place);
    double[] depths = depths(header, frames, stack);
    ImageInfo info =
        DisplayTags.describe(name, stack, file)
            .withCalibration(calibration(header, frames, stack, depths));
    if (info.shape().c() == count) {
      info = info.withChannels((c, channel) -> channel(channel, channels.get(c) - 1, header));
    }
    PlaneTable planes = planes(stack, depths, file);
    if (!Double.isNaN(planes.first(Column.TIME)) && stack.grid().t() > 1) {
      info = info.withCalibration(info.calibration().with(Axis.T, Spacing.UNKNOWN));
    }
    builder.add(new TiffSource(PlaneSteps.withPlanes(info, planes), stack));
    return true;
  }

  /** The focus of each slice; none unless the header lists one for each. */
  private static double[] depths(ScanImageHeader header, ScanImageFrames frames, PageStack stack) {
    double[] listed = header.numbers("hStackManager.zs");
    int repeats = (int) (listed.length / frames.slices());
    boolean fits =
        repeats > 0
            && listed.length % frames.slices() == 0
            && stack.grid().z() == frames.slices()
            && IntStream.range(0, listed.length)
                .allMatch(i -> listed[i] == listed[i - i % repeats]);
    return fits
        ? IntStream.range(0, (int) frames.slices()).mapToDouble(z -> listed[z * repeats]).toArray()
        : new double[0];
  }

  private static Calibration calibration(
      ScanImageHeader header, ScanImageFrames frames, PageStack stack, double[] depths) {
    Coords shape = stack.shape();
    double z =
        frames.slices() == 1
                || depths.length > 0
                || header.texts("hStackManager.stackDefinition").contains("arbitrary")
            ? PlaneSteps.evenStep(depths)
            : Math.abs(
                header.number(
                    "hStackManager.actualStackZStepSize",
                    "hStackManager.stackZStepSize",
                    "stackZStepSize",
                    "acq.zStepSize"));
    // The x and y of the field's four corners, starting along the first line.
    double[] corners = header.numbers("hRoiManager.imagingFovUm");
    boolean isWholeField =
        corners.length == 8
            && !header.isOn("hRoiManager.mroiEnable")
            && header.count(shape.x(), "hRoiManager.pixelsPerLine") == shape.x()
            && header.count(shape.y(), "hRoiManager.linesPerFrame") == shape.y();
    double x =
        isWholeField
            ? Math.hypot(corners[2] - corners[0], corners[3] - corners[1]) / (double) shape.x()
            : Double.NaN;
    double y =
        isWholeField
            ? Math.hypot(corners[4] - corners[2], corners[5] - corners[3]) / (double) shape.y()
            : Double.NaN;
    return Calibration.micrometres(z, y, x)
        .with(Axis.T, Spacing.of(timeStep(header, frames, shape.t())));
  }

  /** The step that the frame rate gives, for files whose frames have no times of their own. */
  private static double timeStep(ScanImageHeader header, ScanImageFrames frames, long timePoints) {
    double period = header.number("hRoiManager.scanFramePeriod", "scanFramePeriod");
    period =
        period > 0
            ? period
            : 1 / header.number("hRoiManager.scanFrameRate", "scanFrameRate", "acq.frameRate");
    period *= (double) frames.averaged();
    if (timePoints <= frames.perSlice()) {
      return timePoints > 1 ? period : Double.NaN;
    }
    boolean scansWithoutPause = frames.slices() == 1 || header.isOn("hFastZ.enable", "fastZEnable");
    return frames.perSlice() == 1 && scansWithoutPause
        ? period * (double) frames.perVolume()
        : Double.NaN;
  }

  private static Channel channel(Channel channel, int index, ScanImageHeader header) {
    List<String> names = header.texts("hChannels.channelName");
    List<String> colours = header.texts("hChannels.channelMergeColor");
    double[] ranges = header.numbers("hChannels.channelLUT");
    Channel stated =
        channel.withOptics(
            Optics.NONE.with(
                Optics.Quantity.DETECTOR_ZOOM,
                header.number("hRoiManager.scanZoomFactor", "scanZoomFactor", "acq.zoomFactor")));
    if (index < 0) {
      return stated;
    }
    return stated
        .withName(index < names.size() ? names.get(index) : "Channel " + (index + 1))
        .withRgb(
            COLOURS.getOrDefault(index < colours.size() ? colours.get(index) : "", channel.rgb()))
        .withDisplay(
            index < ranges.length / 2
                ? channel.display().withRange(ranges[2 * index], ranges[2 * index + 1])
                : channel.display());
  }

  /** All channels of a frame are scanned at once, so only the first one's time is read. */
  private static PlaneTable planes(PageStack stack, double[] depths, TiffFile file) {
    PlaneTable.Builder planes = new PlaneTable.Builder();
    Coords grid = stack.grid();
    try (OpenFiles files = new OpenFiles(file)) {
      boolean hasTimes = TIMESTAMP.matcher(files.text(stack.first(), Tag.DESCRIPTION)).find();
      for (Coords at : Box.of(grid.with(Axis.C, 1)).positions()) {
        Page page = stack.page(grid.indexOf(at));
        if (page != null) {
          Matcher stamp = TIMESTAMP.matcher(hasTimes ? files.text(page, Tag.DESCRIPTION) : "");
          double time = stamp.find() ? MetadataText.number(stamp.group(1)) : Double.NaN;
          for (long c = 0; c < grid.c(); c++) {
            planes
                .add(at.t(), c, at.z())
                .set(Column.TIME, time)
                .set(Column.POSITION_Z, depths.length > 0 ? depths[(int) at.z()] : Double.NaN);
          }
        }
      }
    }
    return planes.build();
  }
}
