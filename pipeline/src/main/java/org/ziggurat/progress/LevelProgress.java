package org.ziggurat.progress;

/**
 * How far one level has come, summed over all the images of a conversion.
 *
 * @param chunks how many the level has
 * @param chunksDone those finished, whether stored or not
 * @param chunksWritten those stored by this run; a chunk of nothing but background is not stored
 * @param rawBytes the size of the stored chunks before compression
 * @param bytesWritten their size after it
 */
public record LevelProgress(
    int level, long chunks, long chunksDone, long chunksWritten, long rawBytes, long bytesWritten) {

  /** From 0 to 1. */
  public double fraction() {
    return chunks == 0 ? 1 : (double) chunksDone / (double) chunks;
  }
}
