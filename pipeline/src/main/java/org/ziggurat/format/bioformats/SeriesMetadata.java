package org.ziggurat.format.bioformats;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Spacing;

/** The name, calibration and channels of one series, from Bio-Formats' OME metadata. */
record SeriesMetadata(Api.Metadata metadata, int series) {
  Optional<String> name() {
    return exists() ? text(metadata.getImageName(series)) : Optional.empty();
  }

  /** The voxel size, with the first plane's stage position as the origin. */
  Calibration calibration(Coords shape) {
    Calibration calibration = stated();
    // Some readers fill in a step of 1 for an axis that the image does not have.
    for (Axis axis : List.of(Axis.T, Axis.Z)) {
      if (shape.get(axis) == 1 && calibration.get(axis).step() == 1) {
        calibration = calibration.with(axis, Spacing.UNKNOWN);
      }
    }
    return calibration;
  }

  private Calibration stated() {
    if (!exists()) {
      return Calibration.NONE;
    }
    Api.Quantity interval = metadata.getPixelsTimeIncrement(series);
    boolean placed = metadata.getPlaneCount(series) > 0;
    return new Calibration(
        interval == null
            ? Spacing.UNKNOWN
            : Spacing.of(
                Units.seconds(interval.value().doubleValue(), interval.unit().getSymbol())),
        spacing(
            metadata.getPixelsPhysicalSizeZ(series),
            placed ? metadata.getPlanePositionZ(series, 0) : null),
        spacing(
            metadata.getPixelsPhysicalSizeY(series),
            placed ? metadata.getPlanePositionY(series, 0) : null),
        spacing(
            metadata.getPixelsPhysicalSizeX(series),
            placed ? metadata.getPlanePositionX(series, 0) : null));
  }

  /**
   * OME has one channel for all the samples of a plane, where Ziggurat has one for each.
   *
   * @param tints gives a colour, or 0, for a channel that has none in the metadata
   */
  List<Channel> channels(int count, int samples, IntUnaryOperator tints) {
    int described = exists() ? metadata.getChannelCount(series) : 0;
    List<Channel> channels = new ArrayList<>();
    for (int c = 0; c < count; c++) {
      int plane = c / samples;
      int sample = c % samples;
      Channel usual = Channel.unnamed(c, count);
      Optional<String> name = plane < described ? channelName(plane) : Optional.empty();
      if (samples == 1) {
        Api.Whole rgba = plane < described ? metadata.getChannelColor(series, plane) : null;
        int rgb = rgba == null ? tints.applyAsInt(plane) : rgba.getValue().intValue() >>> 8;
        OptionalInt colour = rgb == 0 ? OptionalInt.empty() : OptionalInt.of(rgb);
        channels.add(new StatedChannel(name.orElse(""), colour).or(usual));
      } else if (isColour(samples) && sample < 3) {
        Channel colour = Channel.RGB.get(sample);
        String prefix = count == samples ? "" : name.orElse("Channel " + plane) + " ";
        channels.add(new Channel(prefix + colour.name(), colour.rgb()));
      } else {
        channels.add(usual);
      }
    }
    return channels;
  }

  /** Whether planes of this many samples are red, green, blue and perhaps alpha. */
  static boolean isColour(int samples) {
    return samples == 3 || samples == 4;
  }

  static Optional<String> text(@Nullable String text) {
    return Optional.ofNullable(text).map(String::trim).filter(trimmed -> !trimmed.isEmpty());
  }

  private boolean exists() {
    return series < metadata.getImageCount();
  }

  private Optional<String> channelName(int plane) {
    long nanometres =
        Math.round(1000 * micrometres(metadata.getChannelEmissionWavelength(series, plane)));
    return text(metadata.getChannelName(series, plane))
        .or(() -> text(metadata.getChannelFluor(series, plane)))
        .or(() -> text(nanometres > 0 ? nanometres + " nm" : null));
  }

  private static Spacing spacing(Api.@Nullable Quantity size, Api.@Nullable Quantity position) {
    return Spacings.withOrigin(Spacing.of(micrometres(size)), micrometres(position));
  }

  private static double micrometres(Api.@Nullable Quantity length) {
    return length == null
        ? Double.NaN
        : Units.micrometres(length.value().doubleValue(), length.unit().getSymbol());
  }
}
