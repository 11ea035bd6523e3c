package org.ziggurat.codec.decode;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** Deflate through the JDK's zlib, which is slower than libdeflate but is everywhere. */
final class JdkDeflate implements Decompressor {
  private final byte[] buffer = new byte[32 << 10];
  private final Deflate.Wrapper wrapper;

  JdkDeflate(Deflate.Wrapper wrapper) {
    this.wrapper = wrapper;
  }

  @Override
  public long decompress(MemorySegment input, MemorySegment output) throws DecodeException {
    InputStream stored = new SegmentStream(input);
    try (Inflater inflater = new Inflater();
        InputStream in =
            wrapper == Deflate.Wrapper.GZIP
                ? new GZIPInputStream(stored, buffer.length)
                : new InflaterInputStream(stored, inflater, buffer.length)) {
      return SegmentStream.drain(in, buffer, output);
    } catch (IOException e) {
      throw new DecodeException("its deflate stream is corrupt or cut", e);
    }
  }
}
