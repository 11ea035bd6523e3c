package org.ziggurat.codec.encode;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.LongConsumer;
import org.ziggurat.codec.quick.QuickCoder;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * Writes a c-blosc 1 frame around another codec, shuffled, with each byte plane compressed apart.
 *
 * <pre>
 * byte  0  format version, 2         4  int32 size of the input
 *       1  codec's version, 1        8  int32 size of a block
 *       2  flags                    12  int32 size of this frame
 *       3  bytes in a voxel         16  int32 offset of each block, then the blocks
 * </pre>
 *
 * <p>A block is one stream for each byte plane, or one in all if it is short. A stream is its int32
 * length and its bytes, which are not compressed if that length is the plane's own.
 */
final class BloscCompressor implements Compressor {
  private static final int LZ4 = 1;
  private static final int ZSTD = 4;

  /**
   * Two planes of 128 KiB, or one for bytes. Past 64 KiB, LZ4 looks for longer matches, which makes
   * it both faster on noise and smaller on the rest.
   */
  static final int BLOCK_BYTES = 2 * QuickCoder.LARGEST_PLANE;

  private static final int HEADER_BYTES = 16;
  private static final int SHUFFLED = 0x01;
  private static final int STORED = 0x02;
  private static final int NOT_SPLIT = 0x10;

  /** Decoders expect no planes shorter than this. */
  private static final int SHORTEST_PLANE = 128;

  private final PlaneCodec codec;
  private final int codecId;
  private final int typeSize;
  private final Shuffle shuffle;
  private final MemorySegment shuffled;

  private BloscCompressor(PlaneCodec codec, int codecId, int typeSize, Arena arena) {
    this.codec = codec;
    this.codecId = codecId;
    this.typeSize = typeSize;
    shuffle = new Shuffle(arena);
    shuffled = arena.allocate(BLOCK_BYTES, 64);
  }

  /** LZ4 at a Blosc level. The top three favour size, so they always use the library's search. */
  static Compressor lz4(int level, int typeSize, Arena arena) {
    PlaneCodec codec =
        level < 7
            ? ProbingCodec.lz4(2 * (11 - level))
            : PlaneCodec.of(new Lz4Compressor(10 - level));
    return new BloscCompressor(codec, LZ4, typeSize, arena);
  }

  /** zstd at a level of its own. Only its fastest levels may use a {@link QuickCoder}. */
  static Compressor zstd(int level, int typeSize, Arena arena) {
    PlaneCodec codec =
        level <= 3 ? ProbingCodec.zstd(level, arena) : PlaneCodec.of(new ZstdCompressor(level));
    return new BloscCompressor(codec, ZSTD, typeSize, arena);
  }

  @Override
  public int compress(MemorySegment in, MemorySegment out) {
    return compress(in, 1, _ -> {}, out);
  }

  @Override
  public int compress(
      MemorySegment in, int rowVoxels, LongConsumer beforeReading, MemorySegment out) {
    int size = (int) in.byteSize();
    int blockBytes = Math.min(size, typeSize == 1 ? BLOCK_BYTES / 2 : BLOCK_BYTES);
    int blocks = Math.ceilDiv(size, blockBytes);
    boolean split = blockBytes / typeSize >= SHORTEST_PLANE;
    int flags = codecId << 5 | SHUFFLED | (split ? 0 : NOT_SPLIT);
    int end = HEADER_BYTES + 4 * blocks;
    for (int i = 0; i < blocks; i++) {
      SegmentCopies.setInt(out, HEADER_BYTES + 4L * i, end);
      int length = Math.min(blockBytes, size - i * blockBytes);
      beforeReading.accept((long) i * blockBytes + length);
      int streams = split && length == blockBytes ? typeSize : 1;
      // A short last block mixes its planes, so the others say nothing about it.
      int number = length == blockBytes && size >= 2 * blockBytes ? i : PlaneCodec.ALONE;
      end =
          writeBlock(
              number, in.asSlice((long) i * blockBytes, length), streams, rowVoxels, out, end);
    }
    if (end > HEADER_BYTES + size) {
      SegmentCopies.copy(in, 0, out, HEADER_BYTES, size);
      end = HEADER_BYTES + size;
      flags |= STORED;
    } else if (typeSize == 1) {
      fillInStored(in, blockBytes, out);
    }
    SegmentCopies.setInt(out, 0, 2 | 1 << 8 | flags << 16 | typeSize << 24);
    SegmentCopies.setInt(out, 4, size);
    SegmentCopies.setInt(out, 8, blockBytes);
    SegmentCopies.setInt(out, 12, end);
    return end;
  }

  private int writeBlock(
      int number, MemorySegment block, int streams, int rowVoxels, MemorySegment out, int start) {
    MemorySegment planes = block;
    if (typeSize > 1) {
      shuffle.shuffle(block, typeSize, shuffled);
      planes = shuffled;
    }
    int planeBytes = (int) block.byteSize() / streams;
    int end = start;
    for (int i = 0; i < streams; i++) {
      MemorySegment plane = planes.asSlice((long) i * planeBytes, planeBytes);
      int length =
          Math.min(planeBytes, codec.compress(number, i, rowVoxels, plane, out.asSlice(end + 4L)));
      if (length == planeBytes && typeSize > 1) {
        SegmentCopies.copy(plane, 0, out, end + 4L, planeBytes);
      }
      SegmentCopies.setInt(out, end, length);
      end += 4 + length;
    }
    return end;
  }

  /**
   * Copies the blocks of bytes that did not shrink. This is done last because in a photograph often
   * no block shrinks, and the whole frame is then stored as one copy instead.
   */
  private static void fillInStored(MemorySegment in, int blockBytes, MemorySegment out) {
    for (long from = 0; from < in.byteSize(); from += blockBytes) {
      int start = SegmentCopies.getInt(out, HEADER_BYTES + 4 * (from / blockBytes));
      long length = Math.min(blockBytes, in.byteSize() - from);
      if (SegmentCopies.getInt(out, start) == length) {
        SegmentCopies.copy(in, from, out, start + 4L, length);
      }
    }
  }

  @Override
  public void close() {
    codec.close();
  }
}
