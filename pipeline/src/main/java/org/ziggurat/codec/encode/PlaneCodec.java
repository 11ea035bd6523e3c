package org.ziggurat.codec.encode;

import java.lang.foreign.MemorySegment;

/**
 * Compresses the byte planes of Blosc blocks, and may learn from one block how to treat the next.
 */
interface PlaneCodec extends AutoCloseable {
  /** In place of the number of a block that has no other like it in its chunk. */
  int ALONE = -1;

  /**
   * Compresses one plane.
   *
   * @param block its block's number in the chunk; nothing learnt outlives a chunk, so the same
   *     voxels always give the same bytes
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
