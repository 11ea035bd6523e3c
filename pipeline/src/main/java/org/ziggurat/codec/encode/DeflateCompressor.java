package org.ziggurat.codec.encode;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import java.lang.foreign.MemorySegment;

/** Writes deflate as one gzip member, or in zlib's wrapping as TIFF and HDF5 want it. */
final class DeflateCompressor implements Compressor {
  private final LibdeflateCompressor deflate;
  private final boolean zlib;

  DeflateCompressor(int level, boolean zlib) {
    this.zlib = zlib;
    deflate = new LibdeflateCompressor(level);
  }

  @Override
  public int compress(MemorySegment in, MemorySegment out) {
    return zlib
        ? deflate.zlibCompress(in.asByteBuffer(), out.asByteBuffer())
        : deflate.gzipCompress(in.asByteBuffer(), out.asByteBuffer());
  }

  @Override
  public void close() {
    deflate.close();
  }
}
