package org.ziggurat.format.tiff;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ziggurat.codec.decode.JpegHeader;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.pieces.PieceEncoding;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.storage.StoragePath;

/**
 * An NDPI page that is one JPEG, which may be larger than JPEG allows. Restart markers cut it into
 * intervals of 8 or 16 rows, each of which decodes alone, and a tag lists where those start. Some
 * intervals that lie one below another therefore make a tile, once they are given a header.
 */
final class RestartJpeg {
  /** The offset of each interval from the start of the JPEG, less its bits above the lowest 32. */
  static final int INTERVAL_STARTS = 65426;

  static final int HIGH_INTERVAL_STARTS = 65432;

  private static final int TILE_ROWS = 256;
  private static final int LONGEST_SIDE = 65_500;
  private static final int RESTART_INTERVAL = 0xDD;

  final StoragePath file;
  final PieceEncoding.Range strip;
  final Coords tile;
  final boolean ycbcr;

  /** What makes a complete JPEG of a tile's intervals, when it is put before them. */
  final byte[] tileHeader;

  /** The intervals side by side in the page, one below another in it, and in a tile. */
  final int across;

  final int down;
  final int perTile;

  private final TagValues starts;
  private final Supplier<Bands> bands = new Lazy<>(this::measure);

  /**
   * A band is a row of tiles.
   *
   * @param starts where each is in the file, and then where the last ends
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Bands(long[] starts, long longestInterval) {}

  private RestartJpeg(
      Ifd page,
      PieceEncoding.Range strip,
      JpegHeader header,
      byte[] scanHeader,
      Coords interval,
      TagValues starts) {
    this.strip = strip;
    this.starts = starts;
    file = page.input().path();
    long height = page.number(Tag.HEIGHT, 0);
    across = (int) Math.ceilDiv(page.number(Tag.WIDTH, 0), interval.x());
    down = (int) Math.ceilDiv(height, interval.y());
    tile = interval.with(Axis.Y, Math.min(TILE_ROWS, Math.ceilDiv(height, 16) * 16));
    perTile = (int) (tile.y() / interval.y());
    ycbcr =
        header
            .ycbcr()
            .orElse(page.number(Tag.PHOTOMETRIC, PageEncoding.YCBCR) == PageEncoding.YCBCR);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(new byte[] {(byte) 0xFF, (byte) 0xD8});
    for (MemorySegment segment : header.segments()) {
      ByteBuffer bytes = ByteBuffer.wrap(segment.toArray(JAVA_BYTE));
      if (marker(bytes) == header.process()) {
        bytes.putChar(5, (char) tile.y()).putChar(7, (char) tile.x());
      }
      out.writeBytes(bytes.array());
    }
    out.writeBytes(scanHeader);
    tileHeader = out.toByteArray();
  }

  /**
   * Nothing unless the page lists its intervals, and they make a grid.
   *
   * @param start the JPEG's first bytes, of which {@code header} is made
   */
  static Optional<RestartJpeg> of(
      Ifd page, PieceEncoding.Range strip, JpegHeader header, byte[] start) {
    TagValues starts = page.field(INTERVAL_STARTS);
    int scanEnd = (int) header.scanOffset() + 8 + 2 * header.samples();
    Coords unit = codingUnit(header).orElse(null);
    if (starts == null || starts.width() != 4 || unit == null || scanEnd > start.length) {
      return Optional.empty();
    }
    page.input().require(starts.position(), 4 * starts.count());
    long units =
        segment(header, RESTART_INTERVAL)
            .filter(bytes -> bytes.limit() == 6)
            .map(bytes -> (int) bytes.getChar(4))
            .orElse(0);
    long width = page.number(Tag.WIDTH, 0);
    long height = page.number(Tag.HEIGHT, 0);
    long unitsAcross = Math.ceilDiv(width, unit.x());
    boolean isGrid =
        units > 0
            && units * unit.x() <= LONGEST_SIDE
            && unitsAcross % units == 0
            && starts.count() == unitsAcross / units * Math.ceilDiv(height, unit.y())
            && page.number(starts, 0) == scanEnd;
    // A side that JPEG cannot state is 0 in its header.
    boolean hasSameSize =
        (width > LONGEST_SIDE || width == header.width())
            && (height > LONGEST_SIDE || height == header.height());
    if (!isGrid || !hasSameSize) {
      return Optional.empty();
    }
    byte[] scanHeader = Arrays.copyOfRange(start, (int) header.scanOffset(), scanEnd);
    return Optional.of(
        new RestartJpeg(
            page, strip, header, scanHeader, unit.with(Axis.X, units * unit.x()), starts));
  }

  /** The pixels that a sequential JPEG codes together; nothing for any other kind. */
  private static Optional<Coords> codingUnit(JpegHeader header) {
    ByteBuffer frame = segment(header, header.process()).orElse(ByteBuffer.allocate(0));
    boolean isSequential = header.process() == 0xC0 || header.process() == 0xC1;
    if (!isSequential || frame.limit() != 10 + 3 * header.samples()) {
      return Optional.empty();
    }
    if (header.samples() == 1) {
      return Optional.of(new Coords(1, 1, 1, 8, 8));
    }
    // A unit holds one block of each chroma, and one, two or four of luma.
    if (header.samples() != 3 || frame.get(14) != 0x11 || frame.get(17) != 0x11) {
      return Optional.empty();
    }
    int luma = frame.get(11);
    return List.of(0x11, 0x12, 0x21, 0x22).contains(luma)
        ? Optional.of(new Coords(1, 3, 1, 8L * (luma & 15), 8L * (luma >> 4)))
        : Optional.empty();
  }

  private static Optional<ByteBuffer> segment(JpegHeader header, int marker) {
    return header.segments().stream()
        .map(MemorySegment::asByteBuffer)
        .filter(bytes -> marker(bytes) == marker)
        .findFirst();
  }

  private static int marker(ByteBuffer segment) {
    return Byte.toUnsignedInt(segment.get(1));
  }

  boolean hasTilesLike(RestartJpeg other) {
    return tile.equals(other.tile) && ycbcr == other.ycbcr;
  }

  /** Where each interval of a band starts in the file, row by row, and then where the last ends. */
  long[] intervals(BinaryInput input, int band) {
    return intervals(input, band, bands.get().starts[band]);
  }

  /**
   * A second tag has the offsets' high bits, but not in every file. No interval is as long as 4
   * GiB, so the differences of the low bits tell as much.
   */
  private long[] intervals(BinaryInput input, int band, long bandStart) {
    long first = (long) band * perTile * across;
    long count = Math.min((long) perTile * across, starts.count() - first);
    boolean isLast = first + count == starts.count();
    ByteBuffer low =
        input.metadata(
            starts.positionOf(first), 4 * (isLast ? count : count + 1), "list of restart markers");
    long[] offsets = new long[(int) count + 1];
    offsets[0] = bandStart;
    for (int i = 1; i < offsets.length; i++) {
      offsets[i] =
          isLast && i == count
              ? strip.position() + strip.length()
              : offsets[i - 1] + Integer.toUnsignedLong(low.getInt(4 * i) - low.getInt(4 * i - 4));
    }
    return offsets;
  }

  private Bands measure() {
    long[] bandStarts = new long[Math.ceilDiv(down, perTile) + 1];
    long longest = 0;
    // No sample takes more than 26 bits, or twice that if every byte is escaped.
    long possible = 8 * (tile.volume() / perTile) + 1024;
    try (BinaryInput input = new BinaryInput(file, ByteOrder.LITTLE_ENDIAN)) {
      bandStarts[0] = strip.position() + input.number(starts.position(), 4);
      for (int band = 0; band + 1 < bandStarts.length; band++) {
        long[] offsets = intervals(input, band, bandStarts[band]);
        for (int i = 1; i < offsets.length; i++) {
          long length = offsets[i] - offsets[i - 1];
          if (length < 2 || length > possible) {
            throw input.damaged("its list of restart markers is corrupt");
          }
          longest = Math.max(longest, length);
        }
        bandStarts[band + 1] = offsets[offsets.length - 1];
      }
    }
    return new Bands(bandStarts, longest);
  }

  /** A bound on the length of a tile's JPEG. */
  long longestTile() {
    return tileHeader.length + perTile * bands.get().longestInterval;
  }

  long longestBand() {
    long[] at = bands.get().starts;
    return IntStream.range(1, at.length).mapToLong(band -> at[band] - at[band - 1]).max().orElse(0);
  }
}
