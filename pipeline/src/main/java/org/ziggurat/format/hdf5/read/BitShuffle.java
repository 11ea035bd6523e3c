package org.ziggurat.format.hdf5.read;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Supplier;
import org.ziggurat.codec.decode.ByteCursor;
import org.ziggurat.codec.decode.ChunkCodec;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.Unshuffle;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.DecodeBuffers;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.Filter;

/**
 * The bitshuffle plug-in. It shuffles a chunk block by block, and may then compress each block.
 * Values after the last group of eight are stored as they are.
 */
record BitShuffle(ChunkCodec codec, long blockBytes, int valueBytes) implements Filter {
  private static final int USUAL_BLOCK_BYTES = 8192;

  /** The shuffle, and the compression of its blocks if there is any. */
  static List<Filter> steps(Dims options, int valueBytes, String dataset) {
    long stated = options.rank() > 3 ? options.get(3) : 0;
    long compression = options.rank() > 4 ? options.get(4) : 0;
    if (stated % 8 != 0 || !List.of(0L, 2L, 3L).contains(compression)) {
      throw ZigguratException.unsupported(dataset, "the filter bitshuffle with these options");
    }
    long blockBytes = stated == 0 ? USUAL_BLOCK_BYTES : stated * valueBytes;
    Filter shuffle =
        (input, output, _) -> {
          MemorySegment values = Filter.sized(output, input.byteSize());
          for (long done = 0; done < input.byteSize(); done += blockBytes) {
            long size = Math.min(blockBytes, input.byteSize() - done);
            Unshuffle.bits(input.asSlice(done, size), values.asSlice(done, size), valueBytes);
          }
          return values;
        };
    ChunkCodec codec = compression == 2 ? ChunkCodec.LZ4_BLOCK : ChunkCodec.ZSTD;
    return compression == 0
        ? List.of(shuffle)
        : List.of(shuffle, new BitShuffle(codec, blockBytes, valueBytes));
  }

  @Override
  public long encodedBytes(long decodedBytes) {
    return Filter.of(codec).encodedBytes(decodedBytes) + 16 * (decodedBytes / blockBytes);
  }

  @Override
  public long stateBytes(long decodedBytes) {
    return codec.stateBytes(blockBytes);
  }

  @Override
  public MemorySegment decode(
      MemorySegment input, Supplier<MemorySegment> output, DecodeBuffers buffers)
      throws DecodeException {
    ByteCursor in = new ByteCursor(input);
    MemorySegment shuffled = Filter.sized(output, in.bigEndian(8));
    if (in.bigEndian(4) != blockBytes) {
      throw new DecodeException("its bitshuffle blocks are not of the dataset's size");
    }
    long inBlocks = shuffled.byteSize() - shuffled.byteSize() % (8L * valueBytes);
    for (long done = 0; done < inBlocks; done += blockBytes) {
      MemorySegment block = shuffled.asSlice(done, Math.min(blockBytes, inBlocks - done));
      buffers.decompressor(codec).decompressExactly(in.take(in.bigEndian(4)), block);
    }
    shuffled.asSlice(inBlocks).copyFrom(in.take(shuffled.byteSize() - inBlocks));
    in.requireEnd();
    return shuffled;
  }
}
