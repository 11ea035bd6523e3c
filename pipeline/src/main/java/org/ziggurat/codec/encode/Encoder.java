package org.ziggurat.codec.encode;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.quick.QuickCoder;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Block;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Compression;
import org.ziggurat.util.natives.CodecLibrary;

/** A {@link Compression} set up for one thread, with the buffer that it compresses into. */
public final class Encoder implements AutoCloseable {
  private final @Nullable Compressor compressor;
  private final MemorySegment buffer;

  /** Takes its buffers from the arena, for chunks of up to {@code chunkBytes}. */
  public Encoder(Compression compression, VoxelType type, long chunkBytes, Arena arena) {
    this(compression, false, type, chunkBytes, arena);
  }

  /** An encoder for a format in which deflate has zlib's wrapping, and not gzip's. */
  public static Encoder withZlib(
      Compression compression, VoxelType type, long chunkBytes, Arena arena) {
    return new Encoder(compression, true, type, chunkBytes, arena);
  }

  private Encoder(
      Compression compression, boolean zlib, VoxelType type, long chunkBytes, Arena arena) {
    try {
      switch (compression.codec()) {
        case BLOSC_LZ4 -> CodecLibrary.LZ4.load();
        case BLOSC_ZSTD, ZSTD -> CodecLibrary.ZSTD.load();
        case GZIP -> CodecLibrary.DEFLATE.load();
        default -> {}
      }
      compressor = compressorFor(compression, zlib, type, arena);
    } catch (LinkageError e) {
      throw new ZigguratException(
          "The native library for "
              + compression.codec()
              + " does not load on this system; choose another with --compression.",
          e);
    }
    buffer = arena.allocate(compressor == null ? 0 : largestOutput(compression, chunkBytes), 64);
  }

  /** The most that a chunk can grow to. */
  public static long largestOutput(Compression compression, long chunkBytes) {
    return Compressor.bound(
        switch (compression.codec()) {
          case LZW -> chunkBytes + chunkBytes / 2; // Noise costs 12 bits for each byte.
          case BZIP2 -> chunkBytes + chunkBytes / 16;
          default -> chunkBytes;
        });
  }

  private static @Nullable Compressor compressorFor(
      Compression compression, boolean zlib, VoxelType type, Arena arena) {
    return switch (compression.codec()) {
      case NONE -> null;
      case BLOSC_LZ4 -> BloscCompressor.lz4(compression.level(), type.bytes(), arena);
      case BLOSC_ZSTD -> BloscCompressor.zstd(zstdLevel(compression), type.bytes(), arena);
      case ZSTD -> new ZstdCompressor(compression.level());
      case GZIP -> new DeflateCompressor(compression.level(), zlib);
      case BZIP2 -> new Bzip2Compressor(compression.level());
      case LZW -> new LzwCompressor();
      case JPEG -> throw new IllegalArgumentException("JPEG needs a picture's shape");
    };
  }

  /** The most memory that an encoder holds, its codec's own included. */
  public static long memoryBytes(Compression compression, long chunkBytes) {
    long buffer = largestOutput(compression, chunkBytes);
    long block = BloscCompressor.BLOCK_BYTES;
    return switch (compression.codec()) {
      case NONE -> 0;
      case BLOSC_LZ4 -> buffer + 2 * block + QuickCoder.MEMORY_BYTES;
      case BLOSC_ZSTD ->
          buffer
              + block
              + QuickCoder.MEMORY_BYTES
              + ZstdCompressor.contextBytes(zstdLevel(compression), block);
      case ZSTD -> buffer + ZstdCompressor.contextBytes(compression.level(), chunkBytes);
      case GZIP, LZW -> buffer + (1 << 20);
      case BZIP2 -> buffer + Bzip2Compressor.stateBytes(compression.level());
      case JPEG -> JpegEncoder.memoryBytes(chunkBytes);
    };
  }

  /** Blosc's levels 1 to 9 spread over zstd's 1 to 22. */
  private static int zstdLevel(Compression blosc) {
    return blosc.level() < 9 ? 2 * blosc.level() - 1 : 22;
  }

  /** The encoded bytes, which stay valid until the next call and while the chunk is unchanged. */
  public MemorySegment encode(Block chunk) {
    return encode(chunk, _ -> {});
  }

  /** The same, giving {@code beforeReading} each piece's end offset before it is read. */
  public MemorySegment encode(Block chunk, LongConsumer beforeReading) {
    return encode(chunk.voxels(), (int) chunk.box().shape().x(), beforeReading);
  }

  /** The same for bytes whose rows are not known. */
  public MemorySegment encode(MemorySegment bytes) {
    return encode(bytes, 1, _ -> {});
  }

  private MemorySegment encode(MemorySegment bytes, int rowVoxels, LongConsumer beforeReading) {
    if (compressor == null) {
      beforeReading.accept(bytes.byteSize());
      return bytes;
    }
    return buffer.asSlice(0, compressor.compress(bytes, rowVoxels, beforeReading, buffer));
  }

  @Override
  public void close() {
    if (compressor != null) {
      compressor.close();
    }
  }
}
