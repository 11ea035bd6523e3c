package org.ziggurat.format.vsi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;

/** Writes VSI and ETS files. */
public final class VsiWriter {
  static final String PATIENT = "Doe^Jane";

  private VsiWriter() {}

  /**
   * A record. Its value is a text, an integer, an array of ints, doubles or bytes, or a list of
   * records.
   */
  record Node(int tag, int index, Object value) {}

  static Node node(int tag, Object value) {
    return new Node(tag, -1, value);
  }

  static Node set(int tag, Node... members) {
    return node(tag, List.of(members));
  }

  static Node set(int tag, int index, Node... members) {
    return new Node(tag, index, List.of(members));
  }

  static Node quantity(int tag, String unit, double value) {
    return set(tag, node(0x10000000, unit), node(0x10000002, new double[] {value}));
  }

  /** A stack of 0.5 by 0.25 µm pixels, whose tile at row 0 and column 0 starts at an origin. */
  static Node stack(int id, String name, int purpose, Coords plane, Coords origin, Node... more) {
    List<Node> members = new ArrayList<>();
    members.add(
        set(
            2005,
            node(2030, name),
            node(2074, purpose),
            node(2020, "10^-6m^1"),
            node(2019, new double[] {0.25, 0.5}),
            node(2018, new double[] {-100, 200})));
    members.add(
        set(
            2002,
            0,
            set(
                2018,
                node(2053, new int[] {0, 0, (int) plane.x(), (int) plane.y()}),
                node(2410, new int[] {(int) origin.x(), (int) origin.y()}))));
    members.addAll(0, List.of(more));
    return new Node(2001, id, members);
  }

  /** A dimension whose meaning is 1 for z, 2 for t or 4 for c. */
  static Node dimension(int index, int meaning, Node... inFirstEntry) {
    return set(
        2007,
        index,
        new Node(
            2008,
            0,
            Stream.concat(Stream.of(node(2023, meaning)), Stream.of(inFirstEntry)).toList()));
  }

  /** A VSI file whose TIFF pages are 8-bit planes. */
  static byte[] vsi(List<Node> stacks, Block... pages) {
    ByteBuffer out = buffer().put("II*\0".getBytes(US_ASCII)).putInt(0);
    List<Node> document = new ArrayList<>(stacks);
    document.add(set(2004, node(2061, PATIENT)));
    writeSet(out, List.of(new Node(2000, 0, document)));
    int link = 4;
    for (Block page : pages) {
      int start = out.position();
      out.put(page.voxels().toArray(JAVA_BYTE)).putInt(link, out.position()).putShort((short) 4);
      Coords shape = page.box().shape();
      new TreeMap<>(Map.of(256, shape.x(), 257, shape.y(), 258, 8L, 273, (long) start))
          .forEach(
              (tag, value) ->
                  out.putShort(tag.shortValue())
                      .putShort((short) 4)
                      .putInt(1)
                      .putInt(value.intValue()));
      link = out.position();
      out.putInt(0);
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  private static ByteBuffer buffer() {
    return ByteBuffer.allocate(1 << 17).order(LITTLE_ENDIAN);
  }

  private static void writeSet(ByteBuffer out, List<?> members) {
    int start = out.position();
    int link = start + 8;
    out.put(VsiRecord.SET_SIGNATURE.getBytes(US_ASCII))
        .putInt(1)
        .putLong(0)
        .putLong(members.size());
    for (Object member : members) {
      Node node = (Node) member;
      int header = out.position();
      out.putInt(link, header - start).putInt(0).putInt(node.tag).putLong(0);
      link = header + 8;
      if (node.index >= 0) {
        out.putInt(node.index);
      }
      int body = out.position();
      int type = writeValue(out, node.value);
      out.putInt(header, type | (node.index >= 0 ? 0x08000000 : 0));
      out.putInt(
          header + 12, node.value instanceof Integer inline ? inline : out.position() - body);
    }
  }

  private static int writeValue(ByteBuffer out, Object value) {
    switch (value) {
      case List<?> members -> {
        writeSet(out, members);
        return 0x90000001;
      }
      case String text -> {
        out.put((text + "\0").getBytes(UTF_16LE));
        return 0x2000;
      }
      case int[] numbers -> {
        Arrays.stream(numbers).forEach(out::putInt);
        return 0x2003;
      }
      case double[] numbers -> {
        Arrays.stream(numbers).forEach(out::putDouble);
        return 0x104;
      }
      case byte[] bytes -> {
        out.put(bytes);
        return 0x10E;
      }
      default -> {
        return 0x40000005;
      }
    }
  }

  /**
   * An ETS file with a background of 0xEE, and without the sizes that its VSI has too.
   *
   * @param tiles by column, row, further indices and level
   */
  static byte[] ets(Coords tile, VoxelType type, int codec, Map<List<Integer>, byte[]> tiles) {
    ByteBuffer out = buffer().put(EtsFile.SIGNATURE.getBytes(US_ASCII));
    int coordinates = tiles.keySet().iterator().next().size();
    out.putInt(64)
        .putInt(3)
        .putInt(coordinates)
        .putLong(64)
        .putLong(228)
        .putLong(292)
        .putInt(tiles.size());
    out.position(64)
        .put("ETS\0".getBytes(US_ASCII))
        .putInt(0x30003)
        .putInt(2 * type.bytes())
        .putInt((int) tile.c());
    out.putInt(tile.c() == 3 ? 4 : 1)
        .putInt(codec)
        .putInt(90)
        .putInt((int) tile.x())
        .putInt((int) tile.y())
        .putInt(1);
    out.putInt(64 + 108, 0xEEEEEE).putInt(64 + 152, 1).position(292);
    int[] next = {292 + tiles.size() * (20 + 4 * coordinates)};
    tiles.forEach(
        (place, bytes) -> {
          out.putInt(coordinates);
          place.forEach(out::putInt);
          out.putLong(next[0]).putLong(bytes.length).put(next[0], bytes);
          next[0] += bytes.length;
        });
    return Arrays.copyOf(out.array(), next[0]);
  }

  /** Writes {@code slide.vsi}, and the ETS files of the stacks with some numbers. */
  static Path save(Path folder, byte[] vsi, Map<Integer, byte[]> stacks) throws IOException {
    for (Map.Entry<Integer, byte[]> stack : stacks.entrySet()) {
      Path own = Files.createDirectories(folder.resolve("_slide_/stack" + stack.getKey()));
      Files.write(own.resolve("frame_t.ets"), stack.getValue());
    }
    return Files.write(folder.resolve("slide.vsi"), vsi);
  }

  /** Writes a small slide with two planes and two levels, for the fuzzer. */
  public static void writeSeed(Path folder) throws IOException {
    Map<List<Integer>, byte[]> tiles = new LinkedHashMap<>();
    for (int i = 0; i < 6; i++) {
      tiles.put(List.of(i < 4 ? i / 2 : 0, 0, i % 2, i / 4), new byte[16]);
    }
    Node stack =
        stack(
            1,
            "20x",
            0,
            Coords.zyx(1, 4, 7),
            Coords.ZEROS,
            node(2003, new int[] {2}),
            dimension(0, 1, quantity(2013, "10^-6m^1", 2)));
    save(
        folder,
        vsi(List.of(stack)),
        Map.of(1, ets(Coords.zyx(1, 4, 4), VoxelType.UINT8, 0, tiles)));
  }
}
