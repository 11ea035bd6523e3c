package org.ziggurat.codec.jpeg;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.IntStream;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.PictureDecoder;

/**
 * Sequential JPEG of 12 bits (T.81, annex F, or "process 4"), and of 8 where samples are wanted as
 * 16-bit words. The inverse transform is the standard's formula, so libjpeg's integer one may
 * differ from it by one count.
 */
public final class ExtendedJpegDecoder implements PictureDecoder {
  private static final Set<Integer> PROCESSES = Set.of(0xC0, 0xC1);
  private static final int END_OF_BLOCK = 0;

  /** The place in a block of each coefficient: along the diagonals, up and down in turn. */
  private static final int[] ZIGZAG =
      IntStream.range(0, 64)
          .boxed()
          .sorted(
              Comparator.<Integer>comparingInt(at -> at / 8 + at % 8)
                  .thenComparingInt(at -> (at / 8 + at % 8) % 2 == 0 ? at % 8 : at / 8))
          .mapToInt(at -> at)
          .toArray();

  /** What frequency u adds to sample x, at 8 u + x. */
  private static final double[] BASIS =
      IntStream.range(0, 64)
          .mapToDouble(
              at ->
                  at < 8
                      ? Math.sqrt(0.125)
                      : StrictMath.cos((2 * (at % 8) + 1) * (at >> 3) * Math.PI / 16) / 2)
          .toArray();

  private final double[] block = new double[64];
  private final double[] halfway = new double[64];

  /** A bound on what decoding holds: a copy of the stream, a row of blocks and the tables. */
  public static long workingBytes(long width, int samples, long storedBytes) {
    return storedBytes + 32 * (width + 8) * samples + (64 << 10);
  }

  @Override
  public void decode(MemorySegment input, boolean ycbcr, Canvas canvas) throws DecodeException {
    JpegMarkers.decode(input, PROCESSES, ycbcr, canvas, this::decodeScan);
  }

  private void decodeScan(JpegMarkers stream, JpegFrame frame, JpegScan scan, ScanRows rows)
      throws DecodeException {
    ScanBits bits = stream.bits();
    int stride = Math.ceilDiv(frame.width(), 8) * 8;
    int[][] bands = new int[scan.size()][8 * stride];
    int[] dc = new int[scan.size()];
    long blocks = 0;
    for (int top = 0; top < frame.height(); top += 8) {
      for (int left = 0; left < stride; left += 8, blocks++) {
        if (blocks > 0 && stream.restartInterval() > 0 && blocks % stream.restartInterval() == 0) {
          bits.restart();
          Arrays.fill(dc, 0);
        }
        for (int c = 0; c < scan.size(); c++) {
          int selectors = scan.tables().get(c);
          int[] steps = stream.quantiser(frame.quantisers().get(scan.components().get(c)));
          dc[c] += stream.differenceTable(selectors).nextDifference(bits);
          readBlock(bits, stream.acTable(selectors), steps, dc[c]);
          transform(block, halfway);
          transform(halfway, block);
          store(bands[c], left, stride, frame.bits());
        }
      }
      bits.requireWithinScan();
      for (int c = 0; c < scan.size(); c++) {
        for (int y = 0; y < 8; y++) {
          rows.put(scan.components().get(c), top + y, bands[c], y * stride, 0);
        }
      }
    }
  }

  private void readBlock(ScanBits bits, HuffmanTable table, int[] steps, int dc)
      throws DecodeException {
    Arrays.fill(block, 0);
    block[0] = (double) dc * steps[0];
    for (int k = 1; k < 64; k++) {
      int symbol = table.nextSymbol(bits);
      if (symbol == END_OF_BLOCK) {
        return;
      }
      k += symbol >> 4;
      if (k >= 64) {
        throw JpegMarkers.corrupt();
      }
      block[ZIGZAG[k]] = (double) HuffmanTable.signed(bits, symbol & 15) * steps[k];
    }
  }

  /** Transforms each row, and writes it as a column. */
  private static void transform(double[] from, double[] to) {
    Arrays.fill(to, 0);
    for (int at = 0; at < 64; at++) {
      if (from[at] != 0) {
        for (int x = 0; x < 8; x++) {
          to[8 * x + (at >> 3)] += from[at] * BASIS[8 * (at & 7) + x];
        }
      }
    }
  }

  private void store(int[] band, int left, int stride, int precision) {
    for (int at = 0; at < 64; at++) {
      band[(at >> 3) * stride + left + (at & 7)] =
          Math.clamp(Math.round(block[at] + (1 << (precision - 1))), 0, (1 << precision) - 1);
    }
  }
}
