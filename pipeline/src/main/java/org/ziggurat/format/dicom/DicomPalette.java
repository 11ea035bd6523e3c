package org.ziggurat.format.dicom;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ziggurat.format.kit.BinaryInput;

/** Reads a table of colours, plain or in segments (PS3.3, C.7.6.3.1.5 and C.7.9.2). */
final class DicomPalette {
  private static final List<DicomTag> PLAIN =
      List.of(DicomTag.RED_PALETTE, DicomTag.GREEN_PALETTE, DicomTag.BLUE_PALETTE);
  private static final List<DicomTag> SEGMENTED =
      List.of(
          DicomTag.SEGMENTED_RED_PALETTE,
          DicomTag.SEGMENTED_GREEN_PALETTE,
          DicomTag.SEGMENTED_BLUE_PALETTE);

  private static final int DISCRETE = 0;
  private static final int LINEAR = 1;
  private static final int INDIRECT = 2;

  private final int[] codes;
  private final int[] entries;
  private int size;

  private DicomPalette(int[] codes, int length) {
    this.codes = codes;
    entries = new int[length];
  }

  /** The 0xRRGGBB colour of each value below a count; nothing if the table is absent or corrupt. */
  static Optional<List<Integer>> read(DicomItem item, int count) {
    double[] descriptor = item.numbers(DicomTag.PALETTE_DESCRIPTOR);
    if (descriptor.length != 3) {
      return Optional.empty();
    }
    int length = (((int) descriptor[0] - 1) & 0xFFFF) + 1; // 0 stands for 65536.
    int[] colours = new int[count];
    for (int part = 0; part < 3; part++) {
      int[] entries = entries(item, part, length, descriptor[2] == 8);
      if (entries.length < length) {
        return Optional.empty();
      }
      // Entries of 8 bits in words are meant to be in the low byte, but some are in the high one.
      int shift = descriptor[2] > 8 || IntStream.of(entries).anyMatch(entry -> entry > 255) ? 8 : 0;
      for (int value = 0; value < count; value++) {
        int entry = entries[Math.clamp((long) (value - descriptor[1]), 0, length - 1)];
        colours[value] = colours[value] << 8 | entry >> shift;
      }
    }
    return Optional.of(IntStream.of(colours).boxed().toList());
  }

  /** What decides an item's colours, to tell whether two have the same. */
  static List<ByteBuffer> identityOf(DicomItem item) {
    return Stream.concat(PLAIN.stream(), SEGMENTED.stream())
        .map(tag -> ByteBuffer.wrap(item.bytes(tag)))
        .toList();
  }

  private static int[] entries(DicomItem item, int part, int length, boolean has8Bits) {
    byte[] plain = item.bytes(PLAIN.get(part));
    if (plain.length > 0) {
      return numbers(plain, has8Bits && plain.length < 2 * length ? 1 : 2);
    }
    // The first segment is discrete, so its second byte is zero only if the codes are words.
    byte[] codes = item.bytes(SEGMENTED.get(part));
    DicomPalette palette =
        new DicomPalette(numbers(codes, codes.length > 1 && codes[1] != 0 ? 1 : 2), length);
    palette.expand(0, Integer.MAX_VALUE, true);
    return Arrays.copyOf(palette.entries, palette.size);
  }

  private static int[] numbers(byte[] bytes, int width) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    return IntStream.range(0, bytes.length / width)
        .map(index -> (int) BinaryInput.number(buffer, index * width, width))
        .toArray();
  }

  /** Adds some segments' entries, and stops at one that is corrupt. */
  private void expand(long start, int segments, boolean mayRefer) {
    int at = (int) Math.min(start, codes.length);
    for (int done = 0; done < segments && at + 2 < codes.length && size < entries.length; done++) {
      int length = codes[at + 1];
      if (length == 0) {
        return;
      } else if (codes[at] == DISCRETE && at + 2 + length <= codes.length) {
        int kept = Math.min(length, entries.length - size);
        System.arraycopy(codes, at + 2, entries, size, kept);
        size += kept;
        at += 2 + length;
      } else if (codes[at] == LINEAR && size > 0) {
        int from = entries[size - 1];
        for (int i = 1; i <= length && size < entries.length; i++) {
          entries[size++] = (int) Math.round(from + (double) (codes[at + 2] - from) * i / length);
        }
        at += 3;
      } else if (codes[at] == INDIRECT && mayRefer && at + 3 < codes.length) {
        long byteOffset = codes[at + 2] | (long) codes[at + 3] << 16;
        expand(byteOffset / 2, length, false);
        at += 4;
      } else {
        return;
      }
    }
  }
}
