package org.ziggurat.image;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * All that is known of an image but its voxels.
 *
 * @param channels one for each position along c
 * @param palette for {@link Kind#PALETTE}, the 0xRRGGBB colour of each index; otherwise empty
 */
public record ImageInfo(
    String name,
    Coords shape,
    VoxelType type,
    Calibration calibration,
    List<Channel> channels,
    Kind kind,
    List<Integer> palette,
    Metadata metadata) {

  /** What the voxel values mean. */
  public enum Kind {
    /** Measurements. */
    INTENSITY,
    /** A photograph, whose first three channels are red, green and blue. */
    RGB,
    /** Indices into a table of colours. */
    PALETTE,
    /** The numbers of objects, with 0 for background. */
    LABELS
  }

  public ImageInfo {
    channels = List.copyOf(channels);
    palette = List.copyOf(palette);
    if (!Coords.ONES.fitsIn(shape) || channels.size() != shape.c()) {
      throw new IllegalArgumentException(
          "Not an image: " + shape + " with " + channels.size() + " channels");
    }
  }

  /** An uncalibrated intensity image with unnamed channels. */
  public static ImageInfo of(String name, Coords shape, VoxelType type) {
    List<Channel> channels = Channel.unnamed(Math.toIntExact(shape.c()));
    return new ImageInfo(
        name, shape, type, Calibration.NONE, channels, Kind.INTENSITY, List.of(), Metadata.NONE);
  }

  public Box bounds() {
    return Box.of(shape);
  }

  /** The size of the voxels, uncompressed. */
  public long bytes() {
    return Math.multiplyExact(shape.volume(), (long) type.bytes());
  }

  public ImageInfo withName(String newName) {
    return new ImageInfo(newName, shape, type, calibration, channels, kind, palette, metadata);
  }

  /** The channels are kept if their number is, and are unnamed otherwise. */
  public ImageInfo withShape(Coords newShape) {
    if (newShape.c() == shape.c()) {
      return new ImageInfo(name, newShape, type, calibration, channels, kind, palette, metadata);
    }
    List<Channel> unnamed = Channel.unnamed(Math.toIntExact(newShape.c()));
    Kind newKind = kind == Kind.RGB ? Kind.INTENSITY : kind;
    return new ImageInfo(name, newShape, type, calibration, unnamed, newKind, palette, metadata);
  }

  public ImageInfo withCalibration(Calibration newCalibration) {
    return new ImageInfo(name, shape, type, newCalibration, channels, kind, palette, metadata);
  }

  public ImageInfo withChannels(List<Channel> newChannels) {
    return new ImageInfo(name, shape, type, calibration, newChannels, kind, palette, metadata);
  }

  /** The same image with each channel changed, given its index. */
  public ImageInfo withChannels(BiFunction<Integer, Channel, Channel> change) {
    return withChannels(
        IntStream.range(0, channels.size())
            .mapToObj(c -> change.apply(c, channels.get(c)))
            .toList());
  }

  public ImageInfo withMetadata(Metadata newMetadata) {
    return new ImageInfo(name, shape, type, calibration, channels, kind, palette, newMetadata);
  }

  /** The same image with some members of its metadata set. */
  public ImageInfo withMetadata(Consumer<Metadata.Builder> change) {
    return withMetadata(metadata.with(change));
  }

  public ImageInfo withType(VoxelType newType) {
    return new ImageInfo(name, shape, newType, calibration, channels, kind, palette, metadata);
  }

  /** Maps voxel indices along z, y and x to where the image lies. */
  public Affine toSpace() {
    Affine calibrated = calibration.toAffine();
    List<Transform> transforms = metadata.transforms();
    return transforms.isEmpty() ? calibrated : calibrated.then(transforms.getFirst().map());
  }

  public ImageInfo withKind(Kind newKind) {
    return new ImageInfo(name, shape, type, calibration, channels, newKind, List.of(), metadata);
  }

  /** The same image, as indices into these colours. */
  public ImageInfo withPalette(List<Integer> colours) {
    return new ImageInfo(name, shape, type, calibration, channels, Kind.PALETTE, colours, metadata);
  }
}
