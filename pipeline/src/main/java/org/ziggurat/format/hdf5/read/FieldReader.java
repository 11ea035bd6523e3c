package org.ziggurat.format.hdf5.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.jhdf.Superblock;
import io.jhdf.checksum.ChecksumUtils;
import io.jhdf.exceptions.HdfException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads the little-endian fields of an HDF5 structure, one after another. */
final class FieldReader {
  /** The address of what does not exist, and the size of what has no limit. */
  static final long UNDEFINED = -1;

  /** The signature, version and type with which most structures start. */
  static final int PREFIX_BYTES = 6;

  static final int CHECKSUM_BYTES = 4;

  private final ByteBuffer bytes;
  private final Superblock superblock;

  FieldReader(ByteBuffer bytes, Superblock superblock) {
    this.bytes = bytes.slice().order(LITTLE_ENDIAN);
    this.superblock = superblock;
  }

  /** Rounded down, and -1 for 0. */
  static int log2(long value) {
    return 63 - Long.numberOfLeadingZeros(value);
  }

  static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new HdfException(otherwise);
    }
  }

  /** Checks a structure's leading signature, which may be empty, and its closing checksum. */
  static Consumer<FieldReader> signatureAndChecksum(String signature) {
    return fields -> {
      require(fields.startsWith(signature), "A signature is wrong");
      ChecksumUtils.validateChecksum(fields.bytes.duplicate().order(LITTLE_ENDIAN).position(0));
    };
  }

  boolean startsWith(String signature) {
    return IntStream.range(0, signature.length())
        .allMatch(i -> bytes.get(i) == signature.charAt(i));
  }

  int nextByte() {
    return Byte.toUnsignedInt(bytes.get());
  }

  long number(int size) {
    require(size >= 0 && size <= Long.BYTES, "A field is too wide");
    long value = 0;
    for (int i = 0; i < size; i++) {
      value |= (long) nextByte() << (8 * i);
    }
    return value;
  }

  long address() {
    int size = superblock.getSizeOfOffsets();
    long value = number(size);
    return value == -1L >>> (64 - 8 * size) ? UNDEFINED : value;
  }

  long length() {
    return number(superblock.getSizeOfLengths());
  }

  ByteBuffer take(long count) {
    ByteBuffer part = bytes.slice(bytes.position(), Math.toIntExact(count)).order(LITTLE_ENDIAN);
    skip(count);
    return part;
  }

  FieldReader skip(long count) {
    return at(bytes.position() + count);
  }

  FieldReader at(long offset) {
    bytes.position(Math.toIntExact(offset));
    return this;
  }

  int position() {
    return bytes.position();
  }

  int remaining() {
    return bytes.remaining();
  }

  /** A bit of the bitmap at an offset, counting from the highest bit of its first byte. */
  boolean bit(long bitmap, long index) {
    return (at(bitmap + index / 8).nextByte() & (0x80 >> (int) (index % 8))) != 0;
  }
}
