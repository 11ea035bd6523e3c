package org.ziggurat.format.hdf5.read;

import java.lang.foreign.MemorySegment;
import java.util.OptionalLong;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.ziggurat.codec.decode.ByteCursor;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.DecodeBuffers;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.Filter;
import org.ziggurat.format.chunked.StoredType;

/**
 * The scale-offset filter: a header with a width and the chunk's least value, and then each value's
 * excess over that in so many bits. Floats are first scaled by a power of ten.
 *
 * @param fill the bits that a packed value of all ones stands for, if the dataset has a fill value
 */
record ScaleOffset(StoredType element, long count, int decimals, OptionalLong fill)
    implements Filter {
  private static final int HEADER_BYTES = 21;
  private static final int DECIMAL_SCALING = 0;
  private static final int INTEGER = 2;
  private static final int FILL_AT = 8;

  static Filter of(Dims options, StoredType element, long count, String dataset) {
    boolean floats = element.type().isFloat();
    if (options.rank() < FILL_AT + 2
        || options.get(0) != (floats ? DECIMAL_SCALING : INTEGER)
        || element.isHalfFloat()) {
      throw ZigguratException.unsupported(dataset, "the filter scaleoffset with these options");
    }
    if (!floats && options.get(1) == 8L * element.bytes()) {
      return (input, _, _) -> input;
    }
    long fill = options.get(FILL_AT) | (options.get(FILL_AT + 1) << 32);
    boolean defined = options.get(FILL_AT - 1) == 1;
    return new ScaleOffset(
        element,
        count,
        (int) options.get(1),
        defined ? OptionalLong.of(fill) : OptionalLong.empty());
  }

  @Override
  public long encodedBytes(long decodedBytes) {
    return decodedBytes + HEADER_BYTES + 1;
  }

  @Override
  public MemorySegment decode(
      MemorySegment input, Supplier<MemorySegment> output, DecodeBuffers buffers)
      throws DecodeException {
    ByteCursor in = new ByteCursor(input);
    ByteCursor header = new ByteCursor(in.take(HEADER_BYTES));
    long width = header.littleEndian(4);
    long least = header.littleEndian(Math.min(header.nextByte(), Long.BYTES));
    MemorySegment packed = in.take(in.remaining());
    if (width == 8L * element.bytes()) {
      // Values that need all their bits are left as they were in the writer's memory.
      LongUnaryOperator fromLittleEndian = bits -> Long.reverseBytes(bits) >>> (64 - width);
      return PackedValues.unpack(packed, width, element, count, fromLittleEndian, output);
    }
    double scale = Math.pow(10, decimals);
    LongUnaryOperator restore =
        switch (element.type()) {
          case FLOAT32 ->
              bits ->
                  Float.floatToRawIntBits(
                      (float) bits / (float) scale + Float.intBitsToFloat((int) least));
          case FLOAT64 ->
              bits ->
                  Double.doubleToRawLongBits(
                      (double) bits / scale + Double.longBitsToDouble(least));
          default -> bits -> bits + least;
        };
    long marker = fill.isPresent() ? (1L << width) - 1 : -1;
    long fillBits = fill.orElse(0);
    return PackedValues.unpack(
        packed,
        width,
        element,
        count,
        bits -> bits == marker ? fillBits : restore.applyAsLong(bits),
        output);
  }
}
