package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.ziggurat.util.simd.LittleEndian.INT;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * TIFF's LZW, and the variant before revision 5 whose codes start at the low bit. Every string in
 * the table has been written already, so an entry is only a place and a length in the output.
 */
final class Lzw implements Decompressor {
  private static final int CLEAR = 256;
  private static final int END = 257;
  private static final int FIRST_STRING = 258;
  private static final int TABLE_SIZE = 4096;

  /** Writers often leave the end code out or give it the wrong width; that much may be junk. */
  private static final int SLACK_BITS = 16;

  private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED;

  private final int[] starts = new int[TABLE_SIZE];
  private final int[] lengths = new int[TABLE_SIZE];

  @Override
  public long decompress(MemorySegment input, MemorySegment output) throws DecodeException {
    boolean old = (bytesAt(input, 0) & 0x1FF) == CLEAR;
    int earlyChange = old ? 0 : 1;
    long bits = input.byteSize() * 8;
    int capacity = (int) output.byteSize();
    long bit = 0;
    int width = 9;
    int next = FIRST_STRING;
    int written = 0;
    int previousLength = 0;
    while (bit + width <= bits) {
      int word = bytesAt(input, bit >>> 3);
      int skip = (int) bit & 7;
      int code =
          old
              ? (word >>> skip) & ((1 << width) - 1)
              : (Integer.reverseBytes(word) << skip) >>> (32 - width);
      bit += width;
      if (code == END) {
        break;
      }
      if (code == CLEAR) {
        width = 9;
        next = FIRST_STRING;
        previousLength = 0;
        continue;
      }
      if (previousLength > 0 && next < TABLE_SIZE) {
        starts[next] = written - previousLength;
        lengths[next++] = previousLength + 1;
        if (next + earlyChange == 1 << width && width < 12) {
          width++;
        }
      }
      int length = code < CLEAR ? 1 : lengths[code];
      if (code >= next || length > capacity - written) {
        if (bits - bit < SLACK_BITS) {
          break;
        }
        throw code >= next
            ? new DecodeException("its LZW stream is corrupt")
            : DecodeException.overlong(capacity);
      }
      if (code < CLEAR) {
        output.set(JAVA_BYTE, written, (byte) code);
      } else {
        repeat(output, starts[code], written, length);
      }
      written += length;
      previousLength = length;
    }
    return written;
  }

  /** Copies a string, whose last byte may be the first that this very copy writes. */
  private static void repeat(MemorySegment output, int from, int to, int length) {
    if (length <= Long.BYTES && to <= output.byteSize() - Long.BYTES) {
      output.set(LONG, to, output.get(LONG, from));
    } else {
      MemorySegment.copy(output, from, output, to, length);
    }
    if (from + length > to) {
      output.set(JAVA_BYTE, to + length - 1L, output.get(JAVA_BYTE, from));
    }
  }

  /** Four bytes, the first lowest, with zeros for those past the end. */
  private static int bytesAt(MemorySegment input, long offset) {
    if (offset <= input.byteSize() - Integer.BYTES) {
      return input.get(INT, offset);
    }
    int word = 0;
    for (long at = input.byteSize() - 1; at >= offset; at--) {
      word = word << 8 | Byte.toUnsignedInt(input.get(JAVA_BYTE, at));
    }
    return word;
  }
}
