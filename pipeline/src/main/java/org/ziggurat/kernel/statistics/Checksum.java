package org.ziggurat.kernel.statistics;

import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Optional;
import java.util.OptionalLong;
import org.ziggurat.util.Crc;

/**
 * A level's checksum, which does not depend on the order in which its chunks are added.
 *
 * <p>Chunk number {@code n}, counting from 1 with x fastest, has the value {@code h}: the CRC-32C
 * of its little-endian voxels, padded with zeros to the full chunk shape, plus 1; or 0 if every
 * byte is zero. The two sums are of {@code h} and of {@code n * h}, modulo the prime 2^61 - 1. When
 * one chunk changes, the ratio of the changes in the sums is its number.
 */
public record Checksum(long sum, long weightedSum) {
  public static final Checksum EMPTY = new Checksum(0, 0);

  private static final long PRIME = (1L << 61) - 1;

  /** The contribution of one chunk that is not all zeros. Its index counts from 0. */
  public static Checksum ofChunk(long index, MemorySegment voxels) {
    return ofChunk(index, Crc.of(voxels));
  }

  /** The same for a chunk whose CRC-32C is known. */
  public static Checksum ofChunk(long index, int crc) {
    long value = Integer.toUnsignedLong(crc) + 1;
    long low = (index + 1) * value;
    long high = Math.multiplyHigh(index + 1, value);
    return new Checksum(value, ((low & PRIME) + (low >>> 61 | high << 3)) % PRIME);
  }

  public Checksum plus(Checksum other) {
    return new Checksum((sum + other.sum) % PRIME, (weightedSum + other.weightedSum) % PRIME);
  }

  /** The index of the chunk that differs between two checksums of a level, if only one does. */
  public OptionalLong onlyDifference(Checksum other, long chunkCount) {
    if (sum == other.sum) {
      return OptionalLong.empty();
    }
    BigInteger prime = BigInteger.valueOf(PRIME);
    long number =
        BigInteger.valueOf(sum - other.sum)
            .modInverse(prime)
            .multiply(BigInteger.valueOf(weightedSum - other.weightedSum))
            .mod(prime)
            .longValue();
    return number >= 1 && number <= chunkCount ? OptionalLong.of(number - 1) : OptionalLong.empty();
  }

  /** Both sums, as 16 hexadecimal digits each. */
  @Override
  public String toString() {
    return HexFormat.of().toHexDigits(sum) + HexFormat.of().toHexDigits(weightedSum);
  }

  /** Reads what {@link #toString} gives. */
  public static Optional<Checksum> parse(String text) {
    if (!text.matches("([01][0-9a-f]{15}){2}")) {
      return Optional.empty();
    }
    return Optional.of(
        new Checksum(
            Long.parseLong(text, 0, 16, 16) % PRIME, Long.parseLong(text, 16, 32, 16) % PRIME));
  }
}
