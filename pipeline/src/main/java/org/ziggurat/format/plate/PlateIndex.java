package org.ziggurat.format.plate;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.WellName;

/** What a vendor's files say of a plate. */
interface PlateIndex {
  /**
   * The facts of the whole plate.
   *
   * @param format the format's name as people know it
   * @param folder the one to which the planes' paths are relative
   * @param files the index and the other descriptions that were read
   * @param lastWell the bottom right one; {@code 0, 0} if the plate's size is not stated
   */
  record Overview(String format, Path folder, List<Path> files, String name, WellName lastWell) {}

  /**
   * What the index says of a channel.
   *
   * @param pixel the size of a pixel along y and x
   */
  record ChannelFacts(StatedChannel stated, Optics optics, Calibration pixel) {}

  Overview overview();

  /** In any order. Their files need not exist. */
  List<PlaneRecord> planes();

  /** The channels that were set up, whether or not they were acquired. */
  Set<Integer> channelNumbers();

  /** A channel, given what the first of its files says of itself. */
  ChannelFacts channel(PlaneRecord.ChannelId id, ImageInfo firstFile);

  /** The microscope and the objective, given what the plate's first file says of itself. */
  Optics optics(ImageInfo firstFile);

  /** The vendor's own text, for {@code --keep-private}. */
  Map<String, String> vendorText();

  /** Sentences on what was left out. */
  List<String> notes();

  /** A plane's facts, which some formats keep only in its file. Many threads call this at once. */
  default PlaneRecord.Facts factsOf(PlaneRecord plane) {
    return plane.facts();
  }

  /** Names, for an error, the plane that a field lacks and that is like another field's. */
  default String nameIn(PlaneRecord.Field field, PlaneRecord like) {
    return "a file for %s like %s".formatted(field, like.file());
  }
}
