package org.ziggurat.format.tiff;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.testing.Voxels;

/** Writes TIFF files tag by tag, so that tests can make both valid and damaged ones. */
final class TiffBuilder {
  private final ByteBuffer out;
  private final ByteBuffer encoded = ByteBuffer.allocate(1 << 16);
  private final boolean big;
  private int lastPointer;

  TiffBuilder() {
    this(LITTLE_ENDIAN, false);
  }

  TiffBuilder(ByteOrder order, boolean big) {
    this.big = big;
    out = ByteBuffer.allocate(1 << 20).order(order);
    out.putShort((short) (order.equals(LITTLE_ENDIAN) ? 0x4949 : 0x4D4D));
    out.putShort((short) (big ? 43 : 42));
    if (big) {
      out.putShort((short) 8).putShort((short) 0);
    }
    lastPointer = out.position();
    pointer(0);
  }

  /** The tags of a grey page. A value is a number, a text, or an array of bytes, shorts or ints. */
  static Map<Integer, Object> tags(long width, long height, int bits, Object... more) {
    Map<Integer, Object> tags = new TreeMap<>();
    tags.putAll(Map.of(Tag.WIDTH, width, Tag.HEIGHT, height, Tag.BITS_PER_SAMPLE, bits));
    for (int i = 0; i < more.length; i += 2) {
      tags.put((Integer) more[i], more[i + 1]);
    }
    return tags;
  }

  /** The little-endian bytes of one plane. */
  static byte[] plane(Block image, long t, long c, long z) {
    Coords size = Coords.zyx(1, image.box().shape().y(), image.box().shape().x());
    return Voxels.crop(image, Box.at(new Coords(t, c, z, 0, 0), size)).voxels().toArray(JAVA_BYTE);
  }

  /** Appends one plane of an image as an uncompressed page. */
  TiffBuilder page(Block image, long t, long c, long z, Object... more) {
    Coords shape = image.box().shape();
    return page(tags(shape.x(), shape.y(), 8 * image.type().bytes(), more), plane(image, t, c, z));
  }

  /** Appends an IFD and then its strips or tiles, of which an empty one is never written. */
  TiffBuilder page(Map<Integer, Object> tags, byte[]... blocks) {
    out.putInt(lastPointer + (big && !out.order().equals(LITTLE_ENDIAN) ? 4 : 0), out.position());
    lastPointer = write(tags, blocks);
    return this;
  }

  /** Appends a page outside the main chain, and returns its offset. */
  int subPage(Map<Integer, Object> tags, byte[]... blocks) {
    int offset = out.position();
    write(tags, blocks);
    return offset;
  }

  /** Appends bytes, and returns their offset. */
  int raw(byte[] bytes) {
    int offset = out.position();
    out.put(bytes);
    return offset;
  }

  /** Where the next thing is appended. */
  int position() {
    return out.position();
  }

  /** Appends 32-bit numbers, and returns their offset. */
  int ints(int... values) {
    int offset = out.position();
    out.put(encode(values));
    return offset;
  }

  /** Points the last page at another offset than 0. */
  TiffBuilder next(int offset) {
    out.putInt(lastPointer, offset);
    return this;
  }

  byte[] bytes() {
    return Arrays.copyOf(out.array(), out.position());
  }

  Path save(Path file) throws IOException {
    return Files.write(file, bytes());
  }

  private int write(Map<Integer, Object> given, byte[]... blocks) {
    Map<Integer, Object> tags = new TreeMap<>(given);
    boolean tiled = tags.containsKey(Tag.TILE_WIDTH);
    int[] offsets = new int[blocks.length];
    int[] counts = Arrays.stream(blocks).mapToInt(block -> block.length).toArray();
    tags.putIfAbsent(tiled ? Tag.TILE_OFFSETS : Tag.STRIP_OFFSETS, offsets);
    tags.putIfAbsent(tiled ? Tag.TILE_BYTE_COUNTS : Tag.STRIP_BYTE_COUNTS, counts);
    int start = out.position();
    writeIfd(tags); // Once to learn where the blocks will go.
    for (int i = 0; i < blocks.length; i++) {
      offsets[i] = blocks[i].length == 0 ? 0 : out.position();
      out.put(blocks[i]);
    }
    int end = out.position();
    out.position(start);
    int next = writeIfd(tags);
    out.position(end);
    return next;
  }

  private int writeIfd(Map<Integer, Object> tags) {
    int slot = big ? 8 : 4;
    if (big) {
      out.putLong(tags.size());
    } else {
      out.putShort((short) tags.size());
    }
    int next = out.position() + tags.size() * (4 + 2 * slot);
    int values = next + slot;
    for (Map.Entry<Integer, Object> tag : tags.entrySet()) {
      int type =
          switch (tag.getValue()) {
            case String _, byte[] _ -> 2;
            case short[] _ -> 3;
            case double[] _ -> TagValues.RATIONAL;
            default -> 4;
          };
      byte[] bytes = encode(tag.getValue());
      out.putShort(tag.getKey().shortValue()).putShort((short) type);
      if (tag.getValue() instanceof TagValues field) {
        out.putShort(out.position() - 2, (short) field.type());
        pointer(field.count());
        pointer(field.position());
        continue;
      }
      pointer(bytes.length / TagValues.width(type));
      if (bytes.length <= slot) {
        out.put(Arrays.copyOf(bytes, slot));
      } else {
        pointer(values);
        out.put(values, bytes);
        values += bytes.length;
      }
    }
    pointer(0);
    out.position(values);
    return next;
  }

  private byte[] encode(Object value) {
    ByteBuffer bytes = encoded.clear().order(out.order());
    switch (value) {
      case String text -> bytes.put(text.getBytes(UTF_8)).put((byte) 0);
      case byte[] raw -> bytes.put(raw);
      case short[] shorts ->
          IntStream.range(0, shorts.length).forEach(i -> bytes.putShort(shorts[i]));
      case int[] ints -> Arrays.stream(ints).forEach(bytes::putInt);
      case double[] reals ->
          Arrays.stream(reals).forEach(r -> bytes.putInt((int) (r * 1000)).putInt(1000));
      case Number number -> bytes.putInt(number.intValue());
      default -> bytes.putInt(0);
    }
    return Arrays.copyOf(bytes.array(), bytes.position());
  }

  private void pointer(long value) {
    if (big) {
      out.putLong(value);
    } else {
      out.putInt((int) value);
    }
  }
}
