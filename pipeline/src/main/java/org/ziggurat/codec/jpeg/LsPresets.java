package org.ziggurat.codec.jpeg;

import org.ziggurat.codec.decode.ByteCursor;
import org.ziggurat.codec.decode.DecodeException;

/**
 * The parameters of JPEG-LS that a stream may set (T.87, C.2.4.1.1). A zero asks for the default.
 *
 * @param largest the largest sample
 * @param first the lowest of the three thresholds that sort gradients
 * @param reset the count at which a context's sums are halved
 */
record LsPresets(int largest, int first, int second, int third, int reset) {
  static final LsPresets NONE = new LsPresets(0, 0, 0, 0, 0);

  private static final int CODING_PARAMETERS = 1;

  static LsPresets parse(ByteCursor segment) throws DecodeException {
    if (segment.nextByte() != CODING_PARAMETERS) {
      throw new DecodeException("it is JPEG-LS with a mapping table or another extension");
    }
    return new LsPresets(word(segment), word(segment), word(segment), word(segment), word(segment));
  }

  /** These parameters with each default filled in, for a scan that allows an error of near. */
  LsPresets resolve(int bits, int near) throws DecodeException {
    int top = largest == 0 ? (1 << bits) - 1 : largest;
    if (top >= 1 << bits || near > top / 2) {
      throw JpegMarkers.corrupt();
    }
    int low = first != 0 ? first : threshold(top, 3, 2, 3 * near, near + 1);
    int middle = second != 0 ? second : threshold(top, 7, 3, 5 * near, low);
    int high = third != 0 ? third : threshold(top, 21, 4, 7 * near, middle);
    return new LsPresets(top, low, middle, high, reset == 0 ? 64 : reset);
  }

  /** Scales the threshold for 8 bits, which is {@code basic}, to the samples' range. */
  private static int threshold(int top, int basic, int least, int slack, int previous) {
    int value =
        top >= 128
            ? (Math.min(top, 4095) + 128) / 256 * (basic - least) + least + slack
            : Math.max(least, basic / (256 / (top + 1)) + slack);
    return value > top || value < previous ? previous : value;
  }

  private static int word(ByteCursor segment) throws DecodeException {
    return (int) segment.bigEndian(2);
  }
}
