package org.ziggurat.codec.jpeg;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Set;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.PictureDecoder;

/** JPEG-LS of 2 to 16 bits (T.87), lossless or nearly so, in any of its three interleavings. */
public final class JpegLsDecoder implements PictureDecoder {
  private static final int BY_SAMPLE = 2;

  /** A bound on what decoding holds: a copy of the stream, two rows and the contexts. */
  public static long workingBytes(long width, int samples, long storedBytes) {
    return storedBytes + 8 * (width + 2) * samples + (256 << 10);
  }

  @Override
  public void decode(MemorySegment input, boolean ycbcr, Canvas canvas) throws DecodeException {
    JpegMarkers.decode(
        input, Set.of(JpegMarkers.JPEG_LS_FRAME), ycbcr, canvas, JpegLsDecoder::decodeScan);
  }

  private static void decodeScan(JpegMarkers stream, JpegFrame frame, JpegScan scan, ScanRows rows)
      throws DecodeException {
    if (scan.pointTransform() != 0 || scan.tables().stream().anyMatch(table -> table != 0)) {
      throw new DecodeException("it is JPEG-LS with a mapping table or a point transform");
    }
    ScanBits bits = stream.bits();
    int near = scan.first();
    LsPresets presets = stream.presets().resolve(frame.bits(), near);
    int together = scan.second() == BY_SAMPLE ? scan.size() : 1;
    long interval = stream.restartInterval() == 0 ? frame.height() : stream.restartInterval();
    LsRows[] groups = new LsRows[scan.size() / together];
    for (int y = 0; y < frame.height(); y++) {
      if (y % interval == 0) {
        if (y > 0) {
          bits.restart();
        }
        LsContexts contexts = new LsContexts(bits, presets, near);
        Arrays.setAll(groups, _ -> new LsRows(bits, contexts, together, frame.width()));
      }
      int index = 0;
      for (LsRows group : groups) {
        for (int[] row : group.next()) {
          rows.put(scan.components().get(index++), y, row, 1, 0);
        }
      }
    }
  }
}
