package org.ziggurat.codec.decode;

import java.lang.foreign.MemorySegment;

/** Three small formats made of literals and of matches with earlier output. */
final class Lz77 {
  private static final int BLOSC_NEAR_LIMIT = 8191;

  private final ByteCursor in;
  private final MemorySegment output;
  private long written;

  private Lz77(MemorySegment input, MemorySegment output) {
    this.in = new ByteCursor(input);
    this.output = output;
  }

  static long lzf(MemorySegment input, MemorySegment output) throws DecodeException {
    Lz77 lz = new Lz77(input, output);
    while (lz.in.remaining() > 0) {
      int control = lz.in.nextByte();
      int length = control >>> 5;
      if (length == 0) {
        lz.literal(control + 1L);
      } else {
        length += length == 7 ? lz.in.nextByte() : 0;
        lz.match(((control & 31L) << 8) + lz.in.nextByte() + 1L, length + 2L);
      }
    }
    return lz.written;
  }

  static long bloscLz(MemorySegment input, MemorySegment output) throws DecodeException {
    Lz77 lz = new Lz77(input, output);
    lz.literal((lz.in.nextByte() & 31) + 1L);
    while (lz.in.remaining() > 0) {
      int control = lz.in.nextByte();
      long length = (long) control >>> 5;
      if (length == 0) {
        lz.literal(control + 1L);
        continue;
      }
      for (boolean more = length == 7; more; ) {
        int extra = lz.in.nextByte();
        length += extra;
        more = extra == 255;
      }
      long distance = ((control & 31L) << 8) + lz.in.nextByte();
      distance += distance == BLOSC_NEAR_LIMIT ? lz.in.bigEndian(2) : 0;
      lz.match(distance + 1, length + 2);
    }
    return lz.written;
  }

  static long snappy(MemorySegment input, MemorySegment output) throws DecodeException {
    Lz77 lz = new Lz77(input, output);
    long size = 0;
    for (int shift = 0, next = 0x80; next >= 0x80 && shift < 35; shift += 7) {
      next = lz.in.nextByte();
      size |= (next & 0x7FL) << shift;
    }
    while (lz.in.remaining() > 0) {
      int tag = lz.in.nextByte();
      long length = (long) tag >>> 2;
      switch (tag & 3) {
        case 0 -> lz.literal((length < 60 ? length : lz.in.littleEndian((int) length - 59)) + 1);
        case 1 -> lz.match((((long) tag >>> 5) << 8) + lz.in.nextByte(), (length & 7) + 4);
        case 2 -> lz.match(lz.in.littleEndian(2), length + 1);
        default -> lz.match(lz.in.littleEndian(4), length + 1);
      }
    }
    if (lz.written != size) {
      throw new DecodeException("its Snappy stream is corrupt or cut");
    }
    return size;
  }

  private void literal(long length) throws DecodeException {
    requireRoom(length);
    MemorySegment.copy(in.take(length), 0, output, written, length);
    written += length;
  }

  /** A match that overlaps its own output repeats, so each copy may be twice the last. */
  private void match(long distance, long length) throws DecodeException {
    requireRoom(length);
    if (distance == 0 || distance > written) {
      throw new DecodeException("it refers to bytes before its start");
    }
    long from = written - distance;
    for (long end = written + length; written < end; ) {
      long count = Math.min(end - written, written - from);
      MemorySegment.copy(output, from, output, written, count);
      written += count;
    }
  }

  private void requireRoom(long length) throws DecodeException {
    if (length > output.byteSize() - written) {
      throw DecodeException.overlong(output.byteSize());
    }
  }
}
