package org.ziggurat.engine;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The processor time that a virtual machine loses to other guests, as Linux reports it. */
final class CpuStealTime {
  /** Its column in {@code /proc/stat}. Later columns are already counted in earlier ones. */
  private static final int STEAL = 8;

  private long allTicks;
  private long stolenTicks;

  /** Its share of all the processors' time since the last call; 0 if that is unknown. */
  double share() {
    try (BufferedReader lines = Files.newBufferedReader(Path.of("/proc/stat"))) {
      return shareUpTo(String.valueOf(lines.readLine()));
    } catch (IOException _) {
      return 0;
    }
  }

  double shareUpTo(String line) {
    if (!line.matches("cpu( +\\d{1,17}){" + STEAL + ",}")) {
      return 0;
    }
    long[] ticks =
        Stream.of(line.split(" +")).skip(1).limit(STEAL).mapToLong(Long::parseLong).toArray();
    long all = LongStream.of(ticks).sum() - allTicks;
    long stolen = ticks[STEAL - 1] - stolenTicks;
    allTicks += all;
    stolenTicks += stolen;
    return all > 0 ? (double) stolen / (double) all : 0;
  }
}
