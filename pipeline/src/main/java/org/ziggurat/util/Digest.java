package org.ziggurat.util;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * A 64-bit checksum made of CRC-32 and CRC-32C. It detects accidents, not tampering, and loads much
 * faster than SHA-256.
 */
public final class Digest {
  private final CRC32 first = new CRC32();
  private final CRC32C second = new CRC32C();

  public Digest add(long number) {
    return add(Long.toString(number));
  }

  public Digest add(String text) {
    return add(text.concat("\0").getBytes(UTF_8));
  }

  public Digest add(byte[] bytes) {
    first.update(bytes);
    second.update(bytes);
    return this;
  }

  public long value() {
    return first.getValue() << 32 | second.getValue();
  }

  @Override
  public String toString() {
    return HexFormat.of().toHexDigits(value());
  }
}
