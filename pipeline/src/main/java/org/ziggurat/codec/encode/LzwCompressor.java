package org.ziggurat.codec.encode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Writes TIFF's LZW: codes of 9 to 12 bits, highest bit first, which widen one code early. */
final class LzwCompressor implements Compressor {
  private static final int CLEAR = 256;
  private static final int END = 257;
  private static final int FIRST_FREE = 258;
  private static final int FULL = 4094;
  private static final int NARROWEST = 9;
  private static final int SLOT_BITS = 14;

  /** Open addressing. A slot is 0, or 12 bits of prefix, 8 of next byte, and 12 of their code. */
  private final int[] slots = new int[1 << SLOT_BITS];

  private long pending;
  private int pendingBits;
  private int length;

  @Override
  public int compress(MemorySegment in, MemorySegment out) {
    length = 0;
    pendingBits = 0;
    Arrays.fill(slots, 0);
    int width = NARROWEST;
    int free = FIRST_FREE;
    emit(CLEAR, width, out);
    int prefix = in.get(JAVA_BYTE, 0) & 0xFF;
    for (long i = 1; i < in.byteSize(); i++) {
      int next = in.get(JAVA_BYTE, i) & 0xFF;
      int key = prefix << 8 | next;
      int slot = find(key);
      if (slots[slot] != 0) {
        prefix = slots[slot] & 0xFFF;
        continue;
      }
      emit(prefix, width, out);
      slots[slot] = key << 12 | free++;
      prefix = next;
      if (free == FULL) {
        emit(CLEAR, width, out);
        Arrays.fill(slots, 0);
        free = FIRST_FREE;
      }
      width = widthFor(free);
    }
    emit(prefix, width, out);
    // The decoder enters a string for that code too, before it reads the next.
    emit(END, widthFor(free + 1), out);
    emit(0, 7, out);
    return length;
  }

  private static int widthFor(int free) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(free);
  }

  /** The slot that holds a key, or the empty one in which it belongs. */
  private int find(int key) {
    int slot = (key * 0x9E3779B1) >>> (Integer.SIZE - SLOT_BITS);
    while (slots[slot] != 0 && slots[slot] >>> 12 != key) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private void emit(int code, int width, MemorySegment out) {
    pending = pending << width | code;
    for (pendingBits += width; pendingBits >= 8; pendingBits -= 8) {
      out.set(JAVA_BYTE, length++, (byte) (pending >>> (pendingBits - 8)));
    }
  }
}
