package org.ziggurat.format.tiff.write;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.encode.Encoder;
import org.ziggurat.codec.encode.JpegEncoder;
import org.ziggurat.codec.encode.RgbInterleaver;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Level;
import org.ziggurat.settings.Compression;
import org.ziggurat.util.simd.SegmentCopies;

/** Turns a chunk of one plane into a tile or a strip, for one thread. */
public final class PlaneEncoder implements AutoCloseable {
  /** The codecs that keep every bit. */
  public static final List<Compression.Codec> LOSSLESS =
      List.of(
          Compression.Codec.NONE,
          Compression.Codec.LZW,
          Compression.Codec.GZIP,
          Compression.Codec.ZSTD);

  /** A tile's sides are multiples of this. */
  static final int TILE_UNIT = 16;

  private static final ValueLayout.OfShort SHORT =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(LITTLE_ENDIAN);

  private final VoxelType type;
  private final boolean predicts;
  private final MemorySegment buffer;
  private final Encoder encoder;
  private final @Nullable JpegEncoder jpeg;
  private final RgbInterleaver rgb = new RgbInterleaver();

  /** For tiles or strips of up to this shape, whose c is the number of samples in a pixel. */
  public PlaneEncoder(Compression compression, VoxelType type, Coords largest, Arena arena) {
    this.type = type;
    predicts = predicts(type, compression);
    long bytes = largest.volume() * type.bytes();
    boolean isJpeg = compression.codec() == Compression.Codec.JPEG;
    buffer = arena.allocate(bytes, 64);
    encoder = Encoder.withZlib(isJpeg ? Compression.NONE : compression, type, bytes, arena);
    jpeg = isJpeg ? new JpegEncoder(compression.level(), bytes, arena) : null;
  }

  public static long memoryBytes(Compression compression, VoxelType type, Coords largest) {
    long bytes = largest.volume() * type.bytes();
    return bytes + Encoder.memoryBytes(compression, bytes);
  }

  /** Whether each sample is stored as its difference from the one to its left. */
  static boolean predicts(VoxelType type, Compression compression) {
    return type.bytes() <= 2
        && LOSSLESS.contains(compression.codec())
        && !compression.equals(Compression.NONE);
  }

  /** The tile for a level's chunks. It is larger only where one chunk spans the level. */
  static Coords tile(Level level) {
    Coords unit = Coords.zyx(1, TILE_UNIT, TILE_UNIT);
    return level.chunk().ceilDiv(unit).times(unit);
  }

  /**
   * The stored bytes, which stay valid until the next call and while the chunk is unchanged.
   *
   * @param level the shape of the level that the chunk lies in
   * @param shape of the tile or strip, which starts at the chunk's corner
   */
  public MemorySegment encode(Block chunk, Coords level, Coords shape) {
    long bytes = shape.volume() * type.bytes();
    Coords size = chunk.box().shape();
    if (jpeg == null
        && !predicts
        && shape.c() == 1
        && shape.x() == size.x()
        && shape.y() <= size.y()) {
      return encoder.encode(chunk.voxels().asSlice(0, bytes));
    }
    MemorySegment pixels = buffer.asSlice(0, bytes);
    Coords filled = chunk.box().intersect(Box.of(level)).shape();
    if (!filled.equals(shape)) {
      pixels.fill((byte) 0);
    }
    int pixelBytes = (int) shape.c() * type.bytes();
    long rowBytes = shape.x() * pixelBytes;
    // Rows of RGB that follow each other both in the chunk and in the tile are taken as one.
    long rows = pixelBytes == 3 && filled.x() == size.x() && size.x() == shape.x() ? filled.y() : 1;
    for (long y = 0; y < filled.y(); y += rows) {
      MemorySegment run = pixels.asSlice(y * rowBytes, rows * filled.x() * pixelBytes);
      if (pixelBytes == 3) {
        rgb.interleave(chunk.voxels(), y * size.x(), size.y() * size.x(), run);
      } else {
        gather(chunk, y, (int) filled.x(), run);
      }
    }
    if (jpeg != null) {
      if (!filled.equals(shape)) {
        repeatEdges(pixels, rowBytes, pixelBytes, filled);
      }
      return jpeg.encode(pixels, (int) shape.x(), (int) shape.y());
    }
    for (long y = 0; predicts && y < filled.y(); y++) {
      subtractLeft(pixels.asSlice(y * rowBytes, rowBytes), pixelBytes);
    }
    return encoder.encode(pixels);
  }

  /** Copies a row, with its channels interleaved. Only 8 and 16 bits have several. */
  private void gather(Block chunk, long y, int width, MemorySegment row) {
    Coords size = chunk.box().shape();
    int samples = (int) size.c();
    for (int c = 0; c < samples; c++) {
      MemorySegment from =
          chunk
              .voxels()
              .asSlice((c * size.y() + y) * size.x() * type.bytes(), (long) width * type.bytes());
      if (samples == 1) {
        row.copyFrom(from);
      } else if (type.bytes() == 1) {
        for (int x = 0; x < width; x++) {
          row.set(JAVA_BYTE, (long) x * samples + c, from.get(JAVA_BYTE, x));
        }
      } else {
        for (int x = 0; x < width; x++) {
          row.setAtIndex(SHORT, (long) x * samples + c, from.getAtIndex(SHORT, x));
        }
      }
    }
  }

  /** Goes from right to left, so that each sample's neighbour is still itself. */
  private void subtractLeft(MemorySegment row, int pixelBytes) {
    if (type.bytes() == 1) {
      for (long i = row.byteSize() - 1; i >= pixelBytes; i--) {
        row.set(JAVA_BYTE, i, (byte) (row.get(JAVA_BYTE, i) - row.get(JAVA_BYTE, i - pixelBytes)));
      }
    } else {
      for (long i = row.byteSize() - 2; i >= pixelBytes; i -= 2) {
        row.set(SHORT, i, (short) (row.get(SHORT, i) - row.get(SHORT, i - pixelBytes)));
      }
    }
  }

  /** Black past the image's edge would bleed into the pixels before it. */
  private static void repeatEdges(
      MemorySegment pixels, long rowBytes, int pixelBytes, Coords filled) {
    for (long y = 0; y < filled.y(); y++) {
      long last = y * rowBytes + (filled.x() - 1) * pixelBytes;
      long room = (y + 1) * rowBytes - last;
      for (long done = pixelBytes; done < room; done *= 2) {
        SegmentCopies.copy(pixels, last, pixels, last + done, Math.min(done, room - done));
      }
    }
    for (long i = filled.y() * rowBytes; i < pixels.byteSize(); i += rowBytes) {
      MemorySegment.copy(pixels, i - rowBytes, pixels, i, rowBytes);
    }
  }

  @Override
  public void close() {
    encoder.close();
  }
}
