package org.ziggurat.codec.encode;

import java.lang.foreign.MemorySegment;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4JNIFastResetCompressor;

/** Writes one raw LZ4 block. */
final class Lz4Compressor implements Compressor {
  private final LZ4JNIFastResetCompressor lz4;

  /**
   * The higher the acceleration, from 1, the sooner the search skips ahead when it finds nothing.
   */
  Lz4Compressor(int acceleration) {
    lz4 = LZ4Factory.nativeInstance().fastResetCompressor(acceleration);
  }

  @Override
  public int compress(MemorySegment in, MemorySegment out) {
    return lz4.compress(
        in.asByteBuffer(), 0, (int) in.byteSize(), out.asByteBuffer(), 0, (int) out.byteSize());
  }

  @Override
  public void close() {
    lz4.close();
  }
}
