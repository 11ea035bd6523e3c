package org.ziggurat.format.onefile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** A small structure of little-endian fields, put together in memory. */
public final class Bytes {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  /** Adds the low {@code width} bytes of each value. */
  public Bytes put(int width, long... values) {
    for (long value : values) {
      for (int i = 0; i < width; i++) {
        bytes.write((int) (value >>> (8 * i)));
      }
    }
    return this;
  }

  public Bytes put(byte[] more) {
    bytes.writeBytes(more);
    return this;
  }

  public Bytes put(String text) {
    return put(text.getBytes(UTF_8));
  }

  /** Adds zeros up to the next multiple of a size. */
  public Bytes padTo(int multiple) {
    return put(new byte[Math.floorMod(-size(), multiple)]);
  }

  public int size() {
    return bytes.size();
  }

  public byte[] toArray() {
    return bytes.toByteArray();
  }
}
