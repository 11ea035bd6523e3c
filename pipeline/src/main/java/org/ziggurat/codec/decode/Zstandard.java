package org.ziggurat.codec.decode;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.ziggurat.util.natives.CodecLibrary;

/** Zstandard in one shot, which needs no window buffer whatever a frame's header claims. */
final class Zstandard implements Decompressor {
  private final ZstdDecompressCtx context;

  Zstandard() {
    CodecLibrary.ZSTD.load();
    context = new ZstdDecompressCtx();
  }

  @Override
  public long decompress(MemorySegment input, MemorySegment output) throws DecodeException {
    if (input.byteSize() == 0) {
      throw new DecodeException("it is empty");
    }
    ByteBuffer from = input.asByteBuffer();
    ByteBuffer to = output.asByteBuffer();
    try {
      return context.decompressDirectByteBuffer(to, 0, to.capacity(), from, 0, from.capacity());
    } catch (ZstdException e) {
      throw new DecodeException("its zstd stream is corrupt, cut or too long", e);
    }
  }

  @Override
  public void close() {
    context.close();
  }
}
