package org.ziggurat.format.zarr.read;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.Supplier;
import org.ziggurat.codec.decode.ByteCursor;
import org.ziggurat.codec.decode.ChunkCodec;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ChecksumFilter;
import org.ziggurat.format.chunked.ChecksumFilter.Algorithm;
import org.ziggurat.format.chunked.DecodeBuffers;
import org.ziggurat.format.chunked.Filter;
import org.ziggurat.util.json.JsonValue;

/** Zarr's codecs by name. Those of version 3 have the same names as in numcodecs. */
final class Numcodecs {
  private Numcodecs() {}

  static Filter filter(String id, JsonValue settings) {
    return switch (id) {
      case "blosc", "imagecodecs_blosc" -> Filter.of(ChunkCodec.BLOSC);
      case "zstd", "imagecodecs_zstd" -> Filter.of(ChunkCodec.ZSTD);
      case "gzip" -> Filter.of(ChunkCodec.GZIP);
      case "zlib", "imagecodecs_zlib" -> Filter.of(ChunkCodec.ZLIB);
      case "bz2", "imagecodecs_bz2" -> Filter.of(ChunkCodec.BZIP2);
      case "lz4" -> Filter.of(ChunkCodec.LZ4_SIZED);
      case "lzma", "imagecodecs_lzma" -> lzma(settings);
      case "shuffle" -> Filter.shuffle(elementSize(settings.get("elementsize")));
      case "crc32" -> checksum(Algorithm.CRC32, settings, "start");
      case "adler32" -> checksum(Algorithm.ADLER32, settings, "start");
      case "crc32c" -> checksum(Algorithm.CRC32C, settings, "end");
      case "fletcher32" -> checksum(Algorithm.FLETCHER32, settings, "end");
      case "bitround" -> (input, _, _) -> input;
      case "delta" -> ValueFilter.delta(settings);
      case "fixedscaleoffset" -> ValueFilter.scaleOffset(settings);
      case "quantize" -> ValueFilter.cast(settings.get("dtype"), settings.get("astype"));
      case "astype" -> ValueFilter.cast(settings.get("decode_dtype"), settings.get("encode_dtype"));
      case "packbits" -> new PackedBits();
      default -> throw ZigguratException.unsupported(settings.file(), "the codec " + id);
    };
  }

  private static Filter lzma(JsonValue settings) {
    if (Objects.equals(settings.get("format").raw(), 3)) {
      throw ZigguratException.unsupported(settings.file(), "the codec lzma in its raw format");
    }
    return Filter.of(ChunkCodec.XZ);
  }

  private static int elementSize(JsonValue size) {
    return size.isPresent() ? Math.clamp(size.asLong(), 0, Integer.MAX_VALUE) : 4;
  }

  private static Filter checksum(Algorithm algorithm, JsonValue settings, String usualPlace) {
    return new ChecksumFilter(
        algorithm, settings.get("location").asText(usualPlace).equals("start"));
  }

  /** Booleans as bits, highest first, after a byte that counts the bits of padding. */
  private record PackedBits() implements Filter {
    @Override
    public long encodedBytes(long decodedBytes) {
      return 1 + Math.ceilDiv(decodedBytes, 8);
    }

    @Override
    public MemorySegment decode(
        MemorySegment input, Supplier<MemorySegment> output, DecodeBuffers buffers)
        throws DecodeException {
      long count = (input.byteSize() - 1) * 8 - new ByteCursor(input).nextByte();
      MemorySegment values = Filter.sized(output, count);
      for (long i = 0; i < count; i++) {
        values.set(
            JAVA_BYTE, i, (byte) ((input.get(JAVA_BYTE, 1 + i / 8) >> (7 - (int) (i % 8))) & 1));
      }
      return values;
    }
  }
}
