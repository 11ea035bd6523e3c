package org.ziggurat.codec.decode;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The c-blosc 1 container: a 16-byte header, the offset of each block, and the blocks. A block is
 * shuffled, may be split into one stream for each byte of the type, and is then compressed.
 */
final class Blosc implements Decompressor {
  private static final int BYTE_SHUFFLED = 0x01;
  private static final int STORED = 0x02;
  private static final int BIT_SHUFFLED = 0x04;
  private static final int UNSPLIT = 0x10;
  private static final int MOST_STREAMS = 16;
  private static final int SHORTEST_STREAM = 128;

  private final GrowingBuffer shuffled = new GrowingBuffer();
  private @Nullable Decompressor inner;
  private int innerCode;

  @Override
  public long decompress(MemorySegment input, MemorySegment output) throws DecodeException {
    ByteCursor header = new ByteCursor(input);
    int version = header.nextByte();
    header.take(1);
    int flags = header.nextByte();
    int typeSize = header.nextByte();
    long size = header.littleEndian(4);
    long blockSize = header.littleEndian(4);
    long storedSize = header.littleEndian(4);
    if (version < 1 || version > 2 || typeSize == 0 || blockSize == 0) {
      throw new DecodeException("it does not start with a Blosc 1 header");
    }
    if (storedSize != input.byteSize()) {
      throw new DecodeException(
          "it has " + input.byteSize() + " bytes, but its Blosc header says " + storedSize);
    }
    if (size > output.byteSize()) {
      throw DecodeException.overlong(output.byteSize());
    }
    if ((flags & STORED) != 0) {
      output.copyFrom(header.take(size));
      header.requireEnd();
      return size;
    }
    boolean split =
        (flags & UNSPLIT) == 0
            && typeSize <= MOST_STREAMS
            && blockSize / typeSize >= SHORTEST_STREAM;
    long firstBlock = 16 + 4 * Math.ceilDiv(size, blockSize);
    for (long done = 0; done < size; done += blockSize) {
      long offset = header.littleEndian(4);
      if (offset < firstBlock || offset > storedSize) {
        throw new DecodeException("one of its Blosc blocks lies outside it");
      }
      MemorySegment block = output.asSlice(done, Math.min(blockSize, size - done));
      int streams = split && block.byteSize() == blockSize ? typeSize : 1;
      readBlock(new ByteCursor(input.asSlice(offset)), flags, typeSize, streams, block);
    }
    return size;
  }

  private void readBlock(ByteCursor in, int flags, int typeSize, int streams, MemorySegment block)
      throws DecodeException {
    long size = block.byteSize();
    if (size % streams != 0) {
      throw new DecodeException("its Blosc blocks do not hold whole values");
    }
    boolean bytes = (flags & BYTE_SHUFFLED) != 0 && typeSize > 1;
    // Blosc leaves a block's bits alone unless its values come in eights.
    boolean bits = (flags & BIT_SHUFFLED) != 0 && size / typeSize % 8 == 0;
    MemorySegment decoded = bytes || bits ? shuffled.take(size) : block;
    long streamSize = size / streams;
    for (int stream = 0; stream < streams; stream++) {
      MemorySegment from = in.take(in.littleEndian(4));
      MemorySegment to = decoded.asSlice(stream * streamSize, streamSize);
      if (from.byteSize() == streamSize) {
        to.copyFrom(from);
      } else {
        inner(flags >>> 5).decompressExactly(from, to);
      }
    }
    if (bytes) {
      Unshuffle.bytes(decoded, block, typeSize);
    } else if (bits) {
      Unshuffle.bits(decoded, block, typeSize);
    }
  }

  private Decompressor inner(int code) throws DecodeException {
    if (inner == null || code != innerCode) {
      closeInner();
      inner =
          switch (code) {
            case 0 -> Lz77::bloscLz;
            case 1 -> Lz4::block;
            case 2 -> Lz77::snappy;
            case 3 -> Decompressor.zlib();
            case 4 -> Decompressor.zstd();
            default -> throw new DecodeException("its Blosc header names no known codec");
          };
      innerCode = code;
    }
    return inner;
  }

  private void closeInner() {
    if (inner != null) {
      inner.close();
      inner = null;
    }
  }

  @Override
  public void close() {
    closeInner();
    shuffled.close();
  }
}
