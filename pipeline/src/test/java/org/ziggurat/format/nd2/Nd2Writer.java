package org.ziggurat.format.nd2;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.zip.DeflaterOutputStream;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Voxels;

/** Writes small ND2 files. A tree of metadata is a list of names and values in turn. */
public final class Nd2Writer {
  private final List<Block> frames;
  private final Map<String, List<Object>> trees = new LinkedHashMap<>();
  private final Map<String, byte[]> chunks = new LinkedHashMap<>();
  private final List<Integer> skipped = new ArrayList<>();
  private int compression = 2;
  private int padding;
  private int page = 4096;
  private boolean isXml;
  private boolean hasMap = true;

  /** Each frame is one t and one z of a block, with the channels in their stored order. */
  Nd2Writer(List<Block> frames) {
    this.frames = frames;
    List<Object> planes = new ArrayList<>();
    for (int c = 0; c < frames.getFirst().box().shape().c(); c++) {
      planes.add(
          tree("uiCompCount", 1, "uiColor", 0xFF << 8 * (c % 3), "sDescription", "Dye " + c));
    }
    planes(planes.toArray());
  }

  /** The frames of a block, with z fastest. */
  static List<Block> framesOf(Block image) {
    Coords shape = image.box().shape();
    List<Block> frames = new ArrayList<>();
    for (Coords at : Box.of(new Coords(shape.t(), 1, shape.z(), 1, 1)).positions()) {
      frames.add(Voxels.crop(image, Box.at(at, new Coords(1, shape.c(), 1, shape.y(), shape.x()))));
    }
    return frames;
  }

  static List<Object> tree(Object... namesAndValues) {
    return List.of(namesAndValues);
  }

  static List<Object> time(int count) {
    return tree("eType", 1, "uLoopPars", tree("uiCount", count, "dPeriod", 2000.0));
  }

  static List<Object> stack(int count) {
    return tree("eType", 4, "uLoopPars", tree("uiCount", count, "dZStep", 1.5));
  }

  /** Points at x of 100, 200 and so on, of which those with a 1 were visited. */
  static List<Object> points(int... valid) {
    List<Object> points = new ArrayList<>();
    byte[] mask = new byte[valid.length];
    for (int i = 0; i < valid.length; i++) {
      points.addAll(tree("", tree("dPosX", 100.0 * (i + 1), "dPosY", -5.0, "dPosName", "P" + i)));
      mask[i] = (byte) valid[i];
    }
    return tree(
        "eType",
        2,
        "uLoopPars",
        tree("uiCount", valid.length, "Points", points),
        "pItemValid",
        mask);
  }

  /** Loops within each other, outermost first. */
  static List<Object> nest(List<List<Object>> loops) {
    List<Object> outer = new ArrayList<>(loops.getFirst());
    outer.addAll(tree("uiNextLevelCount", Math.min(1, loops.size() - 1)));
    if (loops.size() > 1) {
      outer.addAll(tree("ppNextLevelEx", tree("", nest(loops.subList(1, loops.size())))));
    }
    return outer;
  }

  Nd2Writer loops(List<List<Object>> loops) {
    return with("ImageMetadata!", tree("SLxExperiment", nest(loops)));
  }

  Nd2Writer planes(Object... planes) {
    List<Object> named = new ArrayList<>();
    for (int i = 0; i < planes.length; i++) {
      named.addAll(tree("a" + i, planes[i]));
    }
    List<Object> setting =
        tree("a0", tree("dExposureTime", 50.0, "pCameraSetting", tree("CameraUserName", "SN 42")));
    return with(
        "ImageMetadataSeq|0!",
        tree(
            "SLxPictureMetadata",
            tree(
                "dCalibration",
                0.25,
                "dAspect",
                1.0,
                "bCalibrated",
                true,
                "wsObjectiveName",
                "Plan Apo 60x",
                "dObjectiveNA",
                1.4,
                "sPicturePlanes",
                tree("uiCount", planes.length, "sPlaneNew", named, "sSampleSetting", setting))));
  }

  Nd2Writer described(String dimensions) {
    return with(
        "ImageTextInfo!",
        tree(
            "SLxImageTextInfo",
            tree(
                "TextInfoItem_5",
                "Metadata:\r\nDimensions: " + dimensions + "\r\nCamera Name: Test\r\n",
                "TextInfoItem_6",
                "")));
  }

  Nd2Writer with(String chunk, List<Object> tree) {
    trees.put(chunk, tree);
    return this;
  }

  Nd2Writer with(String chunk, byte[] data) {
    chunks.put(chunk, data);
    return this;
  }

  Nd2Writer column(String name, double... values) {
    ByteBuffer bytes = buffer(8 * values.length);
    bytes.asDoubleBuffer().put(values);
    return with("CustomData|" + name + "!", bytes.array());
  }

  Nd2Writer compression(int code) {
    compression = code;
    return this;
  }

  Nd2Writer padRows(int bytes) {
    padding = bytes;
    return this;
  }

  /** Leaves out the padding that aligns chunks. */
  Nd2Writer packed() {
    page = 1;
    return this;
  }

  Nd2Writer asVersion2() {
    isXml = true;
    return this;
  }

  Nd2Writer withoutMap() {
    hasMap = false;
    return this;
  }

  Nd2Writer withoutFrame(int frame) {
    skipped.add(frame);
    return this;
  }

  byte[] toBytes() {
    Block first = frames.getFirst();
    int width = (int) first.box().shape().x();
    int channels = (int) first.box().shape().c();
    int bits = 8 * first.type().bytes();
    int rowBytes = width * channels * bits / 8 + padding;
    Map<String, List<Object>> all = new LinkedHashMap<>();
    all.put(
        "ImageAttributes!",
        tree(
            "SLxImageAttributes",
            tree(
                "uiWidth",
                width,
                "uiWidthBytes",
                rowBytes,
                "uiHeight",
                (int) first.box().shape().y(),
                "uiComp",
                channels,
                "uiBpcInMemory",
                bits,
                "uiBpcSignificant",
                bits,
                "uiSequenceCount",
                hasMap ? frames.size() : 0,
                "uiTileWidth",
                width,
                "uiTileHeight",
                (int) first.box().shape().y(),
                "eCompression",
                compression,
                "dCompressionParam",
                0.0,
                "ePixelType",
                first.type().isFloat() ? 2 : 1,
                "uiVirtualComponents",
                channels)));
    all.putAll(trees);
    Map<String, byte[]> data = new LinkedHashMap<>();
    all.forEach(
        (name, tree) ->
            data.put(
                isXml ? name : name.replaceFirst("[|!]", "LV$0"),
                isXml ? variant(tree) : binary(tree)));
    for (int number = 0; number < frames.size(); number++) {
      if (!skipped.contains(number)) {
        byte[] rows = rows(frames.get(number), rowBytes);
        data.put(
            "ImageDataSeq|" + number + "!",
            join(new byte[8], compression == 0 ? deflate(rows) : rows));
      }
    }
    data.putAll(chunks);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    ByteArrayOutputStream map = new ByteArrayOutputStream();
    chunk(
        file,
        "ND2 FILE SIGNATURE CHUNK NAME01!",
        Arrays.copyOf((isXml ? "Ver2.1" : "Ver3.0").getBytes(UTF_8), 64));
    data.forEach(
        (name, bytes) ->
            map.writeBytes(
                join(
                    name.getBytes(UTF_8),
                    buffer(16).putLong(chunk(file, name, bytes)).putLong(bytes.length).array())));
    if (hasMap) {
      long at = file.size() + Math.floorMod(-file.size(), page);
      map.writeBytes(
          join("ND2 CHUNK MAP SIGNATURE 0000001!".getBytes(UTF_8), buffer(8).putLong(at).array()));
      chunk(file, "ND2 FILEMAP SIGNATURE NAME 0001!", map.toByteArray());
    }
    return file.toByteArray();
  }

  private long chunk(ByteArrayOutputStream file, String name, byte[] data) {
    file.writeBytes(new byte[Math.floorMod(-file.size(), page)]);
    long at = file.size();
    int nameBytes = name.startsWith("ImageDataSeq") && page > 1 ? 4072 : name.length();
    file.writeBytes(buffer(16).putInt(0x0ABECEDA).putInt(nameBytes).putLong(data.length).array());
    file.writeBytes(join(Arrays.copyOf(name.getBytes(UTF_8), nameBytes), data));
    return at;
  }

  private static byte[] rows(Block frame, int rowBytes) {
    Coords shape = frame.box().shape();
    int width = frame.type().bytes();
    byte[] rows = new byte[(int) shape.y() * rowBytes];
    for (Coords at : frame.box().positions()) {
      long to = at.y() * rowBytes + (at.x() * shape.c() + at.c()) * width;
      MemorySegment.copy(
          frame.voxels(), frame.offsetOf(at), MemorySegment.ofArray(rows), to, width);
    }
    return rows;
  }

  static byte[] binary(List<?> tree) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int i = 0; i < tree.size(); i += 2) {
      byte[] name = (tree.get(i) + "\0").getBytes(UTF_16LE);
      byte[] value =
          switch (tree.get(i + 1)) {
            case Boolean flag -> new byte[] {1, (byte) (flag ? 1 : 0)};
            case Integer number -> buffer(5).put((byte) 3).putInt(number).array();
            case Double number -> buffer(9).put((byte) 6).putDouble(number).array();
            case String text -> join(new byte[] {8}, (text + "\0").getBytes(UTF_16LE));
            case byte[] bytes -> join(buffer(9).put((byte) 9).putLong(bytes.length).array(), bytes);
            default -> {
              List<?> level = (List<?>) tree.get(i + 1);
              byte[] items = binary(level);
              byte[] head =
                  buffer(13)
                      .put((byte) 11)
                      .putInt(level.size() / 2)
                      .putLong(14L + name.length + items.length)
                      .array();
              yield join(head, items, new byte[4 * level.size()]);
            }
          };
      out.writeBytes(
          join(
              new byte[] {value[0], (byte) (name.length / 2)},
              name,
              Arrays.copyOfRange(value, 1, value.length)));
    }
    return out.toByteArray();
  }

  /** A tree as XML, whose root is nameless. */
  static byte[] variant(List<?> tree) {
    return ("<?xml version=\"1.0\"?><variant>" + xml(tree("", tree.get(1))) + "</variant>")
        .getBytes(UTF_8);
  }

  private static String xml(List<?> tree) {
    StringBuilder xml = new StringBuilder();
    for (int i = 0; i < tree.size(); i += 2) {
      Object name = tree.get(i).equals("") ? "no_name" : tree.get(i);
      String form = "<%s runtype=\"%s\" value=\"%s\"/>";
      xml.append(
          switch (tree.get(i + 1)) {
            case List<?> level ->
                "<%s>%s</%1$s>"
                    .formatted(name, xml(name.equals("uLoopPars") ? tree("", level) : level));
            case byte[] bytes ->
                form.formatted(name, "CLxByteArray", Base64.getEncoder().encodeToString(bytes));
            case Boolean flag -> form.formatted(name, "bool", flag);
            case Object other ->
                form.formatted(name, other instanceof String ? "CLxStringW" : "double", other);
          });
    }
    return xml.toString();
  }

  /** A 10 x 6 picture of 16 bits, whose pixel at x, y is 6000 x + y. */
  static final byte[] CODESTREAM =
      Base64.getMimeDecoder()
          .decode(
              """
              /0//UQApAAAAAAAKAAAABgAAAAAAAAAAAAAACgAAAAYAAAAAAAAAAAABDwEB/1IADAAAAAEAAAQEAAH/XAAE
              QID/ZAAlAAFDcmVhdGVkIGJ5IE9wZW5KUEVHIHZlcnNpb24gMi41LjT/kAAKAAAAAACBAAH/k9/4k3gSK2aF
              yWBWN4M+gs/yKqETb/yFvBiL1wZs0X+TTyXTpPzwRlXaD4wb+oGBkKfp0sS327OtdzjH3kmsVrgc+FsrWQN/
              PGheiLH2zr1pK4SuXEje8I6fYfybtnA0LUc1K2cMnOogiSrpW2BQAAAAAA//2Q==
              """);

  /** The same, with 1000 y + x. */
  static final byte[] OTHER_CODESTREAM =
      Base64.getMimeDecoder()
          .decode(
              """
              /0//UQApAAAAAAAKAAAABgAAAAAAAAAAAAAACgAAAAYAAAAAAAAAAAABDwEB/1IADAAAAAEAAAQEAAH/XAAE
              QID/ZAAlAAFDcmVhdGVkIGJ5IE9wZW5KUEVHIHZlcnNpb24gMi41LjT/kAAKAAAAAABzAAH/k9/4kwgSK2a2
              q/XfJG/Phsii03DbJ9ogNu6NtD2qGSZUdiGn6IM1m0Obx4GboRb+71qUno469xoqAADrQ6rSXJznObx8g4Wi
              oAZ1FFiicuqNtBfnTltq2l1bDk93se3zfN83jiK//9k=
              """);

  /** An old file of two channels, which take {@link #CODESTREAM} and the other in turn. */
  static byte[] legacy(int frames, List<Object> experiment) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    ByteArrayOutputStream map = new ByteArrayOutputStream();
    BiConsumer<String, byte[]> add =
        (names, data) -> {
          map.writeBytes(join(names.getBytes(ISO_8859_1), buffer(8).putLong(file.size()).array()));
          file.writeBytes(box(names.substring(0, 4), data));
        };
    add.accept("jP  LUNK", new byte[] {13, 10, (byte) 0x87, 10});
    add.accept(
        "jp2hLUNK",
        box(
            "ihdr",
            ByteBuffer.allocate(14)
                .putInt(6)
                .putInt(10)
                .putShort((short) 1)
                .put((byte) 15)
                .array()));
    for (int plane = 0; plane < 2 * frames; plane++) {
      add.accept("jp2cLUNK", (plane + plane / 2) % 2 == 0 ? CODESTREAM : OTHER_CODESTREAM);
    }
    for (int frame = 0; frame < frames; frame++) {
      List<Object> planes =
          tree("a0", tree("sOpticalConfigName", "GFP"), "a1", tree("sOpticalConfigName", "DIC"));
      add.accept("xml VCAL", variant(tree("", tree("dCalibration", 0.5))));
      add.accept(
          "xml VIMD",
          variant(
              tree(
                  "",
                  tree(
                      "dTimeMSec",
                      2000.0 * frame,
                      "sPicturePlanes",
                      tree("uiCount", 2, "sPlane", planes)))));
    }
    add.accept("xml AIMD", variant(tree("", experiment)));
    byte[] entries =
        join(ByteBuffer.allocate(4).putInt(map.size() / 16).array(), map.toByteArray());
    byte[] tail =
        join(
            "LABORATORY IMAGING ND BOX MAP 00".getBytes(UTF_8),
            buffer(8).putLong(entries.length + 40).array());
    return join(file.toByteArray(), box("uuid", join(entries, tail)));
  }

  /** Sound files for the fuzzer, by name. */
  public static Map<String, byte[]> seeds() {
    List<Block> frames = framesOf(Voxels.random(new Coords(4, 3, 2, 4, 5), VoxelType.UINT16, 1));
    Supplier<Nd2Writer> writer =
        () ->
            new Nd2Writer(frames)
                .packed()
                .loops(List.of(time(2), points(1, 0, 1), stack(2)))
                .described("T(2) x XY(2) x Z(2)")
                .column("X", 1, 2);
    return Map.of(
        "raw.nd2", writer.get().padRows(2).toBytes(),
        "zlib.nd2",
            writer.get().compression(0).asVersion2().planes(tree("uiCompCount", 3)).toBytes(),
        "legacy.nd2", legacy(2, time(2)));
  }

  private static byte[] box(String type, byte[] data) {
    return join(
        ByteBuffer.allocate(4).putInt(data.length + 8).array(), type.getBytes(ISO_8859_1), data);
  }

  static byte[] deflate(byte[] bytes) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (DeflaterOutputStream zlib = new DeflaterOutputStream(out)) {
      zlib.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  static byte[] join(byte[]... parts) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(LITTLE_ENDIAN);
  }
}
