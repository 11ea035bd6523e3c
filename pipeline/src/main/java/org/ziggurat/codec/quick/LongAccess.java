package org.ziggurat.codec.quick;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Eight little-endian bytes at a time, from any place in an array. */
final class LongAccess {
  /** What an array needs past its contents, so that words and vectors may overrun them. */
  static final int SLACK = 256;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private LongAccess() {}

  static long get(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  static void set(byte[] bytes, int at, long word) {
    LONGS.set(bytes, at, word);
  }

  /** Copies, and may overwrite up to 32 bytes that follow. Most runs of literals need no more. */
  static void copyLoosely(byte[] from, int start, byte[] to, int at, int count) {
    // No call to arraycopy: with one in its loop, a caller would reload every field in each
    // iteration.
    int done = 0;
    do {
      set(to, at + done, get(from, start + done));
      set(to, at + done + 8, get(from, start + done + 8));
      set(to, at + done + 16, get(from, start + done + 16));
      set(to, at + done + 24, get(from, start + done + 24));
      done += 32;
    } while (done < count);
  }
}
