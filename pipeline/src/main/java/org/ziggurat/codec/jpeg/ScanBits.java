package org.ziggurat.codec.jpeg;

import org.ziggurat.codec.decode.DecodeException;

/**
 * Reads a stream's markers, and between them its coded bits, the highest first. At a marker the
 * bits go on as zeros, so that reading needs no check; {@link #requireWithinScan} tells afterwards.
 */
final class ScanBits {
  private static final int FIRST_RESTART = 0xD0;

  /** Some encoders leave a few bytes before a marker. More means that the codes were misread. */
  private static final int MOST_PADDING = 8;

  private final byte[] bytes;
  private int position;
  private boolean isJpegLs;
  private int restarts;

  /** The next bits are the highest {@link #count} of these; the rest are zero. */
  private long buffer;

  private int count;
  private long zerosAdded;

  ScanBits(byte[] bytes) {
    this.bytes = bytes;
  }

  int position() {
    return position;
  }

  void skipBytes(int length) {
    position += length;
  }

  int nextMarker() throws DecodeException {
    int padding = 0;
    for (; position + 1 < bytes.length; position++) {
      if (bytes[position] != -1) {
        if (++padding > MOST_PADDING) {
          throw JpegMarkers.corrupt();
        }
      } else if (bytes[position + 1] < -1) {
        position += 2;
        return bytes[position - 1] & 0xFF;
      }
    }
    throw cut();
  }

  /** After a coded FF, JPEG stuffs a zero byte, and JPEG-LS a zero bit. */
  void startScan(boolean jpegLs) {
    isJpegLs = jpegLs;
    restarts = 0;
  }

  /** Checks that the codes took just the bytes before the next marker, or the stream's end. */
  void endScan() throws DecodeException {
    requireWithinScan();
    fill();
    if (zerosAdded == 0 && position + MOST_PADDING < bytes.length) {
      int end = position;
      nextMarker();
      position = end;
    }
    buffer = 0;
    count = 0;
    zerosAdded = 0;
  }

  /** Passes the marker at the end of a restart interval. */
  void restart() throws DecodeException {
    endScan();
    if (nextMarker() != FIRST_RESTART + (restarts++ & 7)) {
      throw JpegMarkers.corrupt();
    }
  }

  void requireWithinScan() throws DecodeException {
    if (zerosAdded > count) {
      throw cut();
    }
  }

  /** The next 32 bits, which stay unread. */
  int peek() {
    if (count < 32) {
      fill();
    }
    return (int) (buffer >>> 32);
  }

  /** Drops some of the bits that {@link #peek} gave. */
  void skip(int length) {
    buffer <<= length;
    count -= length;
  }

  /** An unsigned number of 0 to 31 bits. */
  int read(int length) {
    int value = (peek() >>> 1) >>> (31 - length);
    skip(length);
    return value;
  }

  private void fill() {
    while (count <= 48) {
      if (position < bytes.length && bytes[position] != -1) {
        add(bytes[position++] & 0xFF, 8);
      } else if (position + 1 < bytes.length && isJpegLs && bytes[position + 1] >= 0) {
        add(0xFF << 7 | bytes[position + 1], 15);
        position += 2;
      } else if (position + 1 < bytes.length && bytes[position + 1] == 0) {
        add(0xFF, 8);
        position += 2;
      } else {
        count += 8;
        zerosAdded += 8;
      }
    }
  }

  private void add(long value, int length) {
    count += length;
    buffer |= value << (64 - count);
  }

  static DecodeException cut() {
    return new DecodeException("its JPEG stream is cut");
  }
}
