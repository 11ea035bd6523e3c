package org.ziggurat.codec.encode;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import java.lang.foreign.MemorySegment;

/** Writes one gzip member. */
final class GzipCompressor implements Compressor {
  private final LibdeflateCompressor deflate;

  GzipCompressor(int level) {
    deflate = new LibdeflateCompressor(level);
  }

  @Override
  public int compress(MemorySegment in, MemorySegment out) {
    return deflate.gzipCompress(in.asByteBuffer(), out.asByteBuffer());
  }

  @Override
  public void close() {
    deflate.close();
  }
}
