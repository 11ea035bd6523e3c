package org.ziggurat.format.fluoview;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.imageio.ImageIO;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Volumes;
import org.ziggurat.testing.Voxels;

/** Writes the files of an acquisition, and packs them into an OIB. */
public final class FluoViewWriter {
  private static final int SECTOR = 512;

  private FluoViewWriter() {}

  /** With {@code |} between the lines. */
  static byte[] settings(String lines) {
    return ("\uFEFF" + lines.replace("|", "\r\n") + "\r\n").getBytes(StandardCharsets.UTF_16LE);
  }

  static byte[] main(String order, long frames) {
    return settings(
        ("[Axis Parameter Common]|AxisOrder=\"%s\"|[ProfileSaveInfo]|FrameCount=%d|[File"
                + " Info]|UserName=\"Doe\"|[Axis 3 Parameters"
                + " Common]|AxisCode=\"Z\"|Interval=840|PixUnit=\"nm\"|[Axis 4 Parameters"
                + " Common]|AxisCode=\"T\"|[Axis 6 Parameters"
                + " Common]|AxisCode=\"L\"|StartPosition=420|Interval=5|Resolution=10|[Channel 1"
                + " Parameters]|CH Name=\"CH1\"|DyeName=\"EGFP\"|ExcitationWavelength=488|BF"
                + " Name=\"BA505-525\"|[Channel 2 Parameters]|CH Name=\"TD1\"|DyeName=\"None\"")
            .formatted(order, frames));
  }

  /** The planes of a uint16 image, named by a format that is given c, z and t. */
  static Map<String, byte[]> members(Block image, String names) throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    Coords shape = image.box().shape();
    for (Coords at : Box.of(new Coords(shape.t(), shape.c(), shape.z(), 1, 1)).positions()) {
      BufferedImage plane =
          new BufferedImage((int) shape.x(), (int) shape.y(), BufferedImage.TYPE_USHORT_GRAY);
      for (Coords pixel : Box.of(Coords.zyx(1, shape.y(), shape.x())).positions()) {
        plane
            .getRaster()
            .setSample((int) pixel.x(), (int) pixel.y(), 0, (int) image.valueAt(at.plus(pixel)));
      }
      ByteArrayOutputStream tiff = new ByteArrayOutputStream();
      ImageIO.write(plane, "tiff", tiff);
      String stem = String.format(Locale.ROOT, names, at.c() + 1, at.z() + 1, at.t() + 1);
      files.put(stem + ".tif", tiff.toByteArray());
      files.put(
          stem + ".pty",
          settings(
              "[Image"
                  + " Parameters]|WidthConvertValue=0,207.0|WidthUnit=\"um\"|HeightConvertValue=500|HeightUnit=\"nm\"|[Acquisition"
                  + " Parameters Common]|ObjectiveLens NAValue=0.75|Magnification=9999|[Axis 4"
                  + " Parameters]|AbsPositionUnitName=\"ms\"|AbsPositionValue="
                  + 1500 * at.t()
                  + "|[LUT Parameter]|LUTFileName=\"LUT"
                  + (at.c() + 1)
                  + "\""));
    }
    files.put(
        "s_LUT1.lut",
        settings(
            "[Red]|Contrast=100|[Green]|Contrast=0|[Blue]|Contrast=100|[ColorLUTData]|[Red]|Contrast=0"));
    return files;
  }

  static byte[] oib(byte[] main, Map<String, byte[]> members) {
    Map<String, byte[]> streams = new LinkedHashMap<>(Map.of("Stream0", main));
    StringBuilder list = new StringBuilder("[OibSaveInfo]|MainFileName=Stream0|Compression=None");
    members.forEach(
        (name, bytes) -> {
          list.append("|Stream").append(streams.size()).append("=Storage00001/").append(name);
          streams.put("Stream" + streams.size(), bytes);
        });
    streams.put("OibInfo.txt", settings(list.toString()));
    return compoundFile(streams);
  }

  /** Sectors and the table that chains them. Each chain runs backwards, so no run is unbroken. */
  private record Sectors(int size, ByteArrayOutputStream bytes, List<Integer> next) {
    Sectors(int size) {
      this(size, new ByteArrayOutputStream(), new ArrayList<>());
    }

    int add(byte[] stream) {
      int following = -2;
      for (int i = Math.ceilDiv(stream.length, size) - 1; i >= 0; i--) {
        bytes.writeBytes(Arrays.copyOfRange(stream, i * size, (i + 1) * size));
        next.add(following);
        following = next.size() - 1;
      }
      return following;
    }

    byte[] table() {
      ByteBuffer table = littleEndian(Math.ceilDiv(4 * next.size(), SECTOR) * SECTOR);
      next.forEach(table::putInt);
      return table.array();
    }
  }

  private static ByteBuffer littleEndian(int length) {
    return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
  }

  static byte[] compoundFile(Map<String, byte[]> streams) {
    Sectors large = new Sectors(SECTOR);
    Sectors small = new Sectors(64);
    ByteBuffer directory = littleEndian(128 * (streams.size() + 1));
    int at = 128;
    for (Map.Entry<String, byte[]> stream : streams.entrySet()) {
      byte[] bytes = stream.getValue();
      directory.put(at, stream.getKey().getBytes(StandardCharsets.UTF_16LE)).put(at + 66, (byte) 2);
      directory
          .putInt(at + 116, (bytes.length < 4096 ? small : large).add(bytes))
          .putInt(at + 120, bytes.length);
      at += 128;
    }
    directory.put(66, (byte) 5).putInt(116, large.add(small.bytes.toByteArray()));
    ByteBuffer header =
        littleEndian(SECTOR).put(CompoundFile.SIGNATURE.getBytes(StandardCharsets.ISO_8859_1));
    header
        .putShort(30, (short) 9)
        .putInt(48, large.add(directory.array()))
        .putInt(60, large.add(small.table()));
    byte[] table = large.table();
    header.putInt(44, table.length / SECTOR);
    for (int i = 0; i < table.length / SECTOR; i++) {
      header.putInt(76 + 4 * i, large.next.size() + i);
    }
    return Volumes.join(header.array(), large.bytes.toByteArray(), table);
  }

  /** An OIF and the files in its folder. */
  public static Map<String, byte[]> oif() throws IOException {
    Map<String, byte[]> files = new TreeMap<>(Map.of("cells.oif", main("XYCZ", 2)));
    members(Voxels.random(Coords.zyx(2, 4, 5), VoxelType.UINT16, 1), "s_C%03dZ%03d")
        .forEach((name, bytes) -> files.put("cells.oif.files/" + name, bytes));
    return files;
  }

  public static Map<String, byte[]> seeds() throws IOException {
    Block image = Voxels.random(Coords.zyx(2, 4, 5), VoxelType.UINT16, 1);
    return Map.of("cells.oib", oib(main("XYCZ", 2), members(image, "s_C%03dZ%03d")));
  }
}
