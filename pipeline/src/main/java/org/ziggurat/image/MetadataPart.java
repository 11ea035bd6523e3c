package org.ziggurat.image;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The kinds of facts that an image can have, so that a plan can name those that a format drops. */
public enum MetadataPart {
  VOXEL_SIZE("the voxel size"),
  TIME_STEP("the time step"),
  ORIGIN("the position"),
  CHANNEL_NAMES("the channels' names"),
  CHANNEL_COLOURS("the channels' colours"),
  DISPLAY("the display settings"),
  PALETTE("the palette"),
  OPTICS("the optics"),
  PLANES("the planes' times, exposures and positions"),
  MODULOS("the folded axes"),
  TRANSFORMS("the mirror or rotation"),
  ORIENTATION("the anatomical orientation"),
  COLOUR_PROFILE("the colour profile"),
  RESCALE("the values' slope and intercept"),
  USER("the user's own attributes"),
  VENDOR("the vendor's metadata");

  public static final List<MetadataPart> ALL = List.of(values());

  private final String description;

  MetadataPart(String description) {
    this.description = description;
  }

  /** Words for a sentence to the user. */
  public String description() {
    return description;
  }

  /** Whether an image states any of it. */
  public boolean isIn(ImageInfo info) {
    Metadata metadata = info.metadata();
    List<Channel> channels = info.channels();
    IntFunction<Channel> usual =
        c ->
            info.kind() == ImageInfo.Kind.RGB && c < 3
                ? Channel.RGB.get(c)
                : Channel.unnamed(c, channels.size());
    IntStream indices = IntStream.range(0, channels.size());
    return switch (this) {
      case VOXEL_SIZE ->
          Axis.SPATIAL.stream()
              .map(info.calibration()::get)
              .anyMatch(spacing -> spacing.physical() || spacing.step() != 1);
      case TIME_STEP -> info.calibration().t().physical() || info.calibration().t().step() != 1;
      case ORIGIN -> Axis.ALL.stream().anyMatch(axis -> info.calibration().get(axis).origin() != 0);
      case CHANNEL_NAMES ->
          indices.anyMatch(c -> !channels.get(c).name().equals(usual.apply(c).name()));
      case CHANNEL_COLOURS -> indices.anyMatch(c -> channels.get(c).rgb() != usual.apply(c).rgb());
      case DISPLAY -> channels.stream().anyMatch(channel -> !channel.display().isUsual());
      case PALETTE -> !info.palette().isEmpty();
      case OPTICS ->
          !metadata.optics().isEmpty()
              || channels.stream().anyMatch(channel -> !channel.optics().isEmpty());
      case PLANES -> !metadata.planes().isEmpty();
      case MODULOS -> !metadata.modulos().isEmpty();
      case TRANSFORMS -> !metadata.transforms().isEmpty();
      case ORIENTATION -> !metadata.orientation().isEmpty();
      case COLOUR_PROFILE -> metadata.colourProfile().isPresent();
      case RESCALE -> metadata.rescale().isPresent();
      case USER ->
          !metadata.user().isEmpty()
              || channels.stream().anyMatch(channel -> !channel.attributes().isEmpty());
      case VENDOR -> !metadata.vendor().isEmpty();
    };
  }
}
