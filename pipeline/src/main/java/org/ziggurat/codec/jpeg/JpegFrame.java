package org.ziggurat.codec.jpeg;

import java.util.ArrayList;
import java.util.List;
import org.ziggurat.codec.decode.ByteCursor;
import org.ziggurat.codec.decode.DecodeException;

/**
 * A frame's header.
 *
 * @param process its marker, such as 0xC3 for lossless JPEG
 * @param ids the number by which scans name each component
 * @param quantisers the number of each component's quantisation table
 */
record JpegFrame(
    int process, int bits, int width, int height, List<Integer> ids, List<Integer> quantisers) {
  private static final int ONE_SAMPLE_EACH_WAY = 0x11;

  static JpegFrame parse(int process, ByteCursor segment) throws DecodeException {
    int bits = segment.nextByte();
    int height = (int) segment.bigEndian(2);
    int width = (int) segment.bigEndian(2);
    int count = segment.nextByte();
    if (bits < 2 || bits > 16) {
      throw JpegMarkers.corrupt();
    }
    List<Integer> ids = new ArrayList<>();
    List<Integer> quantisers = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      ids.add(segment.nextByte());
      // The factors are relative, so those of an only component mean nothing.
      if (segment.nextByte() != ONE_SAMPLE_EACH_WAY && count > 1) {
        throw new DecodeException("it is lossless or 12-bit JPEG with subsampled colour");
      }
      quantisers.add(segment.nextByte());
    }
    return new JpegFrame(process, bits, width, height, ids, quantisers);
  }
}
