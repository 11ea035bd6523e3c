package org.ziggurat.codec.encode;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import java.lang.foreign.MemorySegment;

/** Writes deflate in zlib's wrapping, as TIFF and HDF5 want it. */
final class ZlibCompressor implements Compressor {
  private final LibdeflateCompressor deflate;

  ZlibCompressor(int level) {
    deflate = new LibdeflateCompressor(level);
  }

  @Override
  public int compress(MemorySegment in, MemorySegment out) {
    return deflate.zlibCompress(in.asByteBuffer(), out.asByteBuffer());
  }

  @Override
  public void close() {
    deflate.close();
  }
}
