package org.ziggurat.codec.decode;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;

/**
 * Recognises the usual header of one sequential Huffman scan, in which libjpeg finds no fatal
 * error. It is stricter than libjpeg: a header that it does not recognise may still be sound.
 */
final class SequentialHeader {
  private static final int HUFFMAN_TABLES = 0xC4;
  private static final int QUANTISATION_TABLES = 0xDB;
  private static final int RESTART_INTERVAL = 0xDD;
  private static final int AC_TABLE = 0x10;
  private static final int LONGEST_SIDE = 65_500;
  private static final int MOST_BLOCKS_IN_UNIT = 10;
  private static final List<Integer> SAMPLINGS = List.of(0x11, 0x12, 0x21, 0x22);

  private final BitSet huffmanTables = new BitSet();
  private final BitSet quantisationTables = new BitSet();

  private SequentialHeader() {}

  /**
   * Whether a header is a usual one.
   *
   * @param opening the stream up to its coded pixels, by {@link JpegHeader#bytesBeforeOnlyScan}
   */
  static boolean isUsual(JpegHeader header, byte[] opening) {
    int scanOffset = (int) header.scanOffset();
    ByteBuffer scan = ByteBuffer.wrap(opening, scanOffset + 2, opening.length - scanOffset - 2);
    try {
      return new SequentialHeader().check(header, scan);
    } catch (BufferUnderflowException _) {
      return false;
    }
  }

  private boolean check(JpegHeader header, ByteBuffer scan) {
    ByteBuffer frame = ByteBuffer.allocate(0);
    for (MemorySegment segment : header.segments()) {
      ByteBuffer whole = ByteBuffer.wrap(segment.toArray(ValueLayout.JAVA_BYTE));
      int marker = whole.getChar() & 0xFF;
      ByteBuffer body = whole.position(4);
      if (marker == header.process()) {
        frame = body;
      } else if (marker == RESTART_INTERVAL && body.remaining() != 2) {
        return false;
      }
      while (marker == HUFFMAN_TABLES && body.hasRemaining()) {
        if (!addHuffmanTable(body)) {
          return false;
        }
      }
      while (marker == QUANTISATION_TABLES && body.hasRemaining()) {
        if (!addQuantisationTable(body)) {
          return false;
        }
      }
    }
    int samples = header.samples();
    return header.bits() == 8
        && Math.min(header.width(), header.height()) > 0
        && Math.max(header.width(), header.height()) <= LONGEST_SIDE
        && frame.remaining() == 6 + 3 * samples
        && scan.getChar() == 6 + 2 * samples
        && next(scan) == samples
        && checkComponents(samples, frame.position(frame.position() + 6), scan);
  }

  /** The scan must list the frame's components in their order, with tables that are there. */
  private boolean checkComponents(int samples, ByteBuffer frame, ByteBuffer scan) {
    BitSet ids = new BitSet();
    int blocks = 0;
    for (int i = 0; i < samples; i++) {
      int id = next(frame);
      int sampling = next(frame);
      if (id != next(scan) || !SAMPLINGS.contains(sampling)) {
        return false;
      }
      int tables = next(scan);
      if (!quantisationTables.get(next(frame))
          || !huffmanTables.get(tables >> 4)
          || !huffmanTables.get(AC_TABLE | (tables & 15))) {
        return false;
      }
      ids.set(id);
      blocks += (sampling >> 4) * (sampling & 15);
    }
    return ids.cardinality() == samples && blocks <= MOST_BLOCKS_IN_UNIT;
  }

  /** A table is its id, the number of codes of each length from 1 to 16, and their symbols. */
  private boolean addHuffmanTable(ByteBuffer body) {
    int id = next(body);
    int symbols = 0;
    int unusedCodes = 1;
    for (int length = 1; length <= 16; length++) {
      int count = next(body);
      symbols += count;
      unusedCodes = 2 * unusedCodes - count;
      if (unusedCodes < 1) { // The code of all ones is reserved.
        return false;
      }
    }
    for (int i = 0; i < symbols; i++) {
      if (next(body) > 15 && id < AC_TABLE) {
        return false;
      }
    }
    huffmanTables.set(id);
    return (id & ~AC_TABLE) < 4 && symbols <= 256;
  }

  /** A table is its precision and id, and 64 values of one or two bytes. */
  private boolean addQuantisationTable(ByteBuffer body) {
    int first = next(body);
    body.get(new byte[first < 0x10 ? 64 : 128]);
    quantisationTables.set(first & 15);
    return (first & ~0x10) < 4;
  }

  private static int next(ByteBuffer bytes) {
    return Byte.toUnsignedInt(bytes.get());
  }
}
