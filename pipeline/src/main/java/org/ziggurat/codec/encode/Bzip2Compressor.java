package org.ziggurat.codec.encode;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.Channels;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Writes one bzip2 stream. */
final class Bzip2Compressor implements Compressor {

  private final int level;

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
      Channels.newChannel(stream).write(in.asByteBuffer());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.size();
  }
}
