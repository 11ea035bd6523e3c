package org.ziggurat.util;

import java.lang.foreign.MemorySegment;
import java.util.zip.CRC32C;

/** The CRC-32C checksum of stored bytes. */
public final class Crc {
  private Crc() {}

  public static int of(MemorySegment bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes.asByteBuffer());
    return (int) crc.getValue();
  }
}
