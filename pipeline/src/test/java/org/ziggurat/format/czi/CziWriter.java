package org.ziggurat.format.czi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.testing.Voxels;
import org.ziggurat.util.natives.CodecLibrary;

/** Writes small CZI files, from the format's description. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here is a whole array of its own.
public final class CziWriter {
  static final int RAW = 0;
  static final int JPEG = 1;
  static final int JPEG_XR = 4;
  static final int ZSTD = 5;
  static final int ZSTD_WITH_HEADER = 6;

  private final ByteArrayOutputStream file = new ByteArrayOutputStream();
  private final List<byte[]> entries = new ArrayList<>();
  private final List<byte[]> attachments = new ArrayList<>();
  private final int part;
  private String xml = "";
  private String tags = "";

  public CziWriter() {
    this(0);
  }

  CziWriter(int part) {
    this.part = part;
    segment("ZISRAWFILE", new byte[512]);
  }

  /** Sets what lies in {@code Metadata}. */
  CziWriter xml(String metadata) {
    xml = "<ImageDocument><Metadata>" + metadata + "</Metadata></ImageDocument>";
    return this;
  }

  /** Sets what lies in the {@code Tags} of the sub-blocks that follow. */
  CziWriter tags(String content) {
    tags = "<METADATA><Tags>" + content + "</Tags></METADATA>";
    return this;
  }

  /** Adds each grey plane of a block, at these further dimensions. */
  public CziWriter planes(Block block, int compression, String dimensions) {
    Coords plane = block.box().shape().with(Axis.T, 1).with(Axis.C, 1).with(Axis.Z, 1);
    for (Coords at : block.box().cells(plane).positions()) {
      String place = " T=%d C=%d Z=%d".formatted(at.t(), at.c(), at.z());
      add(Voxels.crop(block, Box.cell(at, plane)), compression, dimensions + place);
    }
    return this;
  }

  /** Adds one plane, whose channels are its colours. */
  CziWriter add(Block plane, int compression, String dimensions) {
    int size = plane.type().bytes();
    int samples = (int) plane.box().shape().c();
    byte[] planar = plane.voxels().toArray(JAVA_BYTE);
    byte[] bytes = new byte[planar.length];
    int pixels = planar.length / size / samples;
    for (int i = 0; i < pixels * samples; i++) {
      int sample = i / pixels;
      int place = samples > 1 && sample < 3 ? 2 - sample : sample;
      System.arraycopy(planar, i * size, bytes, (i % pixels * samples + place) * size, size);
    }
    return add(plane, compression, compress(bytes, compression, size), dimensions);
  }

  /**
   * Adds a sub-block of these bytes, with the type and stored size of a plane.
   *
   * @param dimensions such as {@code X=-5 M=2 Y=0:40}: a start, and a size where it is not the
   *     stored one. The word {@code pyramid} marks the entry as such.
   */
  CziWriter add(Block plane, int compression, byte[] data, String dimensions) {
    Coords shape = plane.box().shape();
    Map<String, long[]> axes = new LinkedHashMap<>();
    axes.put("X", new long[] {0, shape.x(), shape.x()});
    axes.put("Y", new long[] {0, shape.y(), shape.y()});
    for (String word : dimensions.strip().split(" +", -1)) {
      String[] parts = word.split("[=:]", -1);
      if (parts.length > 1) {
        long[] axis = axes.computeIfAbsent(parts[0], _ -> new long[] {0, 1, 1});
        axis[0] = Long.parseLong(parts[1]);
        axis[1] = parts.length > 2 ? Long.parseLong(parts[2]) : axis[1];
        axis[2] = "XY".contains(parts[0]) ? axis[2] : axis[1];
      }
    }
    axes.putIfAbsent("C", new long[] {0, 1, 1});
    ByteBuffer entry = buffer(32 + 20 * axes.size()).put("DV".getBytes(UTF_8));
    entry.putInt(pixelType(plane)).putLong(file.size()).putInt(part).putInt(compression);
    entry.put((byte) (dimensions.contains("pyramid") ? 2 : 0)).position(28).putInt(axes.size());
    axes.forEach(
        (name, axis) ->
            entry
                .putInt(name.charAt(0))
                .putInt((int) axis[0])
                .putInt((int) axis[1])
                .putFloat(0)
                .putInt((int) axis[2]));
    entries.add(entry.array());
    byte[] text = tags.getBytes(UTF_8);
    ByteBuffer fields = buffer(Math.max(256, 16 + entry.capacity()));
    fields.putInt(text.length).putInt(0).putLong(data.length).put(entry.array());
    segment("ZISRAWSUBBLOCK", fields.array(), text, data);
    return this;
  }

  /** Lists another part's sub-blocks in this file's directory. */
  CziWriter listing(CziWriter other) {
    entries.addAll(other.entries);
    return this;
  }

  CziWriter attach(String name, byte[] content) {
    ByteBuffer entry = buffer(128).put("A1".getBytes(UTF_8)).putLong(12, file.size());
    attachments.add(entry.put(48, name.getBytes(UTF_8)).array());
    segment(
        "ZISRAWATTACH", buffer(256).putInt(content.length).put(16, entry.array()).array(), content);
    return this;
  }

  CziWriter timeStamps(double... seconds) {
    ByteBuffer stamps = buffer(8 + 8 * seconds.length).putInt(0).putInt(seconds.length);
    stamps.asDoubleBuffer().put(seconds);
    return attach("TimeStamps", stamps.array());
  }

  /** Finishes the file. */
  public byte[] bytes() {
    byte[] text = xml.getBytes(UTF_8);
    long metadata =
        text.length == 0
            ? 0
            : segment("ZISRAWMETADATA", buffer(256).putInt(text.length).array(), text);
    long attached = attachments.isEmpty() ? 0 : list("ZISRAWATTDIR", 256, attachments);
    long directory = list("ZISRAWDIRECTORY", 128, entries);
    ByteBuffer whole = ByteBuffer.wrap(file.toByteArray()).order(LITTLE_ENDIAN);
    whole.putInt(32, 1).putLong(48, 77).putLong(64, 77 + part).putInt(80, part);
    return whole.putLong(84, directory).putLong(92, metadata).putLong(104, attached).array();
  }

  public Path write(Path path) throws IOException {
    return Files.write(path, bytes());
  }

  private long list(String name, int fieldBytes, List<byte[]> items) {
    List<byte[]> parts = new ArrayList<>(items);
    parts.addFirst(buffer(fieldBytes).putInt(items.size()).array());
    return segment(name, parts.toArray(byte[][]::new));
  }

  private long segment(String name, byte[]... parts) {
    long start = file.size();
    int used = Arrays.stream(parts).mapToInt(each -> each.length).sum();
    file.writeBytes(
        buffer(32)
            .put(name.getBytes(UTF_8))
            .putLong(16, used + (-used & 31))
            .putLong(24, used)
            .array());
    Arrays.stream(parts).forEach(file::writeBytes);
    file.writeBytes(new byte[-used & 31]);
    return start;
  }

  private static int pixelType(Block plane) {
    boolean isGrey = plane.box().shape().c() == 1;
    return switch (plane.type()) {
      case UINT8 -> isGrey ? 0 : plane.box().shape().c() == 3 ? 3 : 9;
      case UINT16 -> isGrey ? 1 : 4;
      case FLOAT32 -> isGrey ? 2 : 8;
      case INT32 -> 12;
      case FLOAT64 -> 13;
      default -> 10;
    };
  }

  private static byte[] compress(byte[] bytes, int compression, int sampleBytes) {
    if (compression == RAW) {
      return bytes;
    }
    CodecLibrary.ZSTD.load();
    if (compression == ZSTD) {
      return Zstd.compress(bytes);
    }
    byte[] parted = bytes.clone();
    for (int i = 0; sampleBytes == 2 && i < bytes.length; i++) {
      parted[i / 2 + i % 2 * (bytes.length / 2)] = bytes[i];
    }
    byte[] header = sampleBytes == 2 ? new byte[] {3, 1, 1} : new byte[] {1};
    byte[] frame = Zstd.compress(parted);
    return buffer(header.length + frame.length).put(header).put(frame).array();
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(LITTLE_ENDIAN);
  }
}
