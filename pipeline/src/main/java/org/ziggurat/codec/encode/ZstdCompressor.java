package org.ziggurat.codec.encode;

import com.github.luben.zstd.ZstdCompressCtx;
import java.lang.foreign.MemorySegment;

/** Writes one zstd frame, with its content size. */
final class ZstdCompressor implements Compressor {
  private final ZstdCompressCtx context = new ZstdCompressCtx();

  ZstdCompressor(int level) {
    context.setLevel(level).setContentSize(true);
  }

  /** An upper bound on a context's native memory: its match tables, sized to the input. */
  static long contextBytes(int level, long inputBytes) {
    long tables =
        level <= 3 ? 1L << 20 : level <= 9 ? 16L << 20 : level <= 19 ? 96L << 20 : 704L << 20;
    return Math.min(tables, inputBytes * 32) + (1 << 20);
  }

  @Override
  public int compress(MemorySegment in, MemorySegment out) {
    return context.compressDirectByteBuffer(
        out.asByteBuffer(), 0, (int) out.byteSize(), in.asByteBuffer(), 0, (int) in.byteSize());
  }

  @Override
  public void close() {
    context.close();
  }
}
