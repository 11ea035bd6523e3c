package org.ziggurat.format.chunked;

import java.lang.foreign.MemorySegment;
import java.util.function.Supplier;
import org.ziggurat.codec.decode.ChunkCodec;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.Unshuffle;

/** One step between a chunk's values and its stored bytes. Filters are immutable. */
public interface Filter {
  /** The most bytes that encoding so many can give. */
  default long encodedBytes(long decodedBytes) {
    return decodedBytes;
  }

  /** The memory that decoding to so many bytes needs, besides the two buffers. */
  default long stateBytes(long decodedBytes) {
    return 0;
  }

  /**
   * Undoes the step.
   *
   * @param output gives a buffer of the largest size that the result may have
   * @return the start of that buffer, or, if none was asked for, a part of the input
   */
  MemorySegment decode(MemorySegment input, Supplier<MemorySegment> output, DecodeBuffers buffers)
      throws DecodeException;

  static Filter of(ChunkCodec codec) {
    return new Filter() {
      // The worst case of any compressor is that of Snappy, which may add a sixth.
      @Override
      public long encodedBytes(long decodedBytes) {
        return decodedBytes + decodedBytes / 4 + (64 << 10);
      }

      @Override
      public long stateBytes(long decodedBytes) {
        return codec.stateBytes(decodedBytes);
      }

      @Override
      public MemorySegment decode(
          MemorySegment input, Supplier<MemorySegment> output, DecodeBuffers buffers)
          throws DecodeException {
        MemorySegment buffer = output.get();
        return buffer.asSlice(0, buffers.decompressor(codec).decompress(input, buffer));
      }
    };
  }

  /** The byte shuffle, for values of this size. */
  static Filter shuffle(int valueBytes) {
    return (input, output, _) -> {
      if (valueBytes <= 1) {
        return input;
      }
      MemorySegment buffer = sized(output, input.byteSize());
      Unshuffle.bytes(input, buffer, valueBytes);
      return buffer;
    };
  }

  /** A filter's output buffer, cut to the size of its result. */
  static MemorySegment sized(Supplier<MemorySegment> output, long bytes) throws DecodeException {
    MemorySegment buffer = output.get();
    if (bytes < 0 || bytes > buffer.byteSize()) {
      throw new DecodeException("it decodes to more than " + buffer.byteSize() + " bytes");
    }
    return buffer.asSlice(0, bytes);
  }
}
