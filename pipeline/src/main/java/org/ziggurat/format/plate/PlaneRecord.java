package org.ziggurat.format.plate;

import org.ziggurat.image.WellName;

/**
 * One plane of a plate, by the vendor's own numbers.
 *
 * @param file its path below the plate's folder; empty if the index says that it was not taken
 */
record PlaneRecord(Field field, int t, ChannelId channel, int z, String file, Facts facts) {
  /** A field of view, which becomes one image. */
  record Field(WellName well, int number) implements Comparable<Field> {
    @Override
    public int compareTo(Field other) {
      int order = well.compareTo(other.well);
      return order != 0 ? order : Integer.compare(number, other.number);
    }

    @Override
    public String toString() {
      return well + " field " + number;
    }
  }

  /**
   * A channel of the plate.
   *
   * @param variant tells apart the uses of a number that is acquired more than once; else empty
   */
  record ChannelId(int number, String variant) implements Comparable<ChannelId> {
    @Override
    public int compareTo(ChannelId other) {
      int order = Integer.compare(number, other.number);
      return order != 0 ? order : variant.compareTo(other.variant);
    }

    @Override
    public String toString() {
      return (number + " " + variant).strip();
    }
  }

  /**
   * When and where a plane was taken, in seconds and micrometres, with NaN for what is not stated.
   *
   * @param clock from any start that all planes share
   * @param scheduled when its time point was due
   * @param y grows downwards, as in the image
   */
  record Facts(double clock, double scheduled, double exposure, double z, double y, double x) {
    static final Facts NONE =
        new Facts(Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
  }

  PlaneRecord withChannel(ChannelId other) {
    return new PlaneRecord(field, t, other, z, file, facts);
  }
}
