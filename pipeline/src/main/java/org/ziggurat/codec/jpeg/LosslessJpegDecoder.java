package org.ziggurat.codec.jpeg;

import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.PictureDecoder;

/**
 * Lossless JPEG of 2 to 16 bits (T.81, annex H, or "process 14"). Each sample is predicted from
 * those to its left and above, and the difference is Huffman-coded.
 */
public final class LosslessJpegDecoder implements PictureDecoder {
  /** The marker of its frames. */
  public static final int PROCESS = 0xC3;

  private static final int FROM_LEFT = 1;
  private static final int FROM_ABOVE = 2;

  /** A bound on what decoding holds: a copy of the stream, two rows and the tables. */
  public static long workingBytes(long width, int samples, long storedBytes) {
    return storedBytes + 8 * width * samples + (64 << 10);
  }

  @Override
  public void decode(MemorySegment input, boolean ycbcr, Canvas canvas) throws DecodeException {
    JpegMarkers.decode(input, Set.of(PROCESS), ycbcr, canvas, LosslessJpegDecoder::decodeScan);
  }

  private static void decodeScan(JpegMarkers stream, JpegFrame frame, JpegScan scan, ScanRows rows)
      throws DecodeException {
    int width = frame.width();
    int precision = frame.bits() - scan.pointTransform();
    if (scan.first() < 1
        || scan.first() > 7
        || precision < 1
        || stream.restartInterval() % width != 0) {
      throw JpegMarkers.corrupt();
    }
    long interval =
        stream.restartInterval() == 0 ? frame.height() : stream.restartInterval() / width;
    HuffmanTable[] tables = new HuffmanTable[scan.size()];
    for (int c = 0; c < tables.length; c++) {
      tables[c] = stream.differenceTable(scan.tables().get(c));
    }
    ScanBits bits = stream.bits();
    int[][] above = new int[tables.length][width];
    int[][] current = new int[tables.length][width];
    for (int y = 0; y < frame.height(); y++) {
      boolean isFirst = y % interval == 0;
      if (isFirst && y > 0) {
        bits.restart();
      }
      readDifferences(bits, tables, current);
      bits.requireWithinScan();
      for (int c = 0; c < tables.length; c++) {
        int start = isFirst ? 1 << (precision - 1) : above[c][0];
        addPredictions(current[c], above[c], start, isFirst ? FROM_LEFT : scan.first());
        rows.put(scan.components().get(c), y, current[c], 0, scan.pointTransform());
      }
      int[][] spare = above;
      above = current;
      current = spare;
    }
  }

  private static void readDifferences(ScanBits bits, HuffmanTable[] tables, int[][] rows)
      throws DecodeException {
    int width = rows[0].length;
    for (int x = 0; x < width; x++) {
      for (int c = 0; c < tables.length; c++) {
        rows[c][x] = tables[c].nextDifference(bits);
      }
    }
  }

  /** Turns a row of differences into samples, modulo 65536. */
  private static void addPredictions(int[] row, int[] above, int start, int predictor) {
    int left = (row[0] + start) & 0xFFFF;
    row[0] = left;
    for (int x = 1; x < row.length; x++) {
      int prediction =
          switch (predictor) {
            case FROM_LEFT -> left;
            case FROM_ABOVE -> above[x];
            case 3 -> above[x - 1];
            case 4 -> left + above[x] - above[x - 1];
            case 5 -> left + ((above[x] - above[x - 1]) >> 1);
            case 6 -> above[x] + ((left - above[x - 1]) >> 1);
            default -> (left + above[x]) >> 1;
          };
      left = (row[x] + prediction) & 0xFFFF;
      row[x] = left;
    }
  }
}
