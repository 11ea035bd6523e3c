package org.ziggurat.kernel.measure;

import java.util.Arrays;

/** Numbers distinct keys from 0, in the order in which they are first seen. */
final class LongIndex {
  private long[] keys = new long[64];

  /** An open-addressed table of numbers plus one, at most half full. */
  private int[] slots = new int[128];

  private int size;

  /** The key's number, which is {@link #size()} beforehand if the key is new. */
  int numberOf(long key) {
    int slot = slotOf(key);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    keys[size++] = key;
    slots[slot] = size;
    if (size == keys.length) {
      grow();
    }
    return size - 1;
  }

  private int slotOf(long key) {
    int mask = slots.length - 1;
    int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
    while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    keys = Arrays.copyOf(keys, 2 * size);
    slots = new int[4 * size];
    for (int number = 0; number < size; number++) {
      slots[slotOf(keys[number])] = number + 1;
    }
  }

  int size() {
    return size;
  }

  long key(int number) {
    return keys[number];
  }

  long[] keys() {
    return Arrays.copyOf(keys, size);
  }
}
