package org.ziggurat.codec.quick;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/**
 * Writes {@link Repeats} as one raw LZ4 block. Each is a token, its literals and an int16 distance.
 * The token's halves count the literals and the repeat's bytes past four; at 15, a count goes on in
 * bytes that follow the token or the distance.
 */
final class QuickLz4 implements QuickCoder {
  /** Short calls are compiled once, where a long one is first compiled in mid-flight. */
  private static final int BATCH = 128;

  private static final int GOES_ON = 15;
  private static final int SHORTEST_MATCH = 4;

  private final Repeats repeats = new Repeats();
  private final byte[] block = new byte[LARGEST_PLANE + LARGEST_PLANE / 128 + Words.SLACK];
  private int read;

  @Override
  public int compress(MemorySegment plane, int rowBytes, MemorySegment out) {
    int size = (int) plane.byteSize();
    int count = size > LARGEST_PLANE ? 0 : repeats.find(plane, rowBytes);
    if (count == 0) {
      return size;
    }
    read = 0;
    int at = 0;
    for (int first = 0; first < count; first += BATCH) {
      at = write(first, Math.min(count, first + BATCH), at);
    }
    int end = writeLiterals(read, size - read, 0, at);
    if (end < size) {
      MemorySegment.copy(block, 0, out, JAVA_BYTE, 0, end);
    }
    return end;
  }

  private int write(int first, int end, int start) {
    int from = read;
    int at = start;
    for (int repeat = first; repeat != end; repeat++) {
      int literals = repeats.literalsBefore(repeat);
      int match = repeats.length(repeat) - SHORTEST_MATCH;
      at = writeLiterals(from, literals, Math.min(match, GOES_ON), at);
      Words.set(block, at, repeats.distance(repeat));
      at = writeRest(match, at + 2);
      from += literals + match + SHORTEST_MATCH;
    }
    read = from;
    return at;
  }

  private int writeLiterals(int from, int literals, int matchHalf, int token) {
    block[token] = (byte) (Math.min(literals, GOES_ON) << 4 | matchHalf);
    int at = writeRest(literals, token + 1);
    Words.copyLoosely(repeats.plane, from, block, at, literals);
    return at + literals;
  }

  /**
   * Writes what a token's half cannot hold of a count. If that is nothing, its byte is not kept.
   */
  private int writeRest(int count, int start) {
    int at = start;
    int rest = count - GOES_ON;
    for (; rest >= 255; rest -= 255) {
      block[at++] = (byte) 255;
    }
    block[at] = (byte) rest;
    return at + 1 + (rest >> 31);
  }
}
