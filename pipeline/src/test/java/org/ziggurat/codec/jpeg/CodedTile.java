package org.ziggurat.codec.jpeg;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;

/** A line of tiles.txt, which make_tiles.py describes. */
public record CodedTile(String name, Coords shape, VoxelType type, String stream, String expected) {

  public static List<CodedTile> all() {
    try (InputStream in = requireNonNull(CodedTile.class.getResourceAsStream("tiles.txt"))) {
      return new String(in.readAllBytes(), US_ASCII).lines().map(CodedTile::parse).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static CodedTile named(String name) {
    return all().stream().filter(tile -> tile.name.equals(name)).findFirst().orElseThrow();
  }

  private static CodedTile parse(String line) {
    String[] fields = line.split("\t", -1);
    long[] size = Stream.of(fields[1].split(",", -1)).mapToLong(Long::parseLong).toArray();
    return new CodedTile(
        fields[0],
        new Coords(1, size[0], 1, size[1], size[2]),
        fields[2].equals("1") ? VoxelType.UINT8 : VoxelType.UINT16,
        fields[3],
        fields[4]);
  }

  public byte[] bytes() {
    return Base64.getDecoder().decode(stream);
  }

  /** Fails unless these are the samples that the library which made the stream decodes it to. */
  public void assertDecodedAs(Block decoded) {
    assertThat(decoded.box().shape()).isEqualTo(shape);
    if (name.startsWith("extended")) {
      MemorySegment samples = MemorySegment.ofArray(Base64.getDecoder().decode(expected));
      for (long i = 0; i < shape.volume(); i++) {
        assertThat(decoded.type().getBits(decoded.voxels(), i))
            .isCloseTo(type.getBits(samples, i), within(1L));
      }
    } else {
      CRC32 crc = new CRC32();
      crc.update(decoded.voxels().toArray(JAVA_BYTE));
      assertThat(crc.getValue()).isEqualTo(Long.parseLong(expected));
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
