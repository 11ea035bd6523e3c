package org.ziggurat.bench;

import org.ziggurat.util.json.Json;

/**
 * What one format and codec, or the disk alone, achieved. Rates count the voxels' bytes before
 * compression.
 *
 * @param writeRate in MB/s, with the time to force the data to disk
 * @param readRate in MB/s
 * @param bytes the size on disk
 * @param peakMemoryBytes the most of the memory budget in use while writing
 */
public record Measurement(
    String format,
    String compression,
    double writeRate,
    double readRate,
    long bytes,
    long peakMemoryBytes) {
  static double rate(long bytes, long startNanos) {
    return (double) bytes * 1e3 / (double) Math.max(1, System.nanoTime() - startNanos);
  }

  Object toJson() {
    return Json.object(
        "format", format,
        "compression", compression,
        "writeMBPerSecond", (double) Math.round(writeRate * 10) / 10,
        "readMBPerSecond", (double) Math.round(readRate * 10) / 10,
        "bytes", bytes,
        "peakMemoryBytes", peakMemoryBytes);
  }
}
