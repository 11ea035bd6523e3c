package org.ziggurat.benchmarks;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.jpegxr.JpegXrDecoder;

/** Ziggurat's half of jpegxr.py: decodes tiles on one thread, and prints each one's best time. */
public final class JpegXrBenchmark {
  private JpegXrBenchmark() {}

  /**
   * The arguments are the number of rounds, the side of a tile, and then for each tile its file,
   * its samples in a pixel and its bytes in a sample. Its planes must equal the file that ends in
   * .raw.
   */
  public static void main(String[] arguments) throws IOException, DecodeException {
    int rounds = Integer.parseInt(arguments[0]);
    int side = Integer.parseInt(arguments[1]);
    JpegXrDecoder decoder = new JpegXrDecoder();
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    for (int i = 2; i < arguments.length; i += 3) {
      MemorySegment coded = MemorySegment.ofArray(Files.readAllBytes(Path.of(arguments[i])));
      MemorySegment expected =
          MemorySegment.ofArray(Files.readAllBytes(Path.of(arguments[i] + ".raw")));
      MemorySegment planes = Arena.ofAuto().allocate(expected.byteSize());
      int samples = Integer.parseInt(arguments[i + 1]);
      int sampleBytes = Integer.parseInt(arguments[i + 2]);
      Canvas canvas = new Canvas(planes, side, side, samples, sampleBytes, side, side);
      long best = Long.MAX_VALUE;
      for (int round = 0; round < rounds; round++) {
        long start = clock.getCurrentThreadCpuTime();
        decoder.decode(coded, false, canvas);
        best = Math.min(best, clock.getCurrentThreadCpuTime() - start);
      }
      if (planes.mismatch(expected) >= 0) {
        throw new IllegalStateException(arguments[i] + " decodes to other pixels.");
      }
      System.out.println(best / 1e9);
    }
  }
}
