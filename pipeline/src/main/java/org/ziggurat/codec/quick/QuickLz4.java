package org.ziggurat.codec.quick;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import org.ziggurat.util.simd.CompileEarly;

/**
 * Writes {@link Repeats} as one raw LZ4 block. Each is a token, its literals and an int16 distance.
 * The token's halves count the literals and the repeat's bytes past four; at 15, a count goes on in
 * bytes that follow the token or the distance.
 */
final class QuickLz4 implements QuickCoder {
  private static final int GOES_ON = 15;
  private static final int SHORTEST_MATCH = 4;

  private final Repeats repeats = new Repeats();
  private final byte[] block = new byte[LARGEST_PLANE + LARGEST_PLANE / 128 + LongAccess.SLACK];
  private int read;
  private int written;

  @Override
  public int compress(MemorySegment plane, int rowBytes, MemorySegment out) {
    int size = (int) plane.byteSize();
    if (size > LARGEST_PLANE || !repeats.load(plane, rowBytes)) {
      return size;
    }
    read = 0;
    written = 0;
    while (repeats.nextStart(read) < repeats.end()) {
      writeRepeats();
    }
    int end = writeLiterals(read, size - read, 0, written);
    if (end < size) {
      MemorySegment.copy(block, 0, out, JAVA_BYTE, 0, end);
    }
    return end;
  }

  /**
   * Finds and writes in one loop: each search depends on the one before, and the processor writes
   * during that wait.
   */
  @CompileEarly(CompileEarly.SCALAR)
  private void writeRepeats() {
    int from = read;
    int at = written;
    for (int i = 0; i < Repeats.BATCH; i++) {
      int start = repeats.nextStart(from);
      if (start >= repeats.end()) {
        break;
      }
      int stop = repeats.stop(start);
      int distance = repeats.distance(start);
      int match = stop - start - SHORTEST_MATCH;
      at = writeLiterals(from, start - from, Math.min(match, GOES_ON), at);
      LongAccess.set(block, at, distance);
      at = writeRest(match, at + 2);
      from = stop;
    }
    read = from;
    written = at;
  }

  private int writeLiterals(int from, int literals, int matchHalf, int token) {
    block[token] = (byte) (Math.min(literals, GOES_ON) << 4 | matchHalf);
    int at = writeRest(literals, token + 1);
    LongAccess.copyLoosely(repeats.plane, from, block, at, literals);
    return at + literals;
  }

  /**
   * Writes what a token's half cannot hold of a count. If that is nothing, its byte is not kept.
   */
  private int writeRest(int count, int start) {
    int at = start;
    int rest = count - GOES_ON;
    int part;
    do {
      part = Math.min(rest, 255);
      block[at++] = (byte) part;
      rest -= part;
    } while (part == 255);
    return at + (part >> 31);
  }
}
