package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.Semaphore;
import net.jpountz.lz4.LZ4BlockInputStream;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.LZMAInputStream;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.XZInputStream;

/**
 * The codecs whose libraries decode streams on the heap. An xz dictionary may take 64 MiB, so all
 * threads together may use only a fixed share of the heap, and wait when it is taken.
 */
final class StreamCodecs {
  /** Enough for bzip2's largest blocks, the LZ4 frame's, and xz's default dictionary. */
  static final int USUAL_HEAP_BYTES = 9 << 20;

  private static final long LZ4_FRAME_MAGIC = 0x04224D18;
  private static final long LZ4_BLOCK_STREAM_MAGIC = 0x4C5A3442;
  private static final int USUAL_KIB = USUAL_HEAP_BYTES >> 10;
  private static final int SHARE_KIB = 100 << 10;
  private static final Semaphore HEAP_KIB = new Semaphore(SHARE_KIB, true);

  private interface Opener {
    InputStream open(InputStream stored) throws IOException;
  }

  private StreamCodecs() {}

  static long bzip2(MemorySegment input, MemorySegment output) throws DecodeException {
    return drain("bzip2", in -> new BZip2CompressorInputStream(in, true), USUAL_KIB, input, output);
  }

  static long lz4(MemorySegment input, MemorySegment output) throws DecodeException {
    long magic = input.byteSize() < 4 ? 0 : new ByteCursor(input).bigEndian(4);
    if (magic == LZ4_FRAME_MAGIC) {
      return drain(
          "LZ4",
          in -> new LZ4FrameInputStream(in, Lz4.BLOCKS, XXHashFactory.fastestInstance().hash32()),
          USUAL_KIB,
          input,
          output);
    }
    if (magic != LZ4_BLOCK_STREAM_MAGIC) {
      return Lz4.block(input, output);
    }
    Opener blocks = LZ4BlockInputStream.newBuilder().withDecompressor(Lz4.BLOCKS)::build;
    // A block may claim 32 MiB before and after decoding, as the header's ninth byte tells.
    int level = input.byteSize() > 8 ? input.get(JAVA_BYTE, 8) & 15 : 0;
    return drain("LZ4", blocks, Math.max(USUAL_KIB, 2 << level), input, output);
  }

  static long xz(MemorySegment input, MemorySegment output) throws DecodeException {
    try {
      return xz(USUAL_KIB, input, output);
    } catch (DecodeException e) {
      if (!(e.getCause() instanceof MemoryLimitException limit)) {
        throw e;
      }
      if (limit.getMemoryNeeded() > SHARE_KIB) {
        throw new DecodeException("its xz dictionary is larger than any preset's", e);
      }
      return xz(limit.getMemoryNeeded(), input, output);
    }
  }

  private static long xz(int kib, MemorySegment input, MemorySegment output)
      throws DecodeException {
    Opener opener =
        new ByteCursor(input).nextByte() == 0xFD
            ? in -> new XZInputStream(in, kib, BasicArrayCache.getInstance())
            : in -> new LZMAInputStream(in, kib, BasicArrayCache.getInstance());
    return drain("xz", opener, kib, input, output);
  }

  private static long drain(
      String name, Opener opener, int heapKib, MemorySegment input, MemorySegment output)
      throws DecodeException {
    HEAP_KIB.acquireUninterruptibly(heapKib);
    try (InputStream in = opener.open(new SegmentStream(input))) {
      return SegmentStream.drain(in, new byte[16 << 10], output);
    } catch (IOException | RuntimeException e) {
      throw new DecodeException("its " + name + " stream is corrupt or cut", e);
    } finally {
      HEAP_KIB.release(heapKib);
    }
  }
}
