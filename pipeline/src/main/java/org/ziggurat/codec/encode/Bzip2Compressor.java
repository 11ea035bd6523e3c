package org.ziggurat.codec.encode;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Writes one bzip2 stream. */
final class Bzip2Compressor implements Compressor {
  private static final int PIECE_BYTES = 1 << 16;

  private final int level;
  private final byte[] piece = new byte[PIECE_BYTES];

  /** The level is the size of a block, in units of 100,000 bytes. */
  Bzip2Compressor(int level) {
    this.level = level;
  }

  /** The sorter's tables, which lie on the heap. */
  static long stateBytes(int level) {
    return level * 1_500_000L + (1 << 20);
  }

  @Override
  public int compress(MemorySegment in, MemorySegment out) {
    SegmentOutput bytes = new SegmentOutput(out);
    try (OutputStream stream = new BZip2CompressorOutputStream(bytes, level)) {
      for (ByteBuffer rest = in.asByteBuffer(); rest.hasRemaining(); ) {
        int length = Math.min(PIECE_BYTES, rest.remaining());
        rest.get(piece, 0, length);
        stream.write(piece, 0, length);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.size();
  }
}
