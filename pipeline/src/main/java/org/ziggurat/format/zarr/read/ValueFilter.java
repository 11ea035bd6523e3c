package org.ziggurat.format.zarr.read;

import java.lang.foreign.MemorySegment;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.DecodeBuffers;
import org.ziggurat.format.chunked.Filter;
import org.ziggurat.format.chunked.FilterChain;
import org.ziggurat.format.chunked.StoredType;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.json.JsonValue;

/**
 * The numcodecs filters that store each value as another, with NumPy's arithmetic.
 *
 * @param rule gives a voxel's bits from those of the voxel before it and of its stored value
 */
record ValueFilter(StoredType decoded, StoredType stored, LongBinaryOperator rule)
    implements Filter {
  static Filter cast(JsonValue decodedType, JsonValue storedType) {
    StoredType decoded = ZarrV2.element(decodedType);
    StoredType stored = ZarrV2.element(storedType.optional().orElse(decodedType));
    return new ValueFilter(decoded, stored, (_, bits) -> cast(bits, stored, decoded));
  }

  /** Each value is stored as its difference from the one before. */
  static Filter delta(JsonValue settings) {
    StoredType decoded = ZarrV2.element(settings.get("dtype"));
    StoredType stored = storedType(settings);
    VoxelType type = decoded.type();
    if (!type.isFloat() && !stored.type().isFloat()) {
      return new ValueFilter(decoded, stored, Long::sum);
    }
    if (!stored.equals(decoded) || decoded.isHalfFloat()) {
      throw ZigguratException.unsupported(settings.file(), "the codec delta between these types");
    }
    // Adding to negative zero changes nothing, not even the sign of a zero.
    return new ValueFilter(
        decoded,
        stored,
        (before, bits) -> decoded.bitsOf(type.toDouble(before) + type.toDouble(bits)));
  }

  /** Each value is stored as {@code round((value - offset) * scale)}. */
  static Filter scaleOffset(JsonValue settings) {
    StoredType decoded = ZarrV2.element(settings.get("dtype"));
    StoredType stored = storedType(settings);
    double scale = settings.get("scale").asDouble();
    double offset = settings.get("offset").asDouble();
    if (stored.isHalfFloat()) {
      throw ZigguratException.unsupported(
          settings.file(), "the codec fixedscaleoffset into float16");
    }
    LongBinaryOperator rule =
        stored.type() == VoxelType.FLOAT32
            ? (_, bits) ->
                decoded.bitsOf(Float.intBitsToFloat((int) bits) / (float) scale + (float) offset)
            : (_, bits) -> decoded.bitsOf(stored.type().toDouble(bits) / scale + offset);
    return new ValueFilter(decoded, stored, rule);
  }

  private static StoredType storedType(JsonValue settings) {
    return ZarrV2.element(settings.get("astype").optional().orElse(settings.get("dtype")));
  }

  private static long cast(long bits, StoredType from, StoredType to) {
    boolean integers = !from.type().isFloat() && !to.type().isFloat();
    return integers || from.equals(to) ? bits : to.bitsOf(from.type().toDouble(bits));
  }

  @Override
  public long encodedBytes(long decodedBytes) {
    return Math.ceilDiv(decodedBytes, decoded.bytes()) * stored.bytes();
  }

  @Override
  public MemorySegment decode(
      MemorySegment input, Supplier<MemorySegment> output, DecodeBuffers buffers)
      throws DecodeException {
    long count = input.byteSize() / stored.bytes();
    FilterChain.requireSize(input, count * stored.bytes());
    MemorySegment values = Filter.sized(output, count * decoded.bytes());
    long bits = decoded.bitsOf(-0.0);
    for (long i = 0; i < count; i++) {
      bits = rule.applyAsLong(bits, stored.getBits(input, i));
      decoded.setBits(values, i, bits);
    }
    return values;
  }
}
