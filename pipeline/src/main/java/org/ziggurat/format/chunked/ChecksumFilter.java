package org.ziggurat.format.chunked;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.function.Supplier;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.ziggurat.codec.decode.ByteCursor;
import org.ziggurat.codec.decode.DecodeException;

/** A little-endian 32-bit checksum before or after the data. */
public record ChecksumFilter(Algorithm algorithm, boolean atStart) implements Filter {
  private static final int BYTES = 4;
  private static final int FLETCHER_MODULUS = 65_535;

  /** How the sum is made. */
  public enum Algorithm {
    CRC32,
    CRC32C,
    ADLER32,
    /** As HDF5 has it, over big-endian 16-bit words. */
    FLETCHER32
  }

  @Override
  public long encodedBytes(long decodedBytes) {
    return decodedBytes + BYTES;
  }

  @Override
  public MemorySegment decode(
      MemorySegment input, Supplier<MemorySegment> output, DecodeBuffers buffers)
      throws DecodeException {
    long size = input.byteSize() - BYTES;
    if (size < 0) {
      throw new DecodeException("it is cut short");
    }
    MemorySegment data = input.asSlice(atStart ? BYTES : 0, size);
    long stored = new ByteCursor(input.asSlice(atStart ? 0 : size)).littleEndian(BYTES);
    long actual =
        switch (algorithm) {
          case CRC32 -> sum(new CRC32(), data);
          case CRC32C -> sum(new CRC32C(), data);
          case ADLER32 -> sum(new Adler32(), data);
          case FLETCHER32 -> fletcher(data);
        };
    if (actual != stored) {
      throw new DecodeException("its " + algorithm + " checksum is wrong");
    }
    return data;
  }

  private static long sum(Checksum checksum, MemorySegment data) {
    checksum.update(data.asByteBuffer());
    return checksum.getValue();
  }

  private static long fletcher(MemorySegment data) {
    long low = 0;
    long high = 0;
    long size = data.byteSize();
    for (long start = 0; start < size; start += 1 << 20) {
      for (long i = start, end = Math.min(size, start + (1 << 20)); i < end; i += 2) {
        low += (data.get(JAVA_BYTE, i) & 0xFF) << 8;
        low += i + 1 < size ? data.get(JAVA_BYTE, i + 1) & 0xFF : 0;
        high += low;
      }
      low = fold(low);
      high = fold(high);
    }
    return (high << 16) | low;
  }

  /** In ones' complement, only a sum of nothing but zeros is zero. */
  private static long fold(long sum) {
    return sum == 0 ? 0 : (sum - 1) % FLETCHER_MODULUS + 1;
  }
}
