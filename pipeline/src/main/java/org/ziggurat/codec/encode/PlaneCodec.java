package org.ziggurat.codec.encode;

import java.lang.foreign.MemorySegment;

/**
 * Compresses the byte planes of Blosc blocks, and may learn from one block how to treat the next.
 */
interface PlaneCodec extends AutoCloseable {
  /** The number for a block that is unlike the others in its chunk, or is the only one. */
  int ALONE = -1;

  /**
   * Compresses one plane.
   *
   * @param block its block's number in the chunk; nothing learnt is kept for the next chunk, so the
   *     same voxels always give the same bytes
   * @param plane which byte of the voxels it holds, from 0 to 7
   * @param rowBytes how long the image's rows are in it
   * @return the compressed length, or any length from the input's up to have it stored as it is
   */
  int compress(int block, int plane, int rowBytes, MemorySegment in, MemorySegment out);

  @Override
  void close();

  /** Treats every plane alike. */
  static PlaneCodec of(Compressor codec) {
    return new PlaneCodec() {
      @Override
      public int compress(int block, int plane, int rowBytes, MemorySegment in, MemorySegment out) {
        return codec.compress(in, out);
      }

      @Override
      public void close() {
        codec.close();
      }
    };
  }
}
