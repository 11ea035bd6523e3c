package org.ziggurat.codec.decode;

import java.lang.foreign.MemorySegment;

/**
 * Expands one whole compressed buffer at a time. An instance may be reused, by one thread at a
 * time, and holds at most {@link #STATE_BYTES}. Both buffers are off the heap and under 2 GiB.
 */
public interface Decompressor extends AutoCloseable {
  /** A bound on the memory that an instance keeps for itself. */
  long STATE_BYTES = 256 << 10;

  /** Deflate with zlib's header and Adler-32. */
  static Decompressor zlib() {
    return Deflate.of(Deflate.Wrapper.ZLIB);
  }

  /** One or more gzip members, each with its CRC-32. */
  static Decompressor gzip() {
    return Deflate.of(Deflate.Wrapper.GZIP);
  }

  /** One or more Zstandard frames, with or without their content size. */
  static Decompressor zstd() {
    return new Zstandard();
  }

  /** TIFF's LZW, old-style too. It has no checksum. */
  static Decompressor lzw() {
    return new Lzw();
  }

  /** PackBits. It has no checksum. */
  static Decompressor packBits() {
    return new PackBits();
  }

  /**
   * Expands {@code input} into the start of {@code output}.
   *
   * @return the number of bytes written, which may be less than the output's size
   * @throws DecodeException if the input is damaged or cut, fails its checksum, or holds more than
   *     the output can take
   */
  long decompress(MemorySegment input, MemorySegment output) throws DecodeException;

  /** As {@link #decompress}, where anything but a full output is damage. */
  default void decompressExactly(MemorySegment input, MemorySegment output) throws DecodeException {
    long size = decompress(input, output);
    if (size != output.byteSize()) {
      throw new DecodeException("it decodes to " + size + " bytes, not " + output.byteSize());
    }
  }

  @Override
  default void close() {}
}
