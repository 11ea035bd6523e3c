package org.ziggurat.format.lif;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Voxels;

/** Writes one small image in Leica's form, and files of such images. */
public final class LifWriter {
  private static final String IDS = " xyztl???em";

  final String name;
  final byte[] memory;
  private final StringBuilder description = new StringBuilder();
  private String attachments = "";
  private String children = "";

  /**
   * An image whose steps are 0.5 µm or 2 s.
   *
   * @param tiles each a block at the origin
   * @param order fastest first, of c, x, y, z, t, m for the tile, and one of l and e for c as the
   *     emission or the excitation. C is for blue, green and red.
   */
  LifWriter(String name, List<Block> tiles, String order, int rowPadding) {
    this.name = name;
    Block first = tiles.getFirst();
    int width = first.type().bytes();
    Coords steps = Coords.ZEROS;
    long tileStep = 0;
    long size = width;
    StringBuilder dimensions = new StringBuilder();
    for (char letter : order.toCharArray()) {
      Axis axis =
          "cCle".indexOf(letter) >= 0 || letter == 'm'
              ? Axis.C
              : Axis.valueOf(("" + letter).toUpperCase(Locale.ROOT));
      long count = letter == 'm' ? tiles.size() : first.box().shape().get(axis);
      steps = letter == 'm' ? steps : steps.with(axis, size);
      tileStep = letter == 'm' ? size : tileStep;
      if (IDS.indexOf(letter) > 0) {
        double step = letter == 't' ? 2 : axis == Axis.C ? 1e-8 : 5e-7;
        dimensions.append(
            "<DimensionDescription DimID='%s' NumberOfElements='%s' Origin='%s' Length='%s' Unit='%s' BitInc='0' BytesInc='%s'/>"
                .formatted(
                    IDS.indexOf(letter),
                    count,
                    axis == Axis.C ? 5e-7 : 0,
                    step * (count - 1),
                    letter == 't' ? "s" : "m",
                    size));
      }
      size = size * count + (letter == 'x' ? rowPadding : 0);
    }
    boolean isColour = order.contains("C");
    long channels = order.matches(".*[cC].*") ? first.box().shape().c() : 1;
    description.append("<ImageDescription><Channels>");
    for (int c = 0; c < channels; c++) {
      description.append(
          "<ChannelDescription DataType='%s' ChannelTag='%s' Resolution='%s' Min='0' Max='1' LUTName='%s' BytesInc='%s' BitInc='0'/>"
              .formatted(
                  first.type().isFloat() ? 1 : 0,
                  isColour ? 3 - c : 0,
                  8 * width,
                  List.of("Blue", "Green", "Red").get(c % 3),
                  c * steps.c()));
    }
    description
        .append("</Channels><Dimensions>")
        .append(dimensions)
        .append("</Dimensions></ImageDescription>");
    memory = new byte[(int) size];
    for (int tile = 0; tile < tiles.size(); tile++) {
      for (Coords at : first.box().positions()) {
        Coords index = isColour ? at.with(Axis.C, 2 - at.c()) : at;
        long to =
            tile * tileStep + index.times(steps).toList().stream().mapToLong(each -> each).sum();
        MemorySegment.copy(
            tiles.get(tile).voxels(), first.offsetOf(at), MemorySegment.ofArray(memory), to, width);
      }
    }
  }

  LifWriter(String name, Block image, String order) {
    this(name, List.of(image), order, 0);
  }

  LifWriter attach(String xml) {
    attachments += xml;
    return this;
  }

  /** Gives the tiles' stage positions as x and y in turn, in voxels. */
  LifWriter tilesAt(String flags, int... positions) {
    attach("<Attachment Name='TileScanInfo' " + flags + ">");
    for (int i = 0; i < positions.length; i += 2) {
      attach(
          "<Tile FieldX='0' FieldY='0' PosX='%s' PosY='%s'/>"
              .formatted(positions[i] * 5e-7, positions[i + 1] * 5e-7));
    }
    return attach("</Attachment>");
  }

  LifWriter withChildren(String xml) {
    children = xml;
    return this;
  }

  String data() {
    return "<Data><Image>" + description + attachments + "</Image></Data>";
  }

  /** Its element, whose block may be spread over frames in other files. */
  String element(String frames) {
    return "<Element Name='%s'>%s<Memory Size='%s' MemoryBlockID='%s'>%s</Memory><Children>%s</Children></Element>"
        .formatted(name, data(), memory.length, id(), frames, children);
  }

  private String id() {
    return "MemBlock_" + Math.abs(Arrays.hashCode(memory) % 100_000);
  }

  static String folder(String name, String kind, String children) {
    return "<Element Name='%s'><Data><%s/></Data><Memory Size='0' MemoryBlockID='MemBlock_0'/><Children>%s</Children></Element>"
        .formatted(name, kind, children);
  }

  static String document(int version, String element) {
    return ("<LMSDataContainerHeader Version='"
            + version
            + "'>"
            + element
            + "</LMSDataContainerHeader>")
        .replace('\'', '"');
  }

  static byte[] lif(LifWriter... images) {
    return lif(
        2, Stream.of(images).map(image -> image.element("")).collect(Collectors.joining()), images);
  }

  /** A project of some elements, with the blocks of some images. */
  static byte[] lif(int version, String elements, LifWriter... images) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    header(file, new byte[0], document(version, folder("project", "Experiment", elements)));
    for (LifWriter image : images) {
      header(
          file,
          Arrays.copyOf(
              buffer(9).put((byte) '*').putLong(image.memory.length).array(), version == 1 ? 5 : 9),
          image.id());
      file.writeBytes(image.memory);
    }
    return file.toByteArray();
  }

  static byte[] lof(byte[] memory, String xml) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    header(file, new byte[0], "LMS_Object_File");
    file.writeBytes(
        buffer(19)
            .put((byte) '*')
            .putInt(1)
            .put((byte) '*')
            .putInt(0)
            .put((byte) '*')
            .putLong(memory.length)
            .array());
    file.writeBytes(memory);
    header(file, new byte[0], xml);
    return file.toByteArray();
  }

  static String frame(String file, long offset, long size) {
    return "<Frame File='%s' Offset='%s' Size='%s'/>".formatted(file, offset, size);
  }

  /** Sound files for the fuzzer, by name. Those in a folder make one project. */
  public static Map<String, byte[]> seeds() {
    Block stack = Voxels.random(new Coords(2, 3, 2, 4, 5), VoxelType.UINT16, 1);
    LifWriter scan =
        new LifWriter("scan", List.of(stack, stack), "Cxyzmt", 2)
            .tilesAt("FlipX='1'", 0, 0, 3, 1)
            .attach("<TimeStampList>10 20 30 40 50 60 70 80</TimeStampList>");
    LifWriter sweep = new LifWriter("sweep", stack, "xzlyt");
    // The fuzzer changes numbers only in 8-bit text, so the XLIFs repeat both images.
    String references = "<Reference File='.%5Csweep.xlif'/><Reference File='scan.xlif'/>";
    return Map.of(
        "project.lif", lif(scan, sweep),
        "sweep.lof", lof(sweep.memory, document(2, sweep.element(""))),
        "project/project.xlef", document(2, folder("p", "Experiment", references)).getBytes(UTF_8),
        "project/sweep.xlif", sweep.xlif(),
        "project/sweep.lof", lof(sweep.memory, ""),
        "project/scan.xlif", scan.xlif(),
        "project/scan.lof", lof(scan.memory, ""));
  }

  private byte[] xlif() {
    return document(2, element(frame(name + ".lof", 0, memory.length))).getBytes(UTF_8);
  }

  private static void header(ByteArrayOutputStream file, byte[] length, String text) {
    int bytes = length.length + 5 + 2 * text.length();
    file.writeBytes(
        buffer(8 + bytes)
            .putInt(0x70)
            .putInt(bytes)
            .put(length)
            .put((byte) '*')
            .putInt(text.length())
            .put(text.getBytes(UTF_16LE))
            .array());
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(LITTLE_ENDIAN);
  }
}
