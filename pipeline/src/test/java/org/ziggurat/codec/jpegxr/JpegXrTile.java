package org.ziggurat.codec.jpegxr;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Voxels;

/**
 * A picture that make_tiles.py has written.
 *
 * @param crc of the planes that imagecodecs decodes
 */
public record JpegXrTile(String name, Coords shape, VoxelType type, long crc, String base64) {
  public static List<JpegXrTile> all() {
    try (InputStream in =
        Objects.requireNonNull(JpegXrTile.class.getResourceAsStream("tiles.txt"))) {
      return new String(in.readAllBytes(), UTF_8).lines().map(JpegXrTile::parse).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static JpegXrTile named(String name) {
    return all().stream().filter(tile -> tile.name.equals(name)).findFirst().orElseThrow();
  }

  private static JpegXrTile parse(String line) {
    String[] fields = line.split(",", -1);
    return new JpegXrTile(
        fields[0],
        new Coords(
            1, Long.parseLong(fields[3]), 1, Long.parseLong(fields[2]), Long.parseLong(fields[1])),
        switch (fields[4]) {
          case "1" -> VoxelType.UINT8;
          case "2" -> VoxelType.UINT16;
          default -> VoxelType.FLOAT32;
        },
        Long.parseLong(fields[5]),
        fields[6]);
  }

  public byte[] bytes() {
    return Base64.getDecoder().decode(base64);
  }

  public Block decode() throws DecodeException {
    return decode(bytes(), shape, 0);
  }

  /** Decodes some bytes onto a dirty canvas, from whose size they may differ by {@code slack}. */
  public Block decode(byte[] bytes, Coords size, int slack) throws DecodeException {
    Block block = Voxels.zeros(Box.of(size), type);
    block.voxels().fill((byte) 0xA5);
    Canvas canvas =
        new Canvas(
            block.voxels(),
            (int) size.x(),
            (int) size.y(),
            (int) size.c(),
            type.bytes(),
            size.x() + slack,
            size.y() + slack);
    new JpegXrDecoder().decode(MemorySegment.ofArray(bytes), false, canvas);
    return block;
  }

  @Override
  public String toString() {
    return name;
  }
}
