package org.ziggurat.testing;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import com.scalableminds.bloscjava.Blosc;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.zip.CRC32C;
import java.util.zip.GZIPInputStream;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/** Reads a Zarr array straight from the specification, with c-blosc and the stock decoders. */
public final class ZarrOracle {
  private final Function<String, byte[]> files;

  /** The function gives null for a key that is absent. */
  public ZarrOracle(Function<String, byte[]> files) {
    this.files = files;
  }

  public static ZarrOracle of(Path root) {
    return new ZarrOracle(
        key -> {
          try {
            return Files.exists(root.resolve(key)) ? Files.readAllBytes(root.resolve(key)) : null;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  public JsonValue json(String key) {
    return Json.read(requireNonNull(files.apply(key), key), key);
  }

  public Block read(String array, VoxelType type) {
    boolean v3 = files.apply(array + "/zarr.json") != null;
    JsonValue meta = json(array + (v3 ? "/zarr.json" : "/.zarray"));
    String letter = type.isFloat() ? "f" : type.isUnsigned() ? "u" : "i";
    assertThat(meta.get(v3 ? "data_type" : "dtype").asText())
        .endsWith(v3 ? type.toString() : letter + type.bytes());
    Coords file =
        coords(
            v3
                ? meta.get("chunk_grid").get("configuration").get("chunk_shape")
                : meta.get("chunks"));
    JsonValue sharding = meta.get("codecs").get(0).get("configuration");
    boolean sharded = sharding.get("chunk_shape").isPresent();
    Coords chunk = sharded ? coords(sharding.get("chunk_shape")) : file;
    String codec =
        (v3
                ? (sharded ? sharding : meta).get("codecs").get(1).get("name")
                : meta.get("compressor").get("id"))
            .asText("none");
    Block image = Voxels.zeros(Box.of(coords(meta.get("shape"))), type);
    for (Coords index : image.box().cells(file).positions()) {
      byte[] stored = files.apply(array + (v3 ? "/c/" : "/") + index.toString().replace(',', '/'));
      if (stored != null) {
        Iterator<byte[]> chunks =
            (sharded ? unshard(stored, (int) file.floorDiv(chunk).volume()) : List.of(stored))
                .iterator();
        for (Coords inner : Box.cell(index, file).cells(chunk).positions()) {
          byte[] encoded = chunks.next();
          if (encoded != null) {
            byte[] raw = decode(codec, encoded, (int) chunk.volume() * type.bytes());
            image.copyFrom(new Block(Box.cell(inner, chunk), type, MemorySegment.ofArray(raw)));
          }
        }
      }
    }
    return image;
  }

  private static List<byte[]> unshard(byte[] shard, int count) {
    int start = shard.length - count * 16 - 4;
    ByteBuffer index = ByteBuffer.wrap(shard).order(LITTLE_ENDIAN).position(start);
    List<byte[]> chunks = new ArrayList<>();
    int used = 0;
    for (int i = 0; i < count; i++) {
      int offset = (int) index.getLong();
      int length = (int) index.getLong();
      chunks.add(offset == -1 ? null : Arrays.copyOfRange(shard, offset, offset + length));
      used += Math.max(0, length);
    }
    CRC32C crc = new CRC32C();
    crc.update(shard, start, count * 16);
    assertThat(index.getInt()).isEqualTo((int) crc.getValue());
    assertThat(used).as("bytes of chunks, each written once").isEqualTo(start);
    return chunks;
  }

  public static byte[] decode(String codec, byte[] encoded, int size) {
    try {
      byte[] raw =
          switch (codec) {
            case "blosc" -> Blosc.decompress(encoded);
            case "zstd" -> Zstd.decompress(encoded, (int) Zstd.getFrameContentSize(encoded));
            case "gzip" -> new GZIPInputStream(new ByteArrayInputStream(encoded)).readAllBytes();
            default -> encoded;
          };
      assertThat(raw.length).isEqualTo(size);
      return raw;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Coords coords(JsonValue list) {
    return Coords.of(axis -> list.get(axis.ordinal()).asLong());
  }
}
