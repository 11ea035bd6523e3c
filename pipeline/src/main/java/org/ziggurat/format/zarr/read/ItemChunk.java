package org.ziggurat.format.zarr.read;

import com.github.luben.zstd.Zstd;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.format.anndata.StoredArrays;
import org.ziggurat.format.chunked.ArrayRegion;
import org.ziggurat.format.chunked.ChunkDecoder;
import org.ziggurat.format.chunked.DecodeBuffers;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.Filter;
import org.ziggurat.format.chunked.FilterChain;
import org.ziggurat.format.chunked.StoredType;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.natives.CodecLibrary;
import org.ziggurat.util.simd.LittleEndian;

/**
 * Decodes a chunk of strings or records for one read. It adds them to a list, and gives their
 * places there, counted from 1, as the chunk's values. So shards, transposing and absent chunks
 * work as they do for numbers.
 *
 * @param itemBytes 0 for vlen-utf8: the number of strings, and then each after its length
 * @param codecs the text of the array's list of codecs
 */
record ItemChunk(
    Dims block,
    List<Filter> filters,
    int depth,
    int itemBytes,
    String codecs,
    List<MemorySegment> items)
    implements ChunkDecoder {
  private static final StoredType PLACE =
      new StoredType(VoxelType.INT32, 4, ByteOrder.LITTLE_ENDIAN);
  private static final long LARGEST_BYTES = 1 << 30;
  private static final int MOST_ITEMS = 1 << 26;

  /** Deflate shrinks nothing by more. */
  private static final long BEST_RATIO = 1032;

  private static final int HEADER_BYTES = 18;

  @Override
  public long readerBytes() {
    return 0;
  }

  @Override
  public void read(StoredBytes stored, String name, ArrayRegion region, DecodeBuffers buffers) {
    if (block.volume()
        > (itemBytes == 0 ? MOST_ITEMS : Math.min(MOST_ITEMS, LARGEST_BYTES / itemBytes))) {
      throw StoredArrays.unsupported(name, "a chunk of " + block.volume() + " strings or records");
    }
    try {
      MemorySegment decoded =
          itemBytes == 0
              ? decodeAnySize(stored, name, buffers)
              : FilterChain.of(name, filters, block.volume() * itemBytes, depth)
                  .decodeExactly(stored, buffers);
      int first = items.size() + 1;
      split(MemorySegment.ofArray(decoded.toArray(ValueLayout.JAVA_BYTE)));
      region.copyFrom(
          MemorySegment.ofArray(IntStream.rangeClosed(first, items.size()).toArray()),
          block,
          PLACE);
    } catch (DecodeException e) {
      throw ChunkDecoder.damaged(name, e);
    }
  }

  private void split(MemorySegment chunk) throws DecodeException {
    if (itemBytes == 0 && length(chunk, 0) != block.volume()) {
      throw new DecodeException("it does not hold " + block.volume() + " strings");
    }
    long at = itemBytes == 0 ? Integer.BYTES : 0;
    for (long item = 0; item < block.volume(); item++) {
      long length = itemBytes == 0 ? length(chunk, at) : itemBytes;
      at += itemBytes == 0 ? Integer.BYTES : 0;
      if (length > chunk.byteSize() - at) {
        throw new DecodeException("it ends inside a string");
      }
      items.add(chunk.asSlice(at, length));
      at += length;
    }
  }

  /** Nothing outside a chunk of strings gives its decoded size, so the room for it grows. */
  private MemorySegment decodeAnySize(StoredBytes stored, String name, DecodeBuffers buffers)
      throws DecodeException {
    long most =
        Math.clamp(statedBytes(stored).orElse(BEST_RATIO * stored.size()), 1, LARGEST_BYTES);
    for (long room = Math.max(1 << 16, 16 * stored.size()); ; room *= 4) {
      try {
        long bytes = Math.max(Math.min(room, most), Math.min(stored.size(), LARGEST_BYTES));
        return FilterChain.of(name, filters, bytes, depth).decode(stored, buffers);
      } catch (DecodeException e) {
        if (room >= most) {
          throw e;
        }
      }
    }
  }

  private OptionalLong statedBytes(StoredBytes stored) throws DecodeException {
    byte[] header = stored.readStart(HEADER_BYTES);
    if (filters.isEmpty()) {
      return OptionalLong.of(stored.size());
    }
    if (codecs.contains("blosc")) {
      return OptionalLong.of(length(MemorySegment.ofArray(header), 4));
    }
    long size =
        codecs.contains("zstd") && header.length > 0 && CodecLibrary.ZSTD.tryToLoad()
            ? Zstd.getFrameContentSize(header)
            : 0;
    return size > 0 ? OptionalLong.of(size) : OptionalLong.empty();
  }

  private static long length(MemorySegment bytes, long at) throws DecodeException {
    if (at + Integer.BYTES > bytes.byteSize()) {
      throw new DecodeException("it is cut short");
    }
    return Integer.toUnsignedLong(bytes.get(LittleEndian.INT, at));
  }
}
