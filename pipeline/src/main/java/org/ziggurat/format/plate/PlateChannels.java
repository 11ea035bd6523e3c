package org.ziggurat.format.plate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.SliceFormat;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.tiff.TiffPlanes;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Source;
import org.ziggurat.storage.StoragePath;

/**
 * What all fields of a plate share, from its index and from the first file of each channel.
 *
 * @param info a field without a name, a position, or steps along t and z
 * @param layout of one plane
 */
record PlateChannels(ImageInfo info, Layout layout) {
  /** Pixel sizes that differ by less than this factor count as one. */
  private static final double SAME_SIZE = 1.01;

  /** The colour for emission below each wavelength, in nanometres. */
  private static final NavigableMap<Double, Integer> COLOURS =
      new TreeMap<>(
          Map.of(
              480.0, 0x0000FF, 500.0, 0x00FFFF, 550.0, 0x00FF00, 610.0, 0xFFA000, 660.0, 0xFF0000,
              2000.0, 0xFF00FF));

  static PlateChannels of(PlateIndex index, PlateGrid grid, Consumer<String> note) {
    List<PlaneRecord> planes = grid.firstPlanes();
    List<Source> files = new ArrayList<>();
    List<PlateIndex.ChannelFacts> facts = new ArrayList<>();
    for (PlaneRecord plane : planes) {
      files.add(open(index.overview().folder().resolve(plane.file()), files));
      facts.add(index.channel(plane.channel(), files.getLast().info()));
    }
    ImageInfo first = files.getFirst().info();
    Coords shape = first.shape().times(grid.shape());
    Limits.checkShape(grid.source(), shape);
    List<OptionalInt> colours = facts.stream().map(PlateChannels::colour).toList();
    boolean areDistinct = colours.size() > 1 && Set.copyOf(colours).size() == colours.size();
    ImageInfo info =
        ImageInfo.of("", shape, first.type())
            .withCalibration(pixel(facts, note))
            .withMetadata(metadata -> metadata.optics(index.optics(first)))
            .withChannels(
                (c, usual) -> {
                  StatedChannel stated = facts.get(c).stated();
                  Channel channel =
                      stated.or(
                          areDistinct ? usual.withRgb(colours.get(c).orElse(usual.rgb())) : usual);
                  return channel
                      .withName((channel.name() + " " + planes.get(c).channel().variant()).strip())
                      .withOptics(facts.get(c).optics());
                });
    return new PlateChannels(info, layoutOf(files));
  }

  private static Source open(Path path, List<Source> earlier) {
    Source file =
        TiffPlanes.open(StoragePath.of(path))
            .orElseThrow(
                () ->
                    new ZigguratException(
                        path
                            + " holds more than one grey plane; arrange the folder's files with"
                            + " --pattern."));
    String usual = kindOf(earlier.isEmpty() ? file : earlier.getFirst());
    if (!kindOf(file).equals(usual)) {
      throw TiffPlanes.unlike(path, kindOf(file), usual);
    }
    return file;
  }

  private static String kindOf(Source file) {
    return SliceFormat.describe(file.info().shape(), file.info().type());
  }

  private static OptionalInt colour(PlateIndex.ChannelFacts channel) {
    Map.Entry<Double, Integer> band =
        COLOURS.higherEntry(channel.optics().get(Optics.Quantity.EMISSION_WAVELENGTH));
    return band == null ? OptionalInt.empty() : OptionalInt.of(band.getValue());
  }

  private static Calibration pixel(List<PlateIndex.ChannelFacts> facts, Consumer<String> note) {
    List<Calibration> stated =
        facts.stream()
            .map(PlateIndex.ChannelFacts::pixel)
            .filter(pixel -> pixel.x().physical() && pixel.y().physical())
            .toList();
    if (stated.isEmpty()) {
      return Calibration.NONE;
    }
    DoubleSummaryStatistics sizes =
        stated.stream().mapToDouble(pixel -> pixel.x().step()).summaryStatistics();
    if (sizes.getMax() > SAME_SIZE * sizes.getMin()) {
      note.accept("The channels have different pixel sizes, so the images have none.");
      return Calibration.NONE;
    }
    return Calibration.micrometres(
        Double.NaN, stated.getFirst().y().step(), stated.getFirst().x().step());
  }

  /** The other files are not opened, so there is room for a block that compresses far worse. */
  private static Layout layoutOf(List<Source> files) {
    Coords block = Coords.ONES;
    long storedBytes = 0;
    long readerBytes = 0;
    for (Source file : files) {
      block = block.max(file.layout().block());
      storedBytes += file.layout().storedBytes();
      readerBytes = Math.max(readerBytes, file.layout().readerBytes());
    }
    long spare = 2 * block.volume() * files.getFirst().info().type().bytes();
    return Layout.of(block, storedBytes / files.size(), readerBytes + spare);
  }
}
