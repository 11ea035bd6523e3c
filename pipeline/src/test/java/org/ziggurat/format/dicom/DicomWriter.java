package org.ziggurat.format.dicom;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import org.ziggurat.codec.jpeg.CodedTile;
import org.ziggurat.image.Coords;

/** Writes small DICOM files. Tags are spelled as numbers, so that they check the reader's own. */
public final class DicomWriter {
  static final String IMPLICIT = "1.2.840.10008.1.2";
  static final String EXPLICIT = IMPLICIT + ".1";
  static final String BIG_ENDIAN = IMPLICIT + ".2";
  static final String DEFLATED = IMPLICIT + ".1.99";
  static final String UNCOMPRESSED_FRAMES = IMPLICIT + ".1.98";
  static final int PIXELS = 0x7FE00010;

  private record Value(String vr, List<?> parts) {}

  private final Map<Integer, Value> values = new TreeMap<>();
  private String syntax = EXPLICIT;
  private boolean statesLengths;

  /** A frame of unsigned samples, with no pixels yet. */
  static DicomWriter image(int rows, int columns, int samples, int bits) {
    return new DicomWriter()
        .set(0x00080016, "UI", "1.2.840.10008.5.1.4.1.1.7")
        .set(0x0020000D, "UI", "1.2.3")
        .set(0x0020000E, "UI", "1.2.3.4")
        .set(0x00280002, "US", samples)
        .set(0x00280004, "CS", samples == 1 ? "MONOCHROME2" : "RGB")
        .set(0x00280010, "US", rows)
        .set(0x00280011, "US", columns)
        .set(0x00280100, "US", bits)
        .set(0x00280101, "US", bits)
        .set(0x00280103, "US", 0);
  }

  /** An axial CT slice of 2 by 3 pixels, which all hold its instance number. */
  public static DicomWriter slice(int number, double z) {
    return image(2, 3, 1, 16)
        .set(0x00080060, "CS", "CT")
        .set(0x00200011, "IS", 2)
        .set(0x00200013, "IS", number)
        .set(0x00200032, "DS", 10, 20, z)
        .set(0x00200037, "DS", 1, 0, 0, 0, 1, 0)
        .set(0x00280030, "DS", 0.5, 0.25)
        .words(number, number, number, number, number, number);
  }

  /** A level of a grey slide, with tiles of 2 by 2 pixels and no pixels yet. */
  static DicomWriter level(int rows, int columns, double spacing) {
    return image(2, 2, 1, 8)
        .set(0x00080008, "CS", "ORIGINAL", "PRIMARY", "VOLUME", "NONE")
        .set(0x00080060, "CS", "SM")
        .set(0x00080018, "UI", "1.2.3.4." + columns)
        .set(0x00209311, "CS", "TILED_FULL")
        .set(0x00480006, "UL", columns)
        .set(0x00480007, "UL", rows)
        .group(0x52009229, group(0x00289110, 0x00280030, "DS", spacing, spacing));
  }

  /** An item that holds one functional group of one attribute. */
  static DicomWriter group(int sequence, int tag, String vr, Object... parts) {
    return new DicomWriter().group(sequence, new DicomWriter().set(tag, vr, parts));
  }

  /** A sparse tile's own attributes. */
  static DicomWriter tileAt(int column, int row, double z) {
    return new DicomWriter()
        .group(
            0x0048021A,
            new DicomWriter()
                .set(0x0048021E, "SL", column)
                .set(0x0048021F, "SL", row)
                .set(0x0040074A, "DS", z));
  }

  DicomWriter set(int tag, String vr, Object... parts) {
    values.put(tag, new Value(vr, List.of(parts)));
    return this;
  }

  DicomWriter group(int tag, DicomWriter... items) {
    return set(tag, "SQ", (Object[]) items);
  }

  DicomWriter without(int tag) {
    values.remove(tag);
    return this;
  }

  DicomWriter syntax(String uid) {
    syntax = uid;
    return this;
  }

  /** Sequences and items then state their lengths, and have no delimiters. */
  DicomWriter withLengths() {
    statesLengths = true;
    return this;
  }

  DicomWriter frames(int count) {
    return set(0x00280008, "IS", count);
  }

  DicomWriter words(int... samples) {
    return set(PIXELS, "OW", IntStream.of(samples).boxed().toArray());
  }

  DicomWriter bytes(int... samples) {
    return set(PIXELS, "OB", toBytes(samples));
  }

  /** Tiles of 2 by 2 bytes, each of one value. */
  DicomWriter tiles(int... tiles) {
    return frames(tiles.length)
        .bytes(IntStream.of(tiles).flatMap(v -> IntStream.of(v, v, v, v)).toArray());
  }

  static byte[] toBytes(int... numbers) {
    byte[] bytes = new byte[numbers.length];
    IntStream.range(0, numbers.length).forEach(i -> bytes[i] = (byte) numbers[i]);
    return bytes;
  }

  /** Compressed frames, each cut into fragments of at most some even size. */
  DicomWriter fragments(String uid, boolean hasTable, int most, byte[]... frames) {
    List<byte[]> items = new ArrayList<>();
    ByteBuffer table =
        ByteBuffer.allocate(hasTable ? 4 * frames.length : 0).order(ByteOrder.LITTLE_ENDIAN);
    items.add(table.array());
    int offset = 0;
    for (byte[] frame : frames) {
      if (hasTable) {
        table.putInt(offset);
      }
      for (int at = 0; at < frame.length; at += most) {
        items.add(Arrays.copyOfRange(frame, at, Math.min(at + most, (frame.length + 1) / 2 * 2)));
        offset += 8 + items.getLast().length;
      }
    }
    return syntax(uid).frames(frames.length).set(PIXELS, "fragments", items.toArray());
  }

  public Path write(Path file) throws IOException {
    Files.createDirectories(file.resolveSibling(""));
    return Files.write(file, toFile());
  }

  byte[] toFile() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(new byte[128]);
    out.writeBytes("DICM".getBytes(UTF_8));
    out.writeBytes(new DicomWriter().set(0x00020010, "UI", syntax).elements(new DicomWriter()));
    out.writeBytes(syntax.equals(DEFLATED) ? deflate(elements(this)) : elements(this));
    return out.toByteArray();
  }

  static byte[] deflate(byte[] plain) {
    try (Deflater deflater = new Deflater(1, true)) {
      deflater.setInput(plain);
      deflater.finish();
      byte[] packed = new byte[plain.length + 64];
      return Arrays.copyOf(packed, deflater.deflate(packed));
    }
  }

  /** The elements alone, in the syntax of the file that they are part of. */
  byte[] elements(DicomWriter file) {
    ByteBuffer out = file.buffer();
    values.forEach(
        (tag, value) -> {
          boolean hasFragments = value.vr.equals("fragments");
          boolean isOpen = hasFragments || (value.vr.equals("SQ") && !file.statesLengths);
          byte[] content = content(value, file);
          file.head(out, tag, hasFragments ? "OB" : value.vr, isOpen ? -1 : content.length)
              .put(content);
          if (isOpen) {
            file.head(out, 0xFFFEE0DD, "", 0);
          }
        });
    return Arrays.copyOf(out.array(), out.position());
  }

  private static byte[] content(Value value, DicomWriter file) {
    ByteBuffer out = file.buffer();
    for (Object part : value.parts) {
      switch (value.vr) {
        case "US", "OW" -> out.putShort(((Number) part).shortValue());
        case "UL", "SL" -> out.putInt((Integer) part);
        case "FL", "OF" -> out.putFloat(((Number) part).floatValue());
        case "FD" -> out.putDouble(((Number) part).doubleValue());
        case "OV" -> out.putLong((Integer) part);
        case "OB" -> out.put((byte[]) part);
        case "fragments" ->
            file.head(out, 0xFFFEE000, "", ((byte[]) part).length).put((byte[]) part);
        case "SQ" -> {
          byte[] item = ((DicomWriter) part).elements(file);
          file.head(out, 0xFFFEE000, "", file.statesLengths ? item.length : -1).put(item);
          if (!file.statesLengths) {
            file.head(out, 0xFFFEE00D, "", 0);
          }
        }
        default -> out.put(((out.position() == 0 ? "" : "\\") + part).getBytes(UTF_8));
      }
    }
    if (out.position() % 2 == 1) {
      out.put((byte) (value.vr.equals("UI") || value.vr.equals("OB") ? 0 : ' '));
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  private ByteBuffer buffer() {
    return ByteBuffer.allocate(8192)
        .order(syntax.equals(BIG_ENDIAN) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }

  private ByteBuffer head(ByteBuffer out, int tag, String vr, int length) {
    out.putShort((short) (tag >> 16)).putShort((short) tag);
    if (vr.isEmpty() || syntax.equals(IMPLICIT)) {
      return out.putInt(length);
    }
    out.put(vr.getBytes(UTF_8));
    return vr.startsWith("O") || vr.equals("SQ")
        ? out.putShort((short) 0).putInt(length)
        : out.putShort((short) length);
  }

  /** A file of one of the streams that other libraries made. */
  static DicomWriter of(CodedTile tile, int frames, boolean hasTable, int most) {
    String ending =
        switch (tile.name().split(" ", -1)[0]) {
          case "lossless" -> ".4.57";
          case "ls" -> ".4.81";
          case "extended" -> ".4.51";
          case "j2k" -> ".4.90";
          default -> ".4.201";
        };
    Coords shape = tile.shape();
    return image((int) shape.y(), (int) shape.x(), (int) shape.c(), 8 * tile.type().bytes())
        .fragments(
            IMPLICIT + ending,
            hasTable,
            most,
            Collections.nCopies(frames, tile.bytes()).toArray(byte[][]::new));
  }

  /** A frame of run-length coded segments. */
  static byte[] rle(byte[]... segments) {
    ByteBuffer out =
        ByteBuffer.allocate(256)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(segments.length)
            .position(64);
    for (int i = 0; i < segments.length; i++) {
      out.putInt(4 + 4 * i, out.position()).put(segments[i]);
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  /** Files for the fuzzer. */
  public static Map<String, byte[]> seeds() {
    Map<String, byte[]> seeds = new HashMap<>();
    for (int i = 0; i < 4; i++) {
      seeds.put(
          i == 0 ? "stack/stack.dcm" : "stack/" + i,
          slice(i, i % 2)
              .syntax(List.of(IMPLICIT, EXPLICIT, BIG_ENDIAN, DEFLATED).get(i))
              .set(0x00080032, "TM", "12000" + i)
              .set(0x00281053, "DS", i + 1)
              .toFile());
    }
    seeds.put("pyramid/1", level(2, 2, 0.002).tiles(9).toFile());
    seeds.put(
        "pyramid/pyramid.dcm",
        level(4, 4, 0.001)
            .set(0x00209311, "CS", "TILED_SPARSE")
            .group(0x52009230, tileAt(1, 1, 0), tileAt(3, 3, 0), tileAt(3, 3, 1))
            .tiles(1, 2, 3)
            .toFile());
    seeds.put(
        "palette.dcm",
        image(2, 2, 1, 8)
            .set(0x00280004, "CS", "PALETTE COLOR")
            .set(0x00281101, "US", 4, 0, 16)
            .set(0x00281201, "OW", 0, 1, 2, 3)
            .set(0x00281222, "OW", 0, 1, 0, 1, 3, 999)
            .set(0x00281223, "OW", 0, 2, 5, 6, 2, 1, 0, 0)
            .fragments(IMPLICIT + ".5", true, 100, rle(toBytes(-3, 2)))
            .toFile());
    for (String name :
        List.of("lossless 16x1 predictor 4", "ls 8x3 near 0", "extended 12x1 quality 30")) {
      seeds.put(name + ".dcm", of(CodedTile.named(name), 2, name.startsWith("ls"), 200).toFile());
    }
    return seeds;
  }
}
