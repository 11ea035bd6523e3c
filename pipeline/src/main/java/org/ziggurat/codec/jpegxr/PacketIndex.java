package org.ziggurat.codec.jpegxr;

import java.util.Arrays;
import org.ziggurat.codec.decode.DecodeException;

/** Finds each tile's packets: one in spatial order, and one for each band in frequency order. */
final class PacketIndex {
  private static final int ABSENT = -1;
  private static final int ALL_LOW_BITS = 15;

  private final byte[] bytes;
  private final int end;
  private final ImageHeader image;
  private final int bands;
  private final int perTile;
  private final int base;
  private final int[] offsets;
  private final int[] sorted;

  /** Reads the table that follows the planes' headers. */
  PacketIndex(byte[] bytes, int end, BitReader bits, ImageHeader image, int bands)
      throws DecodeException {
    this.bytes = bytes;
    this.end = end;
    this.image = image;
    this.bands = bands;
    perTile = image.frequencyOrder ? bands : 1;
    int count = (image.tileColumns.length - 1) * (image.tileRows.length - 1) * perTile;
    if (image.indexed ? count > end || bits.read(16) != 1 : count > 1) {
      throw BitReader.corrupt();
    }
    offsets = new int[count];
    for (int i = 0; image.indexed && i < count; i++) {
      offsets[i] = readOffset(bits);
    }
    int skipped = Math.max(0, readOffset(bits));
    base = bits.alignToByte() + skipped;
    sorted = offsets.clone();
    Arrays.sort(sorted);
  }

  Packets open(int tile) throws DecodeException {
    BitReader[] readers = new BitReader[4];
    for (int band = 0; band < 4; band++) {
      readers[band] = band < perTile ? openPacket(offsets[tile * perTile + band]) : readers[0];
    }
    int dropped = 0;
    if (image.dropsLowBits && (perTile == 4 || !image.frequencyOrder)) {
      dropped = readers[3].read(4);
    }
    return new Packets(
        readers[0], readers[1], readers[2], readers[3], bands == 4 ? dropped : ALL_LOW_BITS);
  }

  /** A packet ends where the next starts. An empty one may be left out of the table. */
  private BitReader openPacket(int offset) throws DecodeException {
    if (offset == ABSENT) {
      return new BitReader(bytes, 0, 0);
    }
    if ((long) base + offset + 4 > end) {
      throw BitReader.corrupt();
    }
    int next = Arrays.binarySearch(sorted, offset) + 1;
    long limit = next < sorted.length ? Math.min(end, (long) base + sorted[next]) : end;
    BitReader bits = new BitReader(bytes, base + offset, (int) limit);
    if (bits.read(32) >>> 8 != 1) {
      throw BitReader.corrupt();
    }
    return bits;
  }

  private int readOffset(BitReader bits) throws DecodeException {
    int first = bits.read(8);
    int offset = ABSENT;
    if (first < 0xFB) {
      offset = first << 8 | bits.read(8);
    } else if (first < 0xFD) {
      int upper = first == 0xFC ? bits.read(32) : 0;
      offset = bits.read(32);
      if (upper != 0 || offset < 0 || offset > end) {
        throw BitReader.corrupt();
      }
    }
    bits.requireWithinEnd();
    return offset;
  }
}
