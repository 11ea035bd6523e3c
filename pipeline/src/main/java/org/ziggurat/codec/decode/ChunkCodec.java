package org.ziggurat.codec.decode;

/** The compressors of chunked arrays, with the memory that each needs while it decodes. */
public enum ChunkCodec {
  GZIP,
  ZLIB,
  ZSTD,
  /** The c-blosc 1 container, with any inner codec and either shuffle. */
  BLOSC,
  BZIP2,
  /** The xz container, or the bare LZMA format that came before it. */
  XZ,
  /** LibLZF's format, with no header. */
  LZF,
  /** One LZ4 block, with no header. */
  LZ4_BLOCK,
  /** One LZ4 block after its decoded size, as numcodecs writes it. */
  LZ4_SIZED,
  /** The framing of HDF5's filter 32004. */
  LZ4_HDF5,
  /**
   * Told apart by the first bytes: the block stream of lz4-java, an LZ4 frame, or a bare block as
   * z5 has.
   */
  LZ4_STREAM;

  public Decompressor newDecompressor() {
    return switch (this) {
      case GZIP -> Decompressor.gzip();
      case ZLIB -> Decompressor.zlib();
      case ZSTD -> Decompressor.zstd();
      case BLOSC -> new Blosc();
      case BZIP2 -> StreamCodecs::bzip2;
      case XZ -> StreamCodecs::xz;
      case LZF -> Lz77::lzf;
      case LZ4_BLOCK -> Lz4::block;
      case LZ4_SIZED -> Lz4::sized;
      case LZ4_HDF5 -> Lz4::hdf5;
      case LZ4_STREAM -> StreamCodecs::lz4;
    };
  }

  /**
   * What one decompressor holds while it decodes this many bytes. Unlike those that {@link
   * Decompressor} makes itself, some need more than {@link Decompressor#STATE_BYTES}.
   */
  public long stateBytes(long decodedBytes) {
    return Decompressor.STATE_BYTES
        + switch (this) {
          case BLOSC -> decodedBytes + Decompressor.STATE_BYTES;
          case BZIP2, XZ, LZ4_STREAM -> StreamCodecs.USUAL_HEAP_BYTES;
          default -> 0;
        };
  }
}
