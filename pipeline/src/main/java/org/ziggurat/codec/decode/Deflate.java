package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import com.fulcrumgenomics.jlibdeflate.DecompressionResult;
import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.ziggurat.util.natives.CodecLibrary;

/** Deflate through libdeflate. */
final class Deflate implements Decompressor {
  /** What surrounds the deflate stream. */
  enum Wrapper {
    ZLIB,
    GZIP
  }

  private final LibdeflateDecompressor library = new LibdeflateDecompressor();
  private final Wrapper wrapper;

  private Deflate(Wrapper wrapper) {
    this.wrapper = wrapper;
  }

  /** This decoder, or the JDK's where libdeflate does not load. */
  static Decompressor of(Wrapper wrapper) {
    try {
      return CodecLibrary.DEFLATE.tryToLoad() ? new Deflate(wrapper) : new JdkDeflate(wrapper);
    } catch (LinkageError | LibdeflateException _) {
      return new JdkDeflate(wrapper);
    }
  }

  @Override
  public long decompress(MemorySegment input, MemorySegment output) throws DecodeException {
    long read = 0;
    long written = 0;
    do {
      DecompressionResult member = inflate(input.asSlice(read), output.asSlice(written));
      read += member.inputBytesConsumed();
      written += member.outputBytesProduced();
    } while (wrapper == Wrapper.GZIP && startsGzipMember(input, read));
    return written;
  }

  private DecompressionResult inflate(MemorySegment input, MemorySegment output)
      throws DecodeException {
    ByteBuffer from = input.asByteBuffer();
    ByteBuffer to = output.asByteBuffer();
    try {
      return switch (wrapper) {
        case ZLIB -> library.zlibDecompressEx(from, to);
        case GZIP -> library.gzipDecompressEx(from, to);
      };
    } catch (LibdeflateException e) {
      throw new DecodeException("its deflate stream is corrupt, cut or too long", e);
    }
  }

  private static boolean startsGzipMember(MemorySegment input, long offset) {
    return offset + 1 < input.byteSize()
        && input.get(JAVA_BYTE, offset) == 0x1F
        && input.get(JAVA_BYTE, offset + 1) == (byte) 0x8B;
  }

  @Override
  public void close() {
    library.close();
  }
}
