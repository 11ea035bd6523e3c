package org.ziggurat.codec.gzip;

import java.io.IOException;
import java.util.Arrays;
import java.util.zip.ZipException;

/** Inflates a run of bytes at a time. Between runs, its state can be saved and taken up again. */
final class RestartableInflater {
  /** A match reaches back at most this far. */
  static final int WINDOW = 32 << 10;

  private static final int RUN = 128 << 10;

  /** The longest match, and the word by which a copy may overshoot. */
  private static final int OVERSHOOT = 258 + 8;

  private static final int END_OF_BLOCK = 256;
  private static final DeflateBlock BEFORE_FIRST = new DeflateBlock.Stored(false, 0);

  /** All that inflating depends on. Immutable. */
  static final class State {
    final long bit;
    private final DeflateBlock block;
    private final byte[] window;

    private State(long bit, DeflateBlock block, byte[] window) {
      this.bit = bit;
      this.block = block;
      this.window = window;
    }
  }

  /** The last run ends at {@link #end}, after the bytes that it could refer to. */
  final byte[] output = new byte[WINDOW + RUN + OVERSHOOT];

  private final DeflateBits in;
  private DeflateBlock block = BEFORE_FIRST;
  private int end;

  RestartableInflater(DeflateBits in) {
    this.in = in;
  }

  State save() {
    return new State(
        in.position(), block, Arrays.copyOfRange(output, Math.max(0, end - WINDOW), end));
  }

  /** Takes up a state, at whose bit the input must be. */
  void restore(State state) {
    block = state.block;
    end = state.window.length;
    System.arraycopy(state.window, 0, output, 0, end);
  }

  /** Gets ready for another stream. */
  void reset() {
    block = BEFORE_FIRST;
    end = 0;
  }

  int end() {
    return end;
  }

  boolean isFinished() {
    return block instanceof DeflateBlock.Stored(boolean isLast, int left) && isLast && left == 0;
  }

  /** Inflates the next run, and gives its length. */
  int inflate() throws IOException {
    int start = Math.min(end, WINDOW);
    System.arraycopy(output, end - start, output, 0, start);
    end = start;
    while (end < WINDOW + RUN && !isFinished()) {
      switch (block) {
        case DeflateBlock.Coded coded -> decode(coded);
        case DeflateBlock.Stored(_, int left) when left == 0 -> block = DeflateBlock.read(in);
        case DeflateBlock.Stored(boolean isLast, int left) -> {
          int count = in.takeBytes(output, end, Math.min(left, WINDOW + RUN - end));
          end += count;
          block = new DeflateBlock.Stored(isLast, left - count);
        }
      }
    }
    return end - start;
  }

  /** Decodes until the block ends, the run is full, or more input is needed. */
  private void decode(DeflateBlock.Coded coded) throws IOException {
    int lastBit = in.fill();
    byte[] input = in.bytes;
    byte[] out = output;
    char[] quick = coded.literals().quick;
    int bit = in.bit;
    int at = end;
    while (at < WINDOW + RUN && bit <= lastBit) {
      long bits = DeflateBits.peek(input, bit);
      int entry = quick[(int) bits & DeflateCode.QUICK_MASK];
      if (entry < END_OF_BLOCK << 4) {
        // The bits in hand are enough for four short literals.
        int stop = at + 4;
        do {
          out[at++] = (byte) (entry >>> 4);
          bit += entry & 15;
          bits >>>= entry & 15;
          entry = quick[(int) bits & DeflateCode.QUICK_MASK];
        } while (entry < END_OF_BLOCK << 4 && at < stop);
        continue;
      }
      entry = coded.literals().entry(bits);
      int symbol = entry >>> 4;
      int used = entry & 15;
      if (symbol < END_OF_BLOCK) {
        out[at++] = (byte) symbol;
      } else if (symbol == END_OF_BLOCK) {
        bit += used;
        block = new DeflateBlock.Stored(coded.isLast(), 0);
        break;
      } else {
        // Lengths come four to each number of extra bits, and distances two.
        int rank = symbol - 257;
        int extra = rank < 8 || rank == 28 ? 0 : (rank >>> 2) - 1;
        int base = rank < 8 ? rank : rank == 28 ? 255 : (4 + (rank & 3)) << extra;
        int length = 3 + base + ((int) (bits >>> used) & ((1 << extra) - 1));
        used += extra;
        entry = coded.distances().entry(bits >>> used);
        used += entry & 15;
        int far = entry >>> 4;
        extra = Math.max(0, (far >>> 1) - 1);
        base = far < 2 ? far : (2 + (far & 1)) << extra;
        int distance = 1 + base + ((int) (bits >>> used) & ((1 << extra) - 1));
        used += extra;
        if (rank > 28 || far > 29 || distance > at) {
          in.moveTo(bit + used);
          throw new ZipException("a match refers to nothing");
        }
        repeat(out, at, distance, length);
        at += length;
      }
      bit += used;
    }
    in.moveTo(bit);
    end = at;
  }

  private static void repeat(byte[] out, int at, int distance, int length) {
    if (distance >= Long.BYTES) {
      int to = at;
      do {
        DeflateBits.WORDS.set(out, to, (long) DeflateBits.WORDS.get(out, to - distance));
        to += Long.BYTES;
      } while (to < at + length);
    } else if (distance == 1) {
      Arrays.fill(out, at, at + length, out[at - 1]);
    } else {
      for (int to = at; to < at + length; to++) {
        out[to] = out[to - distance];
      }
    }
  }
}
