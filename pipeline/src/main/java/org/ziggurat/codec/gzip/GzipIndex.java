package org.ziggurat.codec.gzip;

import java.io.InputStream;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.zip.CRC32;
import java.util.zip.ZipException;

/**
 * What is known of a gzip stream as far as it has been inflated: places to restart from, and the
 * checksum up to there. It and its streams serve one thread at a time.
 */
public final class GzipIndex {
  /** The most that the index holds for one restart point: a window and two codes. */
  public static final int POINT_BYTES = RestartableInflater.WINDOW + (10 << 10);

  private final long spacing;
  private final TreeMap<Long, RestartableInflater.State> points = new TreeMap<>();
  private final CRC32 crc = new CRC32();
  private long checkedBytes;
  private long memberStart;
  private long checkedTrailer;

  /** With a restart point after about every {@code spacing} inflated bytes. */
  public GzipIndex(long spacing) {
    this.spacing = spacing;
  }

  /** The last place, up to a position in the inflated bytes, at which a stream can start. */
  public long startBefore(long position) {
    Long start = points.floorKey(position);
    return start == null ? 0 : start;
  }

  /**
   * The inflated bytes from a place that {@link #startBefore} gave. The stream throws an {@link
   * IOException} for damage, and is of no use after that.
   *
   * @param stored gives the compressed bytes from an offset on
   */
  public InputStream open(long start, LongFunction<InputStream> stored) {
    RestartableInflater.State state = points.get(start);
    long bit = state == null ? 0 : state.bit;
    return new GzipMembers(this, new DeflateBits(stored.apply(bit >>> 3), bit), start, state);
  }

  /** Takes in the run that an inflater has just made, which ends at {@code position}. */
  void addRun(RestartableInflater inflater, long position) {
    if (position > checkedBytes) {
      int fresh = (int) (position - checkedBytes);
      crc.update(inflater.output, inflater.end() - fresh, fresh);
      checkedBytes = position;
      if (position - startBefore(position) >= spacing && !inflater.isFinished()) {
        points.put(position, inflater.save());
      }
    }
  }

  /** Checks the trailer that ends at a bit, unless an earlier stream has. */
  void checkTrailer(long bit, int statedCrc, int statedLength) throws ZipException {
    if (bit > checkedTrailer) {
      if (statedCrc != (int) crc.getValue() || statedLength != (int) (checkedBytes - memberStart)) {
        throw new ZipException("the checksum does not match");
      }
      crc.reset();
      memberStart = checkedBytes;
      checkedTrailer = bit;
    }
  }
}
