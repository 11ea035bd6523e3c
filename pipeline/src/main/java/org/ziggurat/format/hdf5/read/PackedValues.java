package org.ziggurat.format.hdf5.read;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.DecodeBuffers;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.Filter;
import org.ziggurat.format.chunked.StoredType;

/** Values of a few bits each, highest bit first, with nothing between them. */
final class PackedValues {
  private static final int NBIT_OPTIONS = 8;

  private PackedValues() {}

  /** The N-bit filter, for unsigned integers whose bits start at the lowest. */
  static Filter nBit(Dims options, StoredType element, long count, String dataset) {
    if (options.rank() > 1 && options.get(1) != 0) {
      return (input, _, _) -> input;
    }
    if (options.rank() != NBIT_OPTIONS || options.get(7) != 0 || !element.type().isUnsigned()) {
      throw ZigguratException.unsupported(dataset, "the filter nbit for this type");
    }
    return new Filter() {
      @Override
      public long encodedBytes(long decodedBytes) {
        return decodedBytes + 1;
      }

      @Override
      public MemorySegment decode(
          MemorySegment input, Supplier<MemorySegment> output, DecodeBuffers buffers)
          throws DecodeException {
        return unpack(input, options.get(6), element, count, bits -> bits, output);
      }
    };
  }

  /**
   * Unpacks values.
   *
   * @param toVoxel gives a voxel's bits from the packed ones
   */
  static MemorySegment unpack(
      MemorySegment packed,
      long width,
      StoredType element,
      long count,
      LongUnaryOperator toVoxel,
      Supplier<MemorySegment> output)
      throws DecodeException {
    if (width < 0 || width > 8L * element.bytes()) {
      throw new DecodeException("its values claim " + width + " bits each");
    }
    // HDF5 adds a byte whether or not the last one is full.
    long needed = Math.ceilDiv(count * width, 8);
    if (packed.byteSize() < needed || packed.byteSize() > needed + 1) {
      throw new DecodeException(
          "it holds " + packed.byteSize() + " bytes of packed values, not " + needed);
    }
    MemorySegment values = Filter.sized(output, count * element.bytes());
    long next = 0;
    int held = 0;
    int current = 0;
    for (long i = 0; i < count; i++) {
      long bits = 0;
      for (int wanted = (int) width; wanted > 0; ) {
        if (held == 0) {
          current = packed.get(JAVA_BYTE, next++);
          held = 8;
        }
        int taken = Math.min(wanted, held);
        held -= taken;
        wanted -= taken;
        bits = (bits << taken) | ((current >> held) & ((1L << taken) - 1));
      }
      element.setBits(values, i, toVoxel.applyAsLong(bits));
    }
    return values;
  }
}
