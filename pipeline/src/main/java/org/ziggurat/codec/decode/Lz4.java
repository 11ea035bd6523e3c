package org.ziggurat.codec.decode;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;
import org.ziggurat.util.natives.CodecLibrary;

/** LZ4 blocks, bare and in the framings that need no stream. */
final class Lz4 {
  /**
   * Asking lz4-java for its fastest decoder when the native library cannot load would break it for
   * the whole process.
   */
  static final LZ4SafeDecompressor BLOCKS =
      (CodecLibrary.LZ4.tryToLoad() ? LZ4Factory.fastestInstance() : LZ4Factory.safeInstance())
          .safeDecompressor();

  private Lz4() {}

  static long block(MemorySegment input, MemorySegment output) throws DecodeException {
    if (input.byteSize() == 0) {
      throw new DecodeException("it is cut short");
    }
    ByteBuffer from = input.asByteBuffer();
    ByteBuffer to = output.asByteBuffer();
    try {
      return BLOCKS.decompress(from, 0, from.capacity(), to, 0, to.capacity());
    } catch (LZ4Exception e) {
      throw new DecodeException("its LZ4 stream is corrupt, cut or too long", e);
    }
  }

  static long sized(MemorySegment input, MemorySegment output) throws DecodeException {
    ByteCursor in = new ByteCursor(input);
    MemorySegment whole = start(output, in.littleEndian(4));
    fill(in.take(in.remaining()), whole);
    return whole.byteSize();
  }

  /** The total size, the block size, and each block after its own size; all big-endian. */
  static long hdf5(MemorySegment input, MemorySegment output) throws DecodeException {
    ByteCursor in = new ByteCursor(input);
    long size = start(output, in.bigEndian(8)).byteSize();
    long blockSize = in.bigEndian(4);
    if (blockSize == 0) {
      throw new DecodeException("its LZ4 blocks have no size");
    }
    for (long done = 0; done < size; done += blockSize) {
      MemorySegment from = in.take(in.bigEndian(4));
      MemorySegment to = output.asSlice(done, Math.min(blockSize, size - done));
      if (from.byteSize() == to.byteSize()) {
        to.copyFrom(from);
      } else {
        fill(from, to);
      }
    }
    in.requireEnd();
    return size;
  }

  private static MemorySegment start(MemorySegment output, long size) throws DecodeException {
    if (size < 0 || size > output.byteSize()) {
      throw DecodeException.overlong(output.byteSize());
    }
    return output.asSlice(0, size);
  }

  private static void fill(MemorySegment from, MemorySegment to) throws DecodeException {
    if (block(from, to) != to.byteSize()) {
      throw new DecodeException("its LZ4 stream is cut short");
    }
  }
}
