package org.ziggurat.codec.jpeg;

import java.util.ArrayList;
import java.util.List;
import org.ziggurat.codec.decode.ByteCursor;
import org.ziggurat.codec.decode.DecodeException;

/**
 * A scan's header.
 *
 * @param components the index in the frame of each that the scan holds
 * @param tables the byte that selects each one's tables
 * @param first the predictor in lossless JPEG, and the allowed error in JPEG-LS
 * @param second the way of interleaving in JPEG-LS
 * @param pointTransform how many low bits were dropped from each sample
 */
record JpegScan(
    List<Integer> components, List<Integer> tables, int first, int second, int pointTransform) {

  static JpegScan parse(ByteCursor segment, JpegFrame frame) throws DecodeException {
    int count = segment.nextByte();
    List<Integer> components = new ArrayList<>();
    List<Integer> tables = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      components.add(frame.ids().indexOf(segment.nextByte()));
      tables.add(segment.nextByte());
    }
    if (count == 0 || components.contains(-1)) {
      throw JpegMarkers.corrupt();
    }
    return new JpegScan(
        components, tables, segment.nextByte(), segment.nextByte(), segment.nextByte() & 15);
  }

  int size() {
    return components.size();
  }
}
