package org.ziggurat.format.tiff;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.image.Axis;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;

/**
 * Makes JPEG tiles of the restart intervals of NDPI's focal planes, decoding nothing. From a server
 * it fetches a whole row of tiles at once, since one tile's intervals lie far apart.
 */
final class RestartTiles implements CodedTiles.Reader {
  private static final int FIRST_RESTART = 0xD0;
  private static final int RESTART_MARKERS = 8;
  private static final int END_OF_IMAGE = 0xD9;

  private final List<RestartJpeg> planes;
  private final ReadMeter meter;
  private final GrowingBuffer stream = new GrowingBuffer();
  private final GrowingBuffer bandBuffer = GrowingBuffer.withHeadroom();
  private @Nullable BinaryInput input;

  /** The z and y of the row of tiles that the next two fields are of. */
  private @Nullable Coords band;

  private long[] offsets = {};
  private @Nullable MemorySegment fetched;

  RestartTiles(List<RestartJpeg> planes, ReadMeter meter) {
    this.planes = planes;
    this.meter = meter;
  }

  /** The most memory that reading a plane's tiles takes. */
  static long workingBytes(RestartJpeg plane) {
    return plane.longestTile()
        + (Integer.BYTES + 2L * Long.BYTES) * (plane.perTile * (long) plane.across + 1)
        + (plane.file.hasHighLatency() ? GrowingBuffer.bound(plane.longestBand()) : 0)
        + BinaryInput.WINDOW_BYTES;
  }

  @Override
  public Optional<MemorySegment> read(Coords index) {
    return Optional.of(jpeg(index));
  }

  /** A tile, always of the full size: below the image, its last interval is repeated. */
  MemorySegment jpeg(Coords index) {
    RestartJpeg plane = planes.get((int) index.z());
    BinaryInput file = moveTo(plane, index.with(Axis.X, 0));
    MemorySegment jpeg = stream.take(plane.longestTile());
    MemorySegment.copy(plane.tileHeader, 0, jpeg, JAVA_BYTE, 0, plane.tileHeader.length);
    int rows = (offsets.length - 1) / plane.across;
    long end = plane.tileHeader.length;
    long length = 0;
    for (int row = 0; row < plane.perTile; row++) {
      if (row < rows) {
        int inBand = row * plane.across + (int) index.x();
        MemorySegment interval = load(file, inBand, jpeg.asSlice(end));
        length = checkedLength(interval, plane, index.y() * plane.perTile * plane.across + inBand);
      } else {
        MemorySegment.copy(jpeg, end - length, jpeg, end, length);
      }
      end += length;
      int marker = row + 1 == plane.perTile ? END_OF_IMAGE : FIRST_RESTART + row % RESTART_MARKERS;
      jpeg.set(JAVA_BYTE, end - 1, (byte) marker);
    }
    meter.add(fetched == null ? 1 : 0, 0);
    return jpeg.asSlice(0, end);
  }

  private BinaryInput moveTo(RestartJpeg plane, Coords wanted) {
    if (input == null) {
      input = new BinaryInput(plane.file, ByteOrder.LITTLE_ENDIAN);
    }
    if (!wanted.equals(band)) {
      band = null; // In case a read fails.
      offsets = plane.intervals(input, (int) wanted.y());
      if (input.hasHighLatency()) {
        long length = offsets[offsets.length - 1] - offsets[0];
        requireUnchanged(input, length, plane.longestBand());
        fetched = bandBuffer.take(length);
        input.read(offsets[0], fetched);
        meter.add(1, length);
      }
      band = wanted;
    }
    return input;
  }

  private MemorySegment load(BinaryInput file, int inBand, MemorySegment room) {
    long length = offsets[inBand + 1] - offsets[inBand];
    requireUnchanged(file, length, room.byteSize());
    MemorySegment interval = room.asSlice(0, length);
    if (fetched == null) {
      file.read(offsets[inBand], interval);
      meter.add(0, length);
    } else {
      interval.copyFrom(fetched.asSlice(offsets[inBand] - offsets[0], length));
    }
    return interval;
  }

  private static void requireUnchanged(BinaryInput file, long length, long longest) {
    if (length < 2 || length > longest) {
      throw file.damaged("it has changed since it was opened");
    }
  }

  /**
   * An interval's length up to the end of its marker. The markers count in a cycle, which shows
   * that the list has led to the right place. Padding may follow the last.
   */
  private static long checkedLength(MemorySegment interval, RestartJpeg plane, long number) {
    boolean isLast = number + 1 == (long) plane.across * plane.down;
    int marker = isLast ? END_OF_IMAGE : FIRST_RESTART + (int) (number % RESTART_MARKERS);
    long length = interval.byteSize();
    while (isLast && length > 2 && !endsWith(interval, length, marker)) {
      length--;
    }
    // Some writers put a restart marker after the last interval too.
    if (isLast
        && length >= 4
        && endsWith(interval, length - 2, FIRST_RESTART + (int) (number % RESTART_MARKERS))) {
      return length - 2;
    }
    if (!endsWith(interval, length, marker)) {
      throw ZigguratException.damaged(
          plane.file, "restart marker " + number + " of a JPEG is not where its list says");
    }
    return length;
  }

  private static boolean endsWith(MemorySegment bytes, long end, int marker) {
    return bytes.get(JAVA_BYTE, end - 2) == (byte) 0xFF
        && bytes.get(JAVA_BYTE, end - 1) == (byte) marker;
  }

  @Override
  public void close() {
    stream.close();
    bandBuffer.close();
    if (input != null) {
      input.close();
    }
  }
}
