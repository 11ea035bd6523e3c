package org.ziggurat.codec.gzip;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A stream's bits, lowest first. The inflater's inner loop uses the fields directly. */
final class DeflateBits {
  static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final int CAPACITY = 64 << 10;

  /** More than one turn of the inner loop takes or looks at. */
  private static final int MARGIN = 32;

  final byte[] bytes = new byte[CAPACITY + MARGIN];

  /** The next bit in {@link #bytes}. */
  int bit;

  private final InputStream in;
  private long start;
  private int end;
  private boolean isAtEnd;

  /** Starts at a bit of the whole stream; {@code in} starts at the byte that holds it. */
  DeflateBits(InputStream in, long position) {
    this.in = in;
    start = position >>> 3;
    bit = (int) (position & 7);
  }

  /** At least 57 bits, from one on. */
  static long peek(byte[] bytes, int bit) {
    return (long) WORDS.get(bytes, bit >>> 3) >>> (bit & 7);
  }

  long position() {
    return start * 8 + bit;
  }

  /** Fetches more if little is left, and gives the last bit at which a turn may start. */
  int fill() throws IOException {
    int at = bit >>> 3;
    if (end - at <= MARGIN && !isAtEnd) {
      System.arraycopy(bytes, at, bytes, 0, end - at);
      start += at;
      end -= at;
      bit &= 7;
      end += in.readNBytes(bytes, end, CAPACITY - end);
      isAtEnd = end < CAPACITY;
    }
    return (isAtEnd ? end : end - MARGIN) * 8;
  }

  /** Goes on to a bit, which must not lie past the stream's end. */
  void moveTo(int next) throws EOFException {
    if (next > end * 8) {
      throw new EOFException();
    }
    bit = next;
  }

  /** A number of up to 32 bits. */
  int take(int count) throws IOException {
    fill();
    long value = peek(bytes, bit) & ((1L << count) - 1);
    moveTo(bit + count);
    return (int) value;
  }

  int takeSymbol(DeflateCode code) throws IOException {
    fill();
    int entry = code.entry(peek(bytes, bit));
    moveTo(bit + (entry & 15));
    return entry >>> 4;
  }

  /** Copies some whole bytes, and says how many: at least one. */
  int takeBytes(byte[] into, int offset, int most) throws IOException {
    fill();
    int at = bit >>> 3;
    int count = Math.clamp(end - at, 1, most);
    moveTo(bit + 8 * count);
    System.arraycopy(bytes, at, into, offset, count);
    return count;
  }

  void alignToByte() {
    bit = (bit + 7) & ~7;
  }

  boolean hasBytes(int count) throws IOException {
    fill();
    return end - (bit >>> 3) >= count;
  }
}
