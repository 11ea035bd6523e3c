package org.ziggurat.format.anndata;

import java.util.function.LongConsumer;
import org.ziggurat.codec.encode.Encoder;
import org.ziggurat.settings.Compression;

/**
 * How a table is written.
 *
 * @param memoryBytes bounds the threads' buffers together, though one thread always runs
 * @param progress is told the number of values in each chunk as it is done, on any thread, and may
 *     throw to stop the writing
 */
public record TableWriting(
    Compression compression, int threads, long memoryBytes, LongConsumer progress) {
  public static final long USUAL_MEMORY_BYTES = 256 << 20;

  /** On every core. */
  public static TableWriting of(Compression compression) {
    return new TableWriting(
        compression, Runtime.getRuntime().availableProcessors(), USUAL_MEMORY_BYTES, _ -> {});
  }

  /** The threads that fit, when each holds a chunk as it is stored, decoded, copied and encoded. */
  public int threadsFor(long chunkBytes) {
    long each = 3 * chunkBytes + Encoder.memoryBytes(compression, chunkBytes);
    return Math.clamp(memoryBytes / Math.max(1, each), 1, threads);
  }
}
