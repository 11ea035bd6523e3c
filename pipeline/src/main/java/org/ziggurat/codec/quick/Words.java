package org.ziggurat.codec.quick;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Eight little-endian bytes at a time, from any place in an array. */
final class Words {
  /** What an array needs past its contents, so that words and vectors may overrun them. */
  static final int SLACK = 256;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private Words() {}

  static long get(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  static void set(byte[] bytes, int at, long word) {
    LONGS.set(bytes, at, word);
  }

  /** Copies, and may spoil up to 16 bytes that follow. Most runs of literals need no more. */
  static void copyLoosely(byte[] from, int start, byte[] to, int at, int count) {
    if (count > 16) {
      System.arraycopy(from, start, to, at, count);
    } else {
      set(to, at, get(from, start));
      set(to, at + 8, get(from, start + 8));
    }
  }
}
